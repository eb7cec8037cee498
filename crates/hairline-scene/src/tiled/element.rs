//! An XML element or a JSON object, asked in the same words.

use std::fmt;
use std::str::FromStr;

use super::xml;
use crate::error::{Error, Result};
use crate::json::{Node, parse_whole};

/// The largest coordinate or size that a shape may have.
const MAX_NUMBER: f64 = 1e12;

#[derive(Clone, Copy)]
pub(crate) enum Element<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(Node<'a>),
}

impl<'a> Element<'a> {
    pub fn parse<T>(text: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
        if text.trim_start().starts_with('<') {
            read(Element::Xml(xml::parse(text)?.root_element()))
        } else {
            Node::parse(text, |root| read(Element::Json(root)))
        }
    }

    pub(super) fn error(self, cause: impl fmt::Display) -> Error {
        match self {
            Self::Xml(node) => Error::at(node.document().input_text(), node.range().start, cause),
            Self::Json(node) => node.error(cause),
        }
    }

    /// The tag, or the JSON's "type".
    pub(super) fn kind(self) -> String {
        match self {
            Self::Xml(node) => node.tag_name().name().to_owned(),
            Self::Json(node) => node.text_of("type"),
        }
    }

    /// Refuses the root of a file of another kind. Old JSON does not say its
    /// kind.
    pub(super) fn check_kind(self, kind: &str) -> Result<()> {
        match self.kind() {
            found if found == kind || found.is_empty() => Ok(()),
            found => Err(self.error(format!("this is a {found:?}, not a Tiled {kind}"))),
        }
    }

    pub(super) fn text(self, key: &str) -> Option<String> {
        match self {
            Self::Xml(node) => node.attribute(key).map(str::to_owned),
            Self::Json(node) => node.get(key).map(Node::as_text),
        }
    }

    pub(super) fn is(self, key: &str, value: &str) -> bool {
        self.text(key).is_some_and(|text| text == value)
    }

    pub(super) fn whole<T: FromStr>(self, key: &str) -> Result<Option<T>> {
        let Some(text) = self.text(key) else {
            return Ok(None);
        };
        match parse_whole(text.trim()) {
            Some(number) => Ok(Some(number)),
            None => Err(self.error(format!(
                "{key} is {text:?}, which is not a whole number in range"
            ))),
        }
    }

    pub(super) fn need<T: FromStr>(self, key: &str) -> Result<T> {
        self.whole(key)?
            .ok_or_else(|| self.error(format!("{key} is missing")))
    }

    pub(super) fn number(self, key: &str) -> Result<Option<f64>> {
        let Some(text) = self.text(key) else {
            return Ok(None);
        };
        match number(&text) {
            Some(number) => Ok(Some(number)),
            None => Err(self.error(format!("{key} is {text:?}, which is not a number in range"))),
        }
    }

    /// Two numbers, each 0 if it is left out.
    pub(super) fn pair(self, [first, second]: [&str; 2]) -> Result<[f64; 2]> {
        Ok([
            self.number(first)?.unwrap_or(0.0),
            self.number(second)?.unwrap_or(0.0),
        ])
    }

    /// A child element, or a key that is neither null nor false.
    pub(super) fn child(self, name: &str) -> Option<Self> {
        match self {
            Self::Xml(node) => node
                .children()
                .find(|child| child.has_tag_name(name))
                .map(Self::Xml),
            Self::Json(node) => node
                .get(name)
                .filter(|value| !value.is_false())
                .map(Self::Json),
        }
    }

    /// The children with one of these tags, or the items of the JSON list under
    /// this key.
    pub(super) fn children(self, tags: &[&str], key: &str) -> Result<Vec<Self>> {
        Ok(match self {
            Self::Xml(node) => {
                let tagged = node
                    .children()
                    .filter(|child| tags.contains(&child.tag_name().name()));
                tagged.map(Self::Xml).collect()
            }
            Self::Json(node) => node.items_of(key)?.into_iter().map(Self::Json).collect(),
        })
    }
}

pub(super) fn number(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    (number.abs() <= MAX_NUMBER).then_some(number)
}
