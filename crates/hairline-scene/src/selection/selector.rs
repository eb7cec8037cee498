//! Selectors, and what they match.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Not, RangeInclusive};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use serde_json::Value;

use super::candidate::{Candidate, Kind, TileLayer};
use crate::names::is_same;

/// Picks things out of a level. Letter case is ignored.
///
/// ```
/// use hairline_scene::Selector;
///
/// let parsed: Selector = "layer=Ground and not tile=26-51".parse()?;
/// let ledges = Selector::tiles(26..=51);
/// assert_eq!(parsed, Selector::Layer("Ground".into()).and(!ledges));
/// # Ok::<(), hairline_scene::Error>(())
/// ```
///
/// It parses from, and prints as, the text that each variant gives. In text,
/// `not` applies to one term, and `and` joins two only where a term follows it.
/// So `layer=Rocks and trees` names one layer. Whatever was parsed prints as
/// text that parses to the same. One that was built in code may not.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Selector {
    /// `layer=NAME`: everything in a layer or a group, given by its name or its
    /// whole path.
    Layer(String),
    /// `class=NAME`: what has a class or an LDtk tag, its own or inherited.
    Class(String),
    /// `property=NAME` or `property=NAME:VALUE`: what has a property, its own
    /// or inherited, with any value but `false`, or with this one. A list has
    /// the value of each item. The name may have colons of its own.
    Property(String, Option<String>),
    /// `value=NAME`: the cells of an LDtk IntGrid with a value, given by its
    /// name, its number or its group.
    Value(String),
    /// `tile-shapes`: the collision shapes that are drawn on tiles.
    TileShapes,
    /// `tileset=NAME`: the tiles of a tileset.
    Tileset(String),
    /// What [`tiles`](Self::tiles) gives. It is no part of the API.
    #[doc(hidden)]
    #[non_exhaustive]
    Tiles(Vec<[u32; 2]>),
    /// `name=NAME`: objects and tile shapes with a name.
    Name(String),
    /// `A and B`: what each of these matches. In code, use
    /// [`and`](Self::and).
    #[non_exhaustive]
    And(Vec<Selector>),
    /// `not A`: what this does not match. In code, use `!`.
    #[non_exhaustive]
    Not(Box<Selector>),
    /// What [`from_fn`](Self::from_fn) gives. It is no part of the API.
    #[doc(hidden)]
    #[non_exhaustive]
    Predicate(Predicate),
}

/// The closure in a [`Selector`]. It is equal only to its own clones.
///
/// Selectors and loaders have to stay unwind safe, which a boxed closure is
/// not. It is only ever called through a shared reference.
#[derive(Clone)]
pub struct Predicate(Arc<AssertUnwindSafe<Box<Test>>>);

type Test = dyn Fn(&Candidate) -> bool + Send + Sync;

impl Selector {
    /// Matches the tiles with these numbers within their tileset, as
    /// `tile=0-25` does.
    pub fn tiles(numbers: RangeInclusive<u32>) -> Self {
        Self::Tiles(vec![numbers.into_inner().into()])
    }

    /// Matches whatever a closure accepts. It is not asked about the tiles that
    /// LDtk draws over an IntGrid, unless it is joined to a selector for
    /// something of their own, such as their tileset. It has no text.
    ///
    /// ```
    /// use hairline_scene::Selector;
    ///
    /// let tall = Selector::from_fn(|thing| {
    ///     let height = thing.label().property::<f32>("height");
    ///     height.is_ok_and(|height| height > 2.0)
    /// });
    /// ```
    pub fn from_fn(test: impl Fn(&Candidate) -> bool + Send + Sync + 'static) -> Self {
        Self::Predicate(Predicate(Arc::new(AssertUnwindSafe(Box::new(test)))))
    }

