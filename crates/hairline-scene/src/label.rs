//! The names and properties that things have in an editor.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::str::FromStr;

use crate::error::Error;
use crate::names::is_same;

/// What an editor says about a thing. Whatever it does not say is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// Its name.
    pub name: String,
    /// Tiled's class, an LDtk entity's identifier, or the name of an IntGrid
    /// value.
    pub class: String,
    /// Its layer, after its groups or its LDtk level: "Cave/Walls".
    pub layer: String,
    /// Its custom properties or fields, as text, with those that it inherits. A
    /// list is JSON.
    pub properties: BTreeMap<String, String>,
}

impl Label {
    /// A property as a number, a `bool` or any other type that parses.
    ///
    /// # Errors
    ///
    /// If there is no such property, or its text does not parse.
    pub fn property<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T, Error> {
        let fault = |cause| {
            Error::new(format!(
                "the property {name:?} of {:?} {cause}",
                self.title()
            ))
        };
        let Some(text) = self.properties.get(name) else {
            return Err(fault("is missing".to_owned()));
        };
        text.trim()
            .parse()
            .map_err(|error| fault(format!("is {text:?}: {error}")))
    }

    /// What a message calls it.
    pub(crate) fn title(&self) -> &str {
        let texts = [&self.name, &self.class, &self.layer];
        texts
            .into_iter()
            .find(|text| !text.is_empty())
            .unwrap_or(&self.name)
    }

    /// The name of its layer, without its groups or its level.
    pub(crate) fn own_layer(&self) -> &str {
        self.layer.rsplit('/').next().unwrap_or_default()
    }

    /// Takes on whatever a more particular label says.
    pub(crate) fn overlay(&mut self, inner: &Self) {
        if !inner.name.is_empty() {
            self.name.clone_from(&inner.name);
        }
        if !inner.class.is_empty() {
            self.class.clone_from(&inner.class);
        }
        self.properties.extend(inner.properties.clone());
    }

    pub(crate) fn is_called(&self, name: &str) -> bool {
        is_same(&self.name, name) || is_same(&self.class, name)
    }
}
