//! Where the conventions may have chosen the wrong walls, and the selectors
//! that would settle it.
//!
//! The words here never make anything solid. They only decide whether to warn.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use super::conventions::{COLLISION, Sign, WALL, is_named_for, value_names};
use super::suggestions::{quoted, shortened};
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::names::{Words, is_same, truth};
use crate::selection::{Candidate, Selector};

/// What solid things are made of, or how they are shaped.
const MATERIAL: &[&str] = &[
    "block", "boulder", "brick", "ceiling", "cliff", "dirt", "fence", "floor", "ground", "ice",
    "metal", "pillar", "ramp", "rock", "roof", "slope", "stone", "terrain", "tree", "wood",
];

/// Words that say nothing of how a thing collides.
const FILLER: &[&str] = &[
    "and",
    "area",
    "body",
    "box",
    "grid",
    "hidden",
    "int",
    "invisible",
    "layer",
    "level",
    "main",
    "map",
    "object",
    "polygon",
    "rect",
    "shape",
    "static",
    "tile",
    "world",
];

const COLOURS: &[&str] = &[
    "black", "blue", "brown", "dark", "gray", "green", "grey", "light", "red", "white", "yellow",
];

/// Things that have shapes, and that a player often passes through.
const PASSED: &[&str] = &[
    "checkpoint",
    "climb*",
    "coin",
    "collect*",
    "death",
    "exit",
    "gem",
    "hazard",
    "item",
    "jump*",
    "ladder",
    "lava",
    "ledge",
    "oneway",
    "path",
    "pickup",
    "portal",
    "road",
    "rope",
    "semi*",
    "sensor",
    "spike",
    "through",
    "trigger",
    "water",
    "way",
];

/// Things that are solid in most games.
const STOOD_ON: &[&str] = &["platform", "block", "barrier"];

/// These are solid from the side, and walked on from above.
const GROUND: &[&str] = &["ground", "terrain", "floor"];

/// These block the way from above, and are swum in from the side.
const LIQUID: &[&str] = &["water", "lava"];

/// Properties that mean solid if they are true, and those that do if they are
/// false.
const BLOCKING: &[&str] = &["block", "blocked", "blocking", "impassable"];
const OPEN: &[&str] = &["walkable", "passable"];

#[derive(Default)]
pub(super) struct Guesses {
    /// The signs by which anything was taken, each with the layers that it was
    /// in.
    signs: BTreeMap<Sign, BTreeSet<String>>,
    /// What was taken and may not be solid.
    taken: BTreeSet<Selector>,
    /// What was left out and may be solid.
    left: BTreeSet<Selector>,
    /// The values that were left out of each solid layer.
    passable: BTreeMap<Sign, BTreeSet<Selector>>,
    /// The layers that were left out, and are named as if to be walked in.
    walkable: BTreeSet<Selector>,
    /// The layers with tiles that were left out.
    art_layers: BTreeSet<String>,
}

impl Guesses {
    pub fn note_taken(&mut self, candidate: &Candidate, sign: &Sign) {
        let layers = self.signs.entry(sign.clone()).or_default();
        layers.insert(candidate.label.own_layer().to_owned());
        self.taken.extend(sign_against(candidate, sign));
    }

    pub fn note_passable(&mut self, candidate: &Candidate, sign: &Sign) {
        let selector = Selector::of_value(candidate);
        if value_names(candidate).any(|name| Words::of(name).has(LIQUID)) {
            self.left.insert(selector.clone());
        }
        self.passable
            .entry(sign.clone())
            .or_default()
            .insert(selector);
    }

    pub fn note_left(&mut self, candidate: &Candidate) {
        if let Some(selector) = blocking_property(candidate) {
            self.left.insert(selector);
        } else if let Some(layer) = candidate.layers().find(|name| is_named_for(name, OPEN)) {
            self.walkable.insert(Selector::Layer(layer.to_owned()));
        } else if candidate.tile_number().is_some() {
            self.art_layers
                .insert(candidate.label.own_layer().to_owned());
        } else {
            self.left.extend(solid_name(candidate));
        }
    }