    /// Matches what both do. For either, give the loader both in turn.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        match self {
            Self::And(mut terms) => {
                terms.push(other);
                Self::And(terms)
            }
            first => Self::And(vec![first, other]),
        }
    }

    /// Whether it chooses a candidate. The tiles of an LDtk level are mostly
    /// art over its IntGrids, so they have to be asked for: the name of a level
    /// or of an IntGrid layer does not bring them along.
    pub(crate) fn chooses(&self, candidate: &Candidate) -> bool {
        let is_asked_for = match candidate.tile_layer() {
            None | Some(TileLayer::Tiled) => true,
            Some(_) => self.asks_for_tiles_like(candidate),
        };
        is_asked_for && self.matches(candidate)
    }

    fn asks_for_tiles_like(&self, tile: &Candidate) -> bool {
        match self {
            Self::Layer(path) => {
                let name = path.rsplit('/').next().unwrap_or_default();
                tile.tile_layer() != Some(TileLayer::LdtkIntGrid)
                    && is_same(name, tile.label.own_layer())
            }
            Self::And(terms) => terms.iter().any(|term| term.asks_for_tiles_like(tile)),
            Self::Not(_) => false,
            Self::Predicate(_) => tile.tile_layer() != Some(TileLayer::LdtkIntGrid),
            _ => true,
        }
    }

    pub(crate) fn matches(&self, candidate: &Candidate) -> bool {
        let label = &candidate.label;
        match self {
            Self::Layer(name) => candidate.is_in_layer(name),
            Self::Class(name) => candidate.has_class(name),
            Self::Property(name, value) => {
                let wanted = match value {
                    Some(value) => format!("{name}:{value}"),
                    None => name.clone(),
                };
                let mut properties = label.properties.iter();
                properties.any(|(name, value)| is_property(&wanted, name, value))
            }
            Self::Value(name) => match &candidate.kind {
                Kind::Value { number, group } => {
                    name.parse() == Ok(*number)
                        || is_same(&label.class, name)
                        || is_same(group, name)
                }
                _ => false,
            },
            Self::TileShapes => candidate.is_tile_shape(),
            Self::Tileset(name) => candidate.tileset().is_some_and(|own| is_same(own, name)),
            Self::Tiles(ranges) => match candidate.tile_number() {
                Some(number) => ranges
                    .iter()
                    .any(|&[first, last]| (first..=last).contains(&number)),
                None => false,
            },
            Self::Name(name) => candidate.names().any(|own| is_same(own, name)),
            Self::And(terms) => terms.iter().all(|term| term.matches(candidate)),
            Self::Not(term) => !term.matches(candidate),
            Self::Predicate(test) => (test.0.0)(candidate),
        }
    }

    /// What it is made of, without its `and` and its `not`.
    pub(crate) fn terms(&self) -> Vec<&Self> {
        match self {
            Self::And(terms) => terms.iter().flat_map(Self::terms).collect(),
            Self::Not(term) => term.terms(),
            term => vec![term],
        }
    }

    /// The selector for an IntGrid value, by its name if it has one.
    pub(crate) fn of_value(value: &Candidate) -> Self {
        let label = &value.label;
        let name = if label.class.is_empty() {
            &label.name
        } else {
            &label.class
        };
        Self::Value(name.clone())
    }
}

/// Whether a property is the `NAME` or the `NAME:VALUE` that is wanted. Any
/// colon may be the one that ends the name.
fn is_property(wanted: &str, name: &str, value: &str) -> bool {
    if is_same(wanted, name) {
        return !is_same(value, "false");
    }
    let mut colons = wanted.match_indices(':');
    match colons.find(|&(colon, _)| is_same(&wanted[..colon], name)) {
        Some((colon, _)) => has_value(value, &wanted[colon + 1..]),
        None => false,
    }
}

/// Whether a value is the one that is wanted, or is a list that has it.
fn has_value(value: &str, wanted: &str) -> bool {
    if is_same(value, wanted) {
        return true;
    }
    if let Ok(items) = serde_json::from_str::<Vec<Value>>(value) {
        return items.iter().any(|item| match item {
            Value::String(text) => is_same(text, wanted),
            other => is_same(&other.to_string(), wanted),
        });
    }
    // Tiled writes the flags of an enum as "Player,Enemy". That is neither a
    // sentence nor "1,5".
    let mut flags = value.split(',');
    flags
        .clone()
        .all(|flag| flag.starts_with(char::is_alphabetic))
        && flags.any(|flag| is_same(flag, wanted))
}

impl Not for Selector {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl Predicate {
    fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }
}

impl fmt::Debug for Predicate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Predicate").finish_non_exhaustive()
    }
}

impl PartialEq for Predicate {
    fn eq(&self, other: &Self) -> bool {
        self.address() == other.address()
    }
}

impl Eq for Predicate {}

impl PartialOrd for Predicate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Predicate {
    fn cmp(&self, other: &Self) -> Ordering {
        self.address().cmp(&other.address())
    }
}

impl Hash for Predicate {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}
