//! JSON values that know where they are in the file.

use std::fmt;
use std::str::FromStr;

use jsonc_parser::CollectOptions;
use jsonc_parser::ast::{Object, Value};
use jsonc_parser::common::Ranged;
use serde::de::DeserializeOwned;

use super::OPTIONS;
use super::bulk::{Whole, without_bulk};
use crate::error::{Error, Result};
use crate::limits::check_cell_count;
use crate::names::suggestion;

/// An f64 holds every whole number below this.
const MAX_WHOLE: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

/// How much of a wrong value an error quotes.
const MAX_QUOTED: usize = 40;

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    text: &'a str,
    value: &'a Value<'a>,
}

impl<'a> Node<'a> {
    pub fn parse<T>(text: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
        let hollow = without_bulk(text)?;
        match jsonc_parser::parse_to_ast(&hollow, &CollectOptions::default(), &OPTIONS) {
            Ok(parsed) => match &parsed.value {
                Some(value) => read(Node { text, value }),
                None => Err(Error::new("the file is empty")),
            },
            Err(error) => {
                let cause = format!("bad JSON: {}", error.kind());
                Err(Error::at(text, error.range().start, cause))
            }
        }
    }

    pub fn error(self, cause: impl fmt::Display) -> Error {
        Error::at(self.text, self.value.start(), cause)
    }

    fn expected(self, what: &str) -> Error {
        let found = match self.value {
            Value::Object(_) => "an object".to_owned(),
            Value::Array(list) if !list.elements.is_empty() => {
                format!("a list of {}", list.elements.len())
            }
            _ => self.source().chars().take(MAX_QUOTED).collect(),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    fn source(self) -> &'a str {
        &self.text[self.value.start()..self.value.end()]
    }

    fn child(self, value: &'a Value<'a>) -> Self {
        Self { value, ..self }
    }

    pub fn is_object(self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self.value, Value::Array(_))
    }

    /// Whether [`number`](Self::number) would succeed. An error takes time to
    /// find its line, so ask this of what may well be something else.
    pub fn is_number(self) -> bool {
        self.source().parse().is_ok_and(f32::is_finite)
    }

    pub fn is_false(self) -> bool {
        self.source() == "false"
    }

    fn object(self) -> Result<&'a Object<'a>> {
        self.value
            .as_object()
            .ok_or_else(|| self.expected("an object"))
    }

    pub fn entries(self) -> Result<impl Iterator<Item = (&'a str, Self)>> {
        let entries = self.object()?.properties.iter();
        Ok(entries.map(move |entry| (entry.name.as_str(), self.child(&entry.value))))
    }

    /// Refuses an object with a key that is unknown or repeated.
    pub fn check_keys(self, known: &[&str]) -> Result<()> {
        let entries = &self.object()?.properties;
        for (index, entry) in entries.iter().enumerate() {
            let key = entry.name.as_str();
            let is_repeated = entries[..index]
                .iter()
                .any(|earlier| earlier.name.as_str() == key);
            let cause = if !known.contains(&key) {
                format!("unknown key {key:?}; {}", suggestion(key, known))
            } else if is_repeated {
                format!("the key {key:?} is given twice")
            } else {
                continue;
            };
            return Err(Error::at(self.text, entry.start(), cause));
        }
        Ok(())
    }

    /// A null counts as left out.
    pub fn get(self, key: &str) -> Option<Self> {
        match &self.value.as_object()?.get(key)?.value {
            Value::NullKeyword(_) => None,
            value => Some(self.child(value)),
        }
    }

    pub fn has(self, key: &str) -> bool {
        self.get(key).is_some()
    }

    pub fn need(self, key: &str) -> Result<Self> {
        self.object()?;
        self.get(key)
            .ok_or_else(|| self.error(format!("the key {key:?} is missing")))
    }

    /// Reads a key that may be left out.
    pub fn optional<T>(self, key: &str, read: impl FnOnce(Self) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub fn or_default<T: Default>(
        self,
        key: &str,
        read: impl FnOnce(Self) -> Result<T>,
    ) -> Result<T> {
        Ok(self.optional(key, read)?.unwrap_or_default())
    }

    /// The [text](Self::as_text) under a key, which is empty if it is left out.
    pub fn text_of(self, key: &str) -> String {
        self.get(key).map(Self::as_text).unwrap_or_default()
    }

    /// The items under a key, which has none if it is left out.
    pub fn items_of(self, key: &str) -> Result<Vec<Self>> {
        self.or_default(key, |list| list.list(Ok))
    }

    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Self>> {
        let list = self
            .value
            .as_array()
            .ok_or_else(|| self.expected("a list"))?;
        Ok(list.elements.iter().map(move |value| self.child(value)))
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.map(read).collect()
    }

    pub fn pair<T>(self, what: &str, read: impl Fn(Self) -> Result<T>) -> Result<[T; 2]> {
        match self.value.as_array().map(|list| &list.elements[..]) {
            Some([a, b]) => Ok([read(self.child(a))?, read(self.child(b))?]),
            _ => Err(self.expected(what)),
        }
    }

    pub fn string(self) -> Result<&'a str> {
        match self.value {
            Value::StringLit(text) => Ok(&text.value),
            _ => Err(self.expected("text in quotes")),
        }
    }

    /// The contents of a string, or any other value as it is written.
    pub fn as_text(self) -> String {
        match self.value {
            Value::StringLit(text) => text.value.to_string(),
            _ => self.source().to_owned(),
        }
    }

    pub fn flag(self) -> Result<bool> {
        match self.value {
            Value::BooleanLit(flag) => Ok(flag.value),
            _ => Err(self.expected("true or false")),
        }
    }

    /// Straight from the digits, so that it is rounded once.
    pub fn number(self) -> Result<f32> {
        match self.source().parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(self.expected("a number that fits an f32")),
            Err(_) => Err(self.expected("a number")),
        }
    }

    pub fn whole<T: FromStr>(self) -> Result<T> {
        parse_whole(self.source()).ok_or_else(|| self.expected("a whole number in range"))
    }

    pub fn point(self) -> Result<[f32; 2]> {
        self.pair("[x, y]", Self::number)
    }

    pub fn points(self) -> Result<Vec<[f32; 2]>> {
        self.list(Self::point)
    }

    /// The items of a [bulk list](super::bulk), which are not in the tree.
    pub fn bulk<T: DeserializeOwned>(self) -> Result<Vec<T>> {
        jsonc_parser::parse_to_serde_value(self.source(), &OPTIONS).map_err(|error| {
            Error::at(
                self.text,
                self.value.start() + error.range().start,
                error.kind(),
            )
        })
    }

    /// A list of exactly `count` cells.
    pub fn cells(self, count: usize) -> Result<Vec<u32>> {
        let cells: Vec<Whole<u32>> = self.bulk()?;
        check_cell_count(cells.len(), count).map_err(|error| self.error(error))?;
        Ok(cells.into_iter().map(|cell| cell.0).collect())
    }
}

/// Some programs write whole numbers as `3.0` or `3e2`.
pub(crate) fn parse_whole<T: FromStr>(text: &str) -> Option<T> {
    if let Ok(whole) = text.parse() {
        return Some(whole);
    }
    let number: f64 = text.parse().ok()?;
    if number.abs() >= MAX_WHOLE {
        return None;
    }
    number.to_string().parse().ok()
}