    /// Notes tiles that are named like walls, and were left out as art. "Walls"
    /// may be solid after all, but "Wall shadows" is not.
    pub fn note_art(&mut self, sign: &Sign) {
        if let Sign::WallLayer(name) | Sign::Class(name) = sign
            && is_plain(name)
        {
            self.left.insert(sign.selector());
        }
    }

    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let all = [
            self.of_several_sources(),
            self.of_taken(),
            self.of_left(),
            self.of_walkable(),
        ];
        all.into_iter().flatten().collect()
    }

    fn of_several_sources(&self) -> Option<Diagnostic> {
        let first = self.signs.keys().next()?;
        if self
            .signs
            .keys()
            .all(|sign| discriminant(sign) == discriminant(first))
        {
            return None;
        }
        let mut sources = Vec::new();
        for (sign, layers) in &self.signs {
            let layers = Vec::from_iter(layers);
            let plural = if layers.len() == 1 { "" } else { "s" };
            sources.push(format!(
                "layer{plural} {} ({})",
                quoted(&layers, ", "),
                sign.describe()
            ));
        }
        let selectors = self.equivalent_selectors();
        let message = format!(
            "there is more than one source of collision, and all were taken: {}; \
             choose among the solid selectors {}",
            shortened(sources.into_iter(), ", "),
            quoted(&selectors, ", ")
        );
        Some(Diagnostic::new(DiagnosticKind::SeveralSources, message).suggesting(selectors))
    }

    fn of_taken(&self) -> Option<Diagnostic> {
        self.guess(
            DiagnosticKind::MayNotBeSolid,
            self.taken.iter().cloned(),
            "solid",
            "for what is not, add \"and not ...\" or give a one-way or sensor selector",
        )
    }

    fn of_left(&self) -> Option<Diagnostic> {
        self.guess(
            DiagnosticKind::MayBeSolid,
            self.left.iter().cloned().chain(self.solid_looking_art()),
            "not solid",
            "for what is, give a solid selector of its own",
        )
    }

    fn of_walkable(&self) -> Option<Diagnostic> {
        self.guess(
            DiagnosticKind::MayBeWalkable,
            self.walkable.iter().cloned(),
            "not walled in",
            "for walls all round an area, give a walkable selector",
        )
    }

    /// "It is a guess that" these things are in some `state`, and the `remedy`
    /// if they are not.
    fn guess(
        &self,
        kind: DiagnosticKind,
        doubtful: impl Iterator<Item = Selector>,
        state: &str,
        remedy: &str,
    ) -> Option<Diagnostic> {
        let doubtful: Vec<Selector> = doubtful.collect();
        if doubtful.is_empty() {
            return None;
        }
        let selectors = self.equivalent_selectors();
        let mut message = format!("it is a guess that {} {state}; ", subject(&doubtful));
        if !selectors.is_empty() {
            message += &format!("confirm it with the solid {}, and ", named(&selectors));
        }
        message += remedy;
        Some(
            Diagnostic::new(kind, message)
                .about(doubtful)
                .suggesting(selectors),
        )
    }

    /// If only tile shapes were taken, the designer may have drawn them just on
    /// the slopes, and mean the other tiles to be solid as a whole.
    fn solid_looking_art(&self) -> Vec<Selector> {
        let mut found = Vec::new();
        if let Some(shaped_layers) = self.signs.get(&Sign::TileShapes)
            && self.signs.len() == 1
        {
            for layer in &self.art_layers {
                let is_partly_taken = shaped_layers.contains(layer);
                if is_named_for(layer, STOOD_ON) || (is_partly_taken && is_named_for(layer, GROUND))
                {
                    found.push(Selector::Layer(layer.clone()));
                }
            }
        }
        found
    }

    /// The solid selectors that choose what the conventions did.
    fn equivalent_selectors(&self) -> Vec<Selector> {
        let mut selectors = Vec::new();
        for sign in self.signs.keys() {
            let mut selector = sign.selector();
            for value in self.passable.get(sign).into_iter().flatten() {
                selector = selector.and(!value.clone());
            }
            selectors.push(selector);
        }
        selectors
    }
}

