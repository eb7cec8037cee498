//! Keeps a file's tree of values within bounds.
//!
//! A tree takes about a hundred times the room of its text, which is too much
//! for lists of millions of cells or tiles. Those *bulk lists* are left out of
//! it, and serde reads them straight from the text. The rest has a limit.

use std::borrow::Cow;
use std::iter;
use std::ops::Range;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::limits::{CELLS, MARKUP, NESTING};

/// The keys under which Tiled, LDtk and scenes list their cells.
const CELL_KEYS: [&str; 3] = ["data", "intGridCsv", "cells"];

/// The keys under which LDtk lists its tiles.
const TILE_KEYS: [&str; 2] = ["autoLayerTiles", "gridTiles"];

/// A whole number in a bulk list. Some programs write them as `3.0`.
#[derive(Default, Deserialize)]
#[serde(try_from = "f64", bound = "T: TryFrom<i64>")]
pub(crate) struct Whole<T>(pub T);

impl<T: TryFrom<i64>> TryFrom<f64> for Whole<T> {
    type Error = String;

    fn try_from(number: f64) -> std::result::Result<Self, String> {
        match T::try_from(number as i64) {
            Ok(whole) if number.fract() == 0.0 => Ok(Self(whole)),
            _ => Err(format!("expected a whole number in range, found {number}")),
        }
    }
}

/// The text with spaces in place of the items of each bulk list, so that all
/// else keeps its offset.
pub(super) fn without_bulk(text: &str) -> Result<String> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let lists = find_bulk(&mut scanner);
    let lists = lists.map_err(|error| Error::at(text, scanner.token_start(), error))?;

    let mut hollow = String::with_capacity(text.len());
    for items in lists {
        hollow += &text[hollow.len()..items.start];
        hollow.extend(iter::repeat_n(' ', items.len()));
    }
    hollow += &text[hollow.len()..];
    Ok(hollow)
}

/// Where the items of each bulk list are. It ends at the first bad token, which
/// the parser then reports.
fn find_bulk(scanner: &mut Scanner) -> Result<Vec<Range<usize>>> {
    let mut lists = Vec::new();
    let mut markup = 0;
    let mut depth = 0usize;
    let mut cells = 0;
    let mut last_key = None;
    let mut just_opened: Option<Cow<str>> = None;
    while let Ok(Some(token)) = scanner.scan() {
        if let Token::CommentLine(_) | Token::CommentBlock(_) = token {
            continue;
        }
        // For the first item of a list, this is the list's key.
        let list_key = just_opened.take().unwrap_or_default();
        match token {
            Token::String(text) => last_key = Some(text),
            Token::Number(_) if CELL_KEYS.contains(&&*list_key) => {
                lists.push(skip_items(scanner, 0, &mut cells)?);
                depth -= 1;
            }
            Token::OpenBrace if TILE_KEYS.contains(&&*list_key) => {
                lists.push(skip_items(scanner, 1, &mut 0)?);
                depth -= 1;
            }
            Token::Comma => {
                last_key = None;
                markup += 1;
            }
            Token::OpenBracket => {
                just_opened = last_key.take();
                markup += 2;
                depth += 1;
            }
            Token::OpenBrace => {
                markup += 4;
                depth += 1;
            }
            Token::CloseBracket | Token::CloseBrace => depth = depth.saturating_sub(1),
            _ => {}
        }
        MARKUP.check(markup)?;
        NESTING.check(depth)?;
    }
    Ok(lists)
}

/// Goes past the end of a list, from `depth` within its first item.
fn skip_items(scanner: &mut Scanner, mut depth: usize, count: &mut usize) -> Result<Range<usize>> {
    let start = scanner.token_start();
    loop {
        let token = scanner.scan();
        match token.map_err(|error| Error::new(format!("bad JSON: {}", error.kind())))? {
            None => return Err(Error::new("bad JSON: the file is cut off")),
            Some(Token::CloseBracket | Token::CloseBrace) if depth == 0 => {
                return Ok(start..scanner.token_start());
            }
            Some(Token::CloseBracket | Token::CloseBrace) => depth -= 1,
            Some(Token::OpenBracket | Token::OpenBrace) => {
                depth += 1;
                NESTING.check(depth)?;
            }
            Some(Token::Comma) if depth == 0 => CELLS.spend(count, 1)?,
            Some(_) => {}
        }
    }
}
