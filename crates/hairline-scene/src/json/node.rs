//! JSON values that know where they are in the file.

use std::fmt;
use std::str::FromStr;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions};

use crate::error::{Error, Result};
use crate::scene::Label;
use crate::text::{check_count, integers, suggestion};

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    text: &'a str,
    value: &'a Value<'a>,
}

/// Comments and trailing commas are allowed. A missing comma is not: `[1 -2]` should not pass.
const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: true,
    allow_bare_decimal_point_numbers: true,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

impl<'a> Node<'a> {
    pub fn parse<T>(text: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
        let prepared = super::scan::prepare(text)?;
        let parsed = jsonc_parser::parse_to_ast(&prepared, &CollectOptions::default(), &OPTIONS);
        let parsed = parsed.map_err(|error| {
            Error::at(
                text,
                error.range().start,
                format!("bad JSON: {}", error.kind()),
            )
        })?;
        read(Node {
            text,
            value: &parsed
                .value
                .ok_or_else(|| Error::new("the file is empty"))?,
        })
    }

    pub fn error(self, cause: impl fmt::Display) -> Error {
        Error::at(self.text, self.value.start(), cause)
    }

    fn expected(self, what: &str) -> Error {
        let found = match self.value {
            Value::Object(_) => "an object".to_owned(),
            Value::Array(list) => format!("a list of {}", list.elements.len()),
            _ => self.source().chars().take(40).collect(),
        };
        self.error(format!("expected {what}, found {found}"))
    }

    pub fn is_object(self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    pub fn entries(self) -> Result<impl Iterator<Item = (&'a str, Self)>> {
        let object = self
            .value
            .as_object()
            .ok_or_else(|| self.expected("an object"))?;
        Ok(object.properties.iter().map(move |entry| {
            (
                entry.name.as_str(),
                Self {
                    value: &entry.value,
                    ..self
                },
            )
        }))
    }

    /// Refuses an object with a key that is unknown or repeated.
    pub fn with_keys(self, known: &[&str]) -> Result<Self> {
        let object = self
            .value
            .as_object()
            .ok_or_else(|| self.expected("an object"))?;
        for (index, entry) in object.properties.iter().enumerate() {
            let (key, error) = (entry.name.as_str(), |cause: String| {
                Err(Error::at(self.text, entry.start(), cause))
            });
            if !known.contains(&key) {
                return error(format!("unknown key {key:?}; {}", suggestion(key, known)));
            } else if object.properties[..index]
                .iter()
                .any(|earlier| earlier.name.as_str() == key)
            {
                return error(format!("the key {key:?} is given twice"));
            }
        }
        Ok(self)
    }

    /// A null counts as left out.
    pub fn get(self, key: &str) -> Option<Self> {
        let value = &self.value.as_object()?.get(key)?.value;
        value
            .as_null_keyword()
            .is_none()
            .then_some(Self { value, ..self })
    }

    pub fn need(self, key: &str) -> Result<Self> {
        self.get(key).ok_or_else(|| {
            if self.is_object() {
                self.error(format!("the key {key:?} is missing"))
            } else {
                self.expected("an object")
            }
        })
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

    pub fn items(self) -> Result<impl ExactSizeIterator<Item = Self>> {
        let list = self
            .value
            .as_array()
            .ok_or_else(|| self.expected("a list"))?;
        Ok(list
            .elements
            .iter()
            .map(move |value| Self { value, ..self }))
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        self.items()?.map(read).collect()
    }

    pub fn pair<T>(self, what: &str, read: impl Fn(Self) -> Result<T>) -> Result<[T; 2]> {
        match self.value.as_array().map(|list| &list.elements[..]) {
            Some([a, b]) => Ok([
                read(Self { value: a, ..self })?,
                read(Self { value: b, ..self })?,
            ]),
            _ => Err(self.expected(what)),
        }
    }

    pub fn string(self) -> Result<String> {
        self.value
            .as_string_lit()
            .map(|text| text.value.to_string())
            .ok_or_else(|| self.expected("text in quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value
            .as_boolean_lit()
            .map(|flag| flag.value)
            .ok_or_else(|| self.expected("true or false"))
    }

    /// Straight from the digits, so that it is rounded once.
    pub fn number(self) -> Result<f32> {
        let number = self
            .value
            .as_number_lit()
            .and_then(|number| number.value.parse::<f32>().ok());
        let number = number.ok_or_else(|| self.expected("a number"))?;
        if number.is_finite() {
            Ok(number)
        } else {
            Err(self.expected("a number that fits an f32"))
        }
    }

    /// Some programs write whole numbers as `3.0`.
    pub fn whole<T: FromStr>(self) -> Result<T> {
        let digits = self.value.as_number_lit().map(|number| number.value);
        let spelt_out = || {
            digits?
                .parse::<f64>()
                .ok()
                .filter(|value| value.abs() < 9e15)?
                .to_string()
                .parse()
                .ok()
        };
        digits
            .and_then(|digits| digits.parse().ok())
            .or_else(spelt_out)
            .ok_or_else(|| self.expected("a whole number in range"))
    }

    pub fn point(self) -> Result<[f32; 2]> {
        self.pair("[x, y]", Self::number)
    }

    pub fn points(self) -> Result<Vec<[f32; 2]>> {
        self.list(Self::point)
    }

    /// A list of exactly `count` cells, which `prepare` may have disguised.
    pub fn cells(self, count: usize) -> Result<Vec<u32>> {
        let inside = self
            .source()
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'));
        match inside.filter(|_| self.value.as_string_lit().is_some()) {
            Some(list) => integers(list, count).map_err(|cause| self.error(cause)),
            None => check_count(self.items()?.len(), count)
                .map_err(|cause| self.error(cause))
                .and_then(|()| self.list(Self::whole)),
        }
    }

    pub fn is_false(self) -> bool {
        self.source() == "false"
    }

    fn source(self) -> &'a str {
        &self.text[self.value.start()..self.value.end()]
    }

    /// The keys of a [`Label`] in a scene.
    pub fn label(self) -> Result<Label> {
        let [name, class, layer] =
            ["name", "class", "layer"].map(|key| self.or_default(key, Self::string));
        let properties = self.or_default("properties", |all| {
            Ok(all
                .entries()?
                .map(|(key, value)| (key.to_owned(), value.as_text()))
                .collect())
        })?;
        Ok(Label {
            name: name?,
            class: class?,
            layer: layer?,
            properties,
        })
    }

    /// The contents of a string, or any other value as it is written.
    pub fn as_text(self) -> String {
        self.value
            .as_string_lit()
            .filter(|_| self.source().starts_with('"'))
            .map_or(self.source(), |text| &text.value)
            .to_owned()
    }
}