/// Whether a name says no more than that a thing is solid.
fn is_plain(name: &str) -> bool {
    Words::of(name).has_only(&[COLLISION, WALL, MATERIAL, FILLER, COLOURS])
}

/// Something about a candidate that was taken, which suggests that it is
/// special.
fn sign_against(candidate: &Candidate, sign: &Sign) -> Option<Selector> {
    for (name, value) in &candidate.label.properties {
        let says_so = truth(value) == Some(true) && is_named_for(name, PASSED);
        if says_so {
            return Some(Selector::Property(name.clone(), None));
        }
    }
    if let Some(name) = candidate.names().find(|name| is_named_for(name, PASSED)) {
        return Some(Selector::Name(name.to_owned()));
    }
    // A property is the designer's own word that it is solid.
    if let Sign::Property(_) = sign {
        return None;
    }
    if let Some(number) = candidate.int_grid_value() {
        // The first value is the usual one for walls, so it needs no name.
        let is_usual = match value_names(candidate).next() {
            Some(name) => is_plain(name),
            None => number == 1,
        };
        if !is_usual {
            return Some(Selector::of_value(candidate));
        }
    } else if let Some(class) = candidate.classes().find(|class| !is_plain(class)) {
        return Some(Selector::Class(class.to_owned()));
    }
    match sign {
        Sign::CollisionLayer(name) | Sign::WallLayer(name) if !is_plain(name) => {
            Some(sign.selector())
        }
        _ => {
            let layer = candidate.layers().find(|name| is_named_for(name, PASSED))?;
            Some(Selector::Layer(layer.to_owned()))
        }
    }
}

/// A property, other than the conventional ones, which suggests that it is
/// solid.
fn blocking_property(candidate: &Candidate) -> Option<Selector> {
    for (name, value) in &candidate.label.properties {
        let suggests_it = match truth(value) {
            Some(true) => [COLLISION, WALL, BLOCKING]
                .iter()
                .any(|list| is_named_for(name, list)),
            Some(false) => is_named_for(name, OPEN),
            None => is_same(value, "static") || is_named_for(value, COLLISION) && is_plain(value),
        };
        // "triggerOnCollision" is about a sensor.
        if suggests_it && !is_named_for(name, PASSED) {
            return Some(Selector::Property(name.clone(), Some(value.clone())));
        }
    }
    None
}

/// A name of an object or a value, which suggests that it is solid.
fn solid_name(candidate: &Candidate) -> Option<Selector> {
    let sounds_solid = |name: &&str| is_named_for(name, STOOD_ON) || is_named_for(name, GROUND);
    if candidate.int_grid_value().is_some() {
        let mut names = value_names(candidate);
        if names.any(|name| sounds_solid(&name) || is_named_for(name, MATERIAL)) {
            return Some(Selector::of_value(candidate));
        }
    } else if let Some(class) = candidate.classes().find(sounds_solid) {
        return Some(Selector::Class(class.to_owned()));
    }
    let is_named_solid = |name: &&str| is_named_for(name, WALL) || is_named_for(name, COLLISION);
    if let Some(name) = candidate
        .names()
        .find(|name| is_named_solid(name) || sounds_solid(name))
    {
        return Some(Selector::Name(name.to_owned()));
    }
    let layer = candidate.layers().find(sounds_solid)?;
    Some(Selector::Layer(layer.to_owned()))
}

fn subject(selectors: &[Selector]) -> String {
    let verb = if selectors.len() == 1 { "is" } else { "are" };
    format!("{} {verb}", quoted(selectors, ", "))
}

fn named(selectors: &[Selector]) -> String {
    let plural = if selectors.len() == 1 { "" } else { "s" };
    format!("selector{plural} {}", quoted(selectors, ", "))
}
