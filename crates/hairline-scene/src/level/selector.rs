use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::scene::Label;

/// Picks things out of a level. Letter case is ignored.
///
/// It parses from, and prints as, `layer=NAME`, `class=NAME`, `property=NAME[:VALUE]`,
/// `value=NAME-OR-NUMBER` or `tile-shapes`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Selector {
    /// Everything in a layer or a group, given by its name or its whole path.
    Layer(String),
    /// Objects, tiles, tile shapes and entities of a class.
    Class(String),
    /// What has a property, its own or inherited: with this value, or with any but `false`.
    Property(String, Option<String>),
    /// The cells of an LDtk IntGrid with a value, given by its name or its number.
    Value(String),
    /// The collision shapes drawn on tiles in Tiled.
    TileShapes,
}

/// What selectors can see of an object, a tile or one of a tile's shapes.
#[derive(Clone, Default)]
pub(crate) struct Traits {
    pub label: Label,
    /// Classes that it has from its layer, its tile or its tags, besides its own.
    pub classes: Vec<String>,
    /// The number of an IntGrid value. The label's class is its name.
    pub value: Option<u32>,
    pub is_tile_shape: bool,
    /// Whether the path of its layer starts with the name of an LDtk level.
    pub is_in_level: bool,
}

pub(super) fn is_same(a: &str, b: &str) -> bool {
    a.chars()
        .flat_map(char::to_lowercase)
        .eq(b.chars().flat_map(char::to_lowercase))
}

impl Traits {
    /// These traits, under those of something within: its own name, class and properties win.
    pub fn with(&self, inner: &Label) -> Self {
        let mut traits = self.clone();
        for (own, inner) in [
            (&mut traits.label.name, &inner.name),
            (&mut traits.label.class, &inner.class),
        ] {
            if !inner.is_empty() {
                own.clone_from(inner);
            }
        }
        traits
            .classes
            .extend((!self.label.class.is_empty()).then(|| self.label.class.clone()));
        traits.label.properties.extend(inner.properties.clone());
        traits
    }

    /// Every selector that would match.
    pub(super) fn selectors(&self) -> impl Iterator<Item = Selector> {
        let (label, layer) = (
            &self.label,
            self.label.layer.rsplit('/').next().unwrap_or_default(),
        );
        let classes = self
            .classes
            .iter()
            .chain([&label.class])
            .filter(|class| !class.is_empty() && self.value.is_none());
        let value = self.value.map(|number| {
            if label.class.is_empty() {
                number.to_string()
            } else {
                label.class.clone()
            }
        });
        let properties = label
            .properties
            .iter()
            .filter(|(_, value)| *value != "false")
            .map(|(name, _)| Selector::Property(name.clone(), None));
        let own = [
            Some(Selector::Layer(layer.to_owned())),
            value.map(Selector::Value),
            self.is_tile_shape.then_some(Selector::TileShapes),
        ];
        own.into_iter()
            .flatten()
            .chain(classes.cloned().map(Selector::Class))
            .chain(properties)
    }
}

impl Selector {
    pub(super) fn matches(
        &self,
        Traits {
            label,
            classes,
            value,
            is_tile_shape,
            ..
        }: &Traits,
    ) -> bool {
        match self {
            Self::Layer(name) => format!("/{}/", label.layer.to_lowercase())
                .contains(&format!("/{}/", name.to_lowercase())),
            Self::Class(name) => classes
                .iter()
                .chain([&label.class])
                .any(|class| is_same(class, name)),
            Self::Property(name, wanted) => label.properties.iter().any(|(key, value)| {
                is_same(key, name)
                    && wanted
                        .as_ref()
                        .map_or(!is_same(value, "false"), |wanted| is_same(value, wanted))
            }),
            Self::Value(name) => value
                .is_some_and(|number| name.parse() == Ok(number) || is_same(&label.class, name)),
            Self::TileShapes => *is_tile_shape,
        }
    }
}

impl FromStr for Selector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('=').filter(|(_, name)| !name.is_empty()) {
            Some(("layer", name)) => Ok(Self::Layer(name.to_owned())),
            Some(("class", name)) => Ok(Self::Class(name.to_owned())),
            Some(("value", name)) => Ok(Self::Value(name.to_owned())),
            Some(("property", name)) => Ok(name
                .split_once(':')
                .map_or(Self::Property(name.to_owned(), None), |(name, value)| {
                    Self::Property(name.to_owned(), Some(value.to_owned()))
                })),
            None if text == "tile-shapes" => Ok(Self::TileShapes),
            _ => Err(Error::new(
                "a selector is layer=NAME, class=NAME, property=NAME[:VALUE], value=NAME-OR-NUMBER or tile-shapes",
            )),
        }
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
        }
    }
}
