//! An XML element or a JSON object, asked in the same words.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::json::Node;
use crate::limits;
use crate::scene::Label;

#[derive(Clone, Copy)]
pub(super) enum Element<'a> {
    Xml(roxmltree::Node<'a, 'a>),
    Json(Node<'a>),
}

impl<'a> Element<'a> {
    pub fn parse<T>(text: &str, read: impl FnOnce(Element) -> Result<T>) -> Result<T> {
        if !text.trim_start().starts_with('<') {
            return Node::parse(text, |root| read(Element::Json(root)));
        }
        // The parser reserves room for every `<` and `=` before it starts.
        let markup = text
            .bytes()
            .filter(|byte| matches!(byte, b'<' | b'='))
            .map(limits::markup_weight);
        limits::check(
            markup.take(limits::MARKUP + 1).sum(),
            limits::MARKUP,
            "units of markup",
        )?;
        let objects = text
            .split("<object")
            .skip(1)
            .filter(|rest| !rest.starts_with(char::is_alphabetic));
        limits::check(objects.count(), limits::OBJECTS, "objects")?;
        check_nesting(text)?;
        // Old versions of Tiled wrote a DOCTYPE. Entities could multiply a file, and it never wrote those.
        let options = roxmltree::ParsingOptions {
            allow_dtd: !text.contains("<!ENTITY"),
            ..Default::default()
        };
        let document = roxmltree::Document::parse_with_options(text.trim_start(), options)
            .map_err(|error| match error {
                roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
                    Error::at(text, text.len(), "bad XML: the file is cut off")
                }
                error => Error::new(format!("bad XML: {error}")),
            })?;
        read(Element::Xml(document.root_element()))
    }

    pub fn error(self, cause: impl fmt::Display) -> Error {
        match self {
            Self::Xml(node) => Error::at(node.document().input_text(), node.range().start, cause),
            Self::Json(node) => node.error(cause),
        }
    }

    /// The tag, or the JSON's "type".
    pub fn kind(self) -> String {
        match self {
            Self::Xml(node) => node.tag_name().name().to_owned(),
            Self::Json(_) => self.text("type").unwrap_or_default(),
        }
    }

    pub fn text(self, key: &str) -> Option<String> {
        match self {
            Self::Xml(node) => node.attribute(key).map(str::to_owned),
            Self::Json(node) => node.get(key).map(Node::as_text),
        }
    }

    pub fn whole<T: FromStr>(self, key: &str) -> Result<Option<T>> {
        self.text(key)
            .map(|text| {
                // Some programs write whole numbers as `3.0`.
                let digits = text
                    .trim()
                    .split_once('.')
                    .filter(|(_, rest)| rest.bytes().all(|digit| digit == b'0'));
                digits
                    .map_or(text.trim(), |(whole, _)| whole)
                    .parse()
                    .map_err(|_| {
                        self.error(format!(
                            "{key} is {text:?}, which is not a whole number in range"
                        ))
                    })
            })
            .transpose()
    }

    pub fn need<T: FromStr>(self, key: &str) -> Result<T> {
        self.whole(key)?
            .ok_or_else(|| self.error(format!("{key} is missing")))
    }

    pub fn number(self, key: &str) -> Result<Option<f64>> {
        let parse = |text: String| {
            text.trim()
                .parse()
                .ok()
                .filter(|value: &f64| value.abs() <= 1e12)
                .ok_or_else(|| {
                    self.error(format!("{key} is {text:?}, which is not a number in range"))
                })
        };
        self.text(key).map(parse).transpose()
    }

    /// Two numbers, each 0 if left out.
    pub fn pair(self, [first, second]: [&str; 2]) -> Result<[f64; 2]> {
        Ok([
            self.number(first)?.unwrap_or(0.0),
            self.number(second)?.unwrap_or(0.0),
        ])
    }

    /// A child element, or a key that is neither null nor false.
    pub fn child(self, name: &str) -> Option<Self> {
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

    /// The children with one of these tags, or the items of this JSON list.
    pub fn children(self, tags: &[&str], key: &str) -> Result<Vec<Self>> {
        match self {
            Self::Xml(node) => Ok(node
                .children()
                .filter(|child| tags.contains(&child.tag_name().name()))
                .map(Self::Xml)
                .collect()),
            Self::Json(node) => node.or_default(key, |list| list.list(|item| Ok(Self::Json(item)))),
        }
    }

    /// The name, class and properties. `type` was spelt `class` in Tiled 1.9 only.
    pub fn label(self) -> Result<Label> {
        let class = [self.text("class"), self.text("type")]
            .into_iter()
            .flatten()
            .find(|class| !class.is_empty());
        Ok(Label {
            name: self.text("name").unwrap_or_default(),
            class: class.unwrap_or_default(),
            properties: self.properties()?,
            ..Label::default()
        })
    }

    /// The members of a class property come as "property.member".
    pub fn properties(self) -> Result<BTreeMap<String, String>> {
        let (mut found, Some(list)) = (BTreeMap::new(), self.child("properties")) else {
            return Ok(BTreeMap::new());
        };
        match list {
            Self::Xml(list) => {
                for property in list
                    .children()
                    .filter(|child| child.has_tag_name("property"))
                {
                    let (name, members) = (
                        property.attribute("name").unwrap_or_default(),
                        Self::Xml(property).properties()?,
                    );
                    let value = property
                        .attribute("value")
                        .or(property.text())
                        .unwrap_or_default();
                    found.extend(
                        (property.attribute("type") != Some("class"))
                            .then(|| (name.to_owned(), value.to_owned())),
                    );
                    found.extend(
                        members
                            .into_iter()
                            .map(|(member, value)| (format!("{name}.{member}"), value)),
                    );
                }
            }
            // Before Tiled 1.2 they were an object.
            Self::Json(list) if list.is_object() => list
                .entries()?
                .for_each(|(name, value)| flatten(name.to_owned(), value, &mut found)),
            Self::Json(list) => {
                for property in list.items()? {
                    let name = property.need("name")?.as_text();
                    property
                        .get("value")
                        .into_iter()
                        .for_each(|value| flatten(name.clone(), value, &mut found));
                }
            }
        }
        Ok(found)
    }
}

fn flatten(name: String, value: Node, found: &mut BTreeMap<String, String>) {
    match value.is_object().then(|| value.entries()) {
        Some(Ok(members)) => {
            members.for_each(|(member, value)| flatten(format!("{name}.{member}"), value, found))
        }
        _ => _ = found.insert(name, value.as_text()),
    }
}

/// The XML parser calls itself for each level, so this comes first.
fn check_nesting(text: &str) -> Result<()> {
    let (mut depth, mut rest) = (0usize, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let mut quote = None;
        let is_end = |&(_, c): &(usize, char)| {
            quote = if quote == Some(c) {
                None
            } else {
                quote.or(Some(c).filter(|c| matches!(c, '"' | '\'')))
            };
            quote.is_none() && c == '>'
        };
        let closer = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>"), ("!", ">")]
            .into_iter()
            .find(|(opener, _)| tag.starts_with(opener));
        let Some(end) = closer.map_or_else(
            || tag.char_indices().find(is_end).map(|(end, _)| end),
            |(_, closer)| tag.find(closer),
        ) else {
            break;
        };
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if closer.is_none() && !tag[..end].ends_with('/') {
            depth += 1;
        }
        limits::check(depth, limits::NESTING, "levels of nesting")?;
        rest = &tag[end..];
    }
    Ok(())
}
