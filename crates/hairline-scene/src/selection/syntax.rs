//! Selectors as text.

use std::fmt;
use std::str::FromStr;

use super::selector::Selector;
use crate::error::{Error, Result};

const KEYS: [&str; 7] = [
    "layer", "class", "property", "value", "tileset", "tile", "name",
];

const USAGE: &str = "a selector is layer=NAME, class=NAME, name=NAME, property=NAME[:VALUE], \
    tile=NUMBERS, tileset=NAME, value=NAME-OR-NUMBER or tile-shapes, and can be \"A and not B\"";

const AND: &str = " and ";
const NOT: &str = "not ";

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.split(" or ").skip(1).any(starts_a_term) {
            return Err(Error::new(
                "a selector has no \"or\"; give each of the two by itself",
            ));
        }
        let mut terms: Vec<String> = Vec::new();
        for piece in text.split(AND) {
            match terms.last_mut() {
                // This "and" is part of a name.
                Some(term) if !starts_a_term(piece) => *term += &format!("{AND}{piece}"),
                _ => terms.push(piece.to_owned()),
            }
        }
        let mut selector = term(&terms[0])?;
        for text in &terms[1..] {
            selector = selector.and(term(text)?);
        }
        Ok(selector)
    }
}

fn starts_a_term(text: &str) -> bool {
    let text = text.strip_prefix(NOT).unwrap_or(text);
    match text.split_once('=') {
        Some((key, _)) => KEYS.contains(&key),
        None => text == "tile-shapes",
    }
}

fn term(text: &str) -> Result<Selector> {
    match text.strip_prefix(NOT) {
        Some(rest) => Ok(!plain_term(rest)?),
        None => plain_term(text),
    }
}

fn plain_term(text: &str) -> Result<Selector> {
    Ok(match text.split_once('=') {
        None if text == "tile-shapes" => Selector::TileShapes,
        Some((_, "")) => return Err(Error::new(USAGE)),
        Some(("layer", name)) => Selector::Layer(name.to_owned()),
        Some(("class", name)) => Selector::Class(name.to_owned()),
        Some(("value", name)) => Selector::Value(name.to_owned()),
        Some(("tileset", name)) => Selector::Tileset(name.to_owned()),
        Some(("name", name)) => Selector::Name(name.to_owned()),
        Some(("tile", ranges)) => {
            Selector::Tiles(ranges.split(',').map(range).collect::<Result<_>>()?)
        }
        Some(("property", rest)) => match rest.split_once(':') {
            Some((name, value)) => Selector::Property(name.to_owned(), Some(value.to_owned())),
            None => Selector::Property(rest.to_owned(), None),
        },
        _ => return Err(Error::new(USAGE)),
    })
}

fn range(text: &str) -> Result<[u32; 2]> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok([first, last]),
        _ => Err(Error::new(format!(
            "{text:?} is not the number of a tile, or a rising range such as 0-25"
        ))),
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(name) => write!(f, "layer={name}"),
            Self::Class(name) => write!(f, "class={name}"),
            Self::Property(name, None) => write!(f, "property={name}"),
            Self::Property(name, Some(value)) => write!(f, "property={name}:{value}"),
            Self::Value(name) => write!(f, "value={name}"),
            Self::TileShapes => f.write_str("tile-shapes"),
            Self::Tileset(name) => write!(f, "tileset={name}"),
            Self::Tiles(ranges) => {
                let ranges: Vec<String> = ranges.iter().map(range_text).collect();
                write!(f, "tile={}", ranges.join(","))
            }
            Self::Name(name) => write!(f, "name={name}"),
            Self::And(terms) => {
                let terms: Vec<String> = terms.iter().map(Self::to_string).collect();
                f.write_str(&terms.join(AND))
            }
            Self::Not(term) if matches!(**term, Self::And(_)) => write!(f, "{NOT}({term})"),
            Self::Not(term) => write!(f, "{NOT}{term}"),
            Self::Predicate(_) => f.write_str("a closure"),
        }
    }
}

fn range_text(&[first, last]: &[u32; 2]) -> String {
    if first == last {
        first.to_string()
    } else {
        format!("{first}-{last}")
    }
}
