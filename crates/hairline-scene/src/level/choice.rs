//! Decides what collides, and keeps the reasons.

use std::collections::BTreeSet;

use super::selector::{Selector, Traits, is_same};

/// A later role wins over an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Solid,
    OneWay,
    Sensor,
    Movable,
    Kinematic,
}

const SOLID_PROPERTIES: [&str; 3] = ["solid", "collides", "collidable"];

/// IntGrid values that are often drawn in a collision layer and are no walls.
const PASSABLE: [&str; 5] = ["ladder", "water", "lava", "rope", "air"];

pub(super) struct Chooser<'a> {
    selectors: &'a [(Role, Selector)],
    is_used: Vec<bool>,
    /// Every selector that would match something.
    offered: BTreeSet<Selector>,
    /// The layer, the role, the reason, the unit and the count.
    tally: Vec<(String, Option<Role>, String, &'static str, usize)>,
}

/// A role and the reason for it, or the reason for having none if that would surprise.
pub(super) type Verdict = (Option<Role>, Option<String>);

impl<'a> Chooser<'a> {
    pub fn new(selectors: &'a [(Role, Selector)]) -> Self {
        Self {
            selectors,
            is_used: vec![false; selectors.len()],
            offered: BTreeSet::new(),
            tally: Vec::new(),
        }
    }

    pub fn judge(&mut self, traits: &Traits) -> Verdict {
        self.offered.extend(traits.selectors());
        let mut best = None;
        for ((role, selector), is_used) in self
            .selectors
            .iter()
            .zip(&mut self.is_used)
            .filter(|((_, selector), _)| selector.matches(traits))
        {
            (*is_used, best) = (true, best.max(Some((*role, selector))));
        }
        let verdict = match best {
            Some((role, selector)) => (Some(role), Some(format!("by {selector}"))),
            None if self.selectors.iter().all(|(role, _)| *role != Role::Solid) => {
                by_convention(traits)
            }
            None => (None, None),
        };
        match solid_property(traits, "false") {
            Some(name) if verdict.0.is_some_and(|role| role <= Role::OneWay) => {
                (None, Some(format!("{name} is false")))
            }
            _ => verdict,
        }
    }

    pub fn count(
        &mut self,
        layer: &str,
        (role, reason): &Verdict,
        unit: &'static str,
        count: usize,
    ) {
        let Some(reason) = reason else { return };
        // An LDtk project has the same layers in every level.
        let layer = layer.rsplit('/').next().unwrap_or(layer);
        match self
            .tally
            .iter_mut()
            .take(1000)
            .find(|line| (&*line.0, line.1, &line.2, line.3) == (layer, *role, reason, unit))
        {
            Some(line) => line.4 += count,
            None => self
                .tally
                .push((layer.to_owned(), *role, reason.clone(), unit, count)),
        }
    }

    /// The choices, and the warnings about selectors.
    pub fn finish(self) -> (Vec<String>, Vec<String>) {
        let offered: Vec<String> = self
            .offered
            .iter()
            .take(60)
            .map(Selector::to_string)
            .collect();
        let hint = if offered.is_empty() {
            "the level is empty".to_owned()
        } else {
            format!("these selectors would match: {}", offered.join(", "))
        };
        let unused = self
            .selectors
            .iter()
            .zip(&self.is_used)
            .filter(|(_, is_used)| !**is_used);
        let mut warnings: Vec<String> = unused
            .map(|((_, selector), _)| format!("{selector} matches nothing; {hint}"))
            .collect();
        if warnings.is_empty() && self.tally.iter().all(|line| line.1.is_none()) {
            warnings.push(format!("nothing was taken as solid; {hint}"));
        }
        let describe =
            |(layer, role, reason, unit, count): (String, Option<Role>, String, &str, usize)| {
                let role = role.map_or("not solid", |role| {
                    ["solid", "one-way", "sensor", "movable", "kinematic"][role as usize]
                });
                format!(
                    "{role}: {count} {unit}{} of layer {layer:?} ({reason})",
                    if count == 1 { "" } else { "s" }
                )
            };
        (self.tally.into_iter().map(describe).collect(), warnings)
    }
}

fn solid_property<'t>(traits: &'t Traits, wanted: &str) -> Option<&'t String> {
    let mut properties = traits.label.properties.iter();
    properties
        .find(|(name, value)| {
            is_same(value, wanted) && SOLID_PROPERTIES.iter().any(|known| is_same(name, known))
        })
        .map(|(name, _)| name)
}

fn by_convention(traits: &Traits) -> Verdict {
    let (solid, value) = (
        |reason: String| (Some(Role::Solid), Some(reason)),
        traits.value.map(|_| &traits.label.class),
    );
    // A level's name says nothing of what is solid.
    let layers =
        traits
            .label
            .layer
            .rsplit('/')
            .take(if traits.is_in_level { 1 } else { usize::MAX });
    if let Some(name) = solid_property(traits, "true") {
        solid(format!("{name} is true"))
    } else if layers.into_iter().any(sounds_solid) {
        match value.filter(|name| {
            words(name)
                .iter()
                .any(|word| PASSABLE.contains(&word.trim_end_matches('s')))
        }) {
            Some(name) => (None, Some(format!("the value is named {name:?}"))),
            None => solid("by its name".to_owned()),
        }
    } else if let Some(name) = value.filter(|name| sounds_solid(name)) {
        solid(format!("the value is named {name:?}"))
    } else if traits.is_tile_shape {
        solid("its tiles have shapes".to_owned())
    } else {
        (None, None)
    }
}

/// "Walls" and "collisionLayer" do. "Wallpaper" and "non-solid" do not.
fn sounds_solid(name: &str) -> bool {
    let words = words(name);
    let is_solid = |word: &String| {
        word.starts_with("collision")
            || word.starts_with("collid")
            || ["wall", "solid", "obstacle"].contains(&word.trim_end_matches('s'))
    };
    words.iter().any(is_solid)
        && !words
            .iter()
            .any(|word| ["no", "non", "not"].contains(&word.as_str()))
}

fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut last) = (String::new(), ' ');
    for c in name.chars() {
        spaced.extend((c.is_uppercase() && last.is_lowercase()).then_some(' '));
        spaced.push(c);
        last = c;
    }
    spaced
        .split(|c: char| !c.is_alphabetic())
        .map(str::to_lowercase)
        .collect()
}
