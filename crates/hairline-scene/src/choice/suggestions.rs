//! The selectors that would match something in a level, for warnings to list.

use std::collections::BTreeSet;
use std::mem::discriminant;

use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::names::{mistyped, truth};
use crate::selection::{Candidate, Kind, Selector, TileLayer};

/// How many things of one kind a message lists. It counts the rest.
const MAX_LISTED: usize = 20;

/// A property's value is offered if it is one word, and no longer than this.
const MAX_WORD: usize = 20;

#[derive(Default)]
pub(super) struct Suggestions(BTreeSet<Selector>);

impl Suggestions {
    /// Adds the plain selectors that match a candidate.
    pub fn add(&mut self, candidate: &Candidate) {
        let all = &mut self.0;
        let label = &candidate.label;
        if candidate.tile_layer() != Some(TileLayer::LdtkIntGrid) {
            all.insert(Selector::Layer(label.own_layer().to_owned()));
        }
        if let Kind::Value { group, .. } = &candidate.kind {
            all.insert(Selector::of_value(candidate));
            if !group.is_empty() {
                all.insert(Selector::Value(group.clone()));
            }
        } else {
            all.extend(candidate.classes().map(str::to_owned).map(Selector::Class));
        }
        for (name, value) in &label.properties {
            if truth(value).is_none() && is_word(value) {
                all.insert(Selector::Property(name.clone(), Some(value.clone())));
            } else if truth(value) != Some(false) {
                all.insert(Selector::Property(name.clone(), None));
            }
        }
        if candidate.is_tile_shape() {
            all.insert(Selector::TileShapes);
        }
        if let Some(tileset) = candidate.tileset()
            && !tileset.is_empty()
        {
            all.insert(Selector::Tileset(tileset.to_owned()));
        }
        all.extend(candidate.names().map(str::to_owned).map(Selector::Name));
    }

    pub fn has_a_class(&self) -> bool {
        self.0
            .iter()
            .any(|selector| matches!(selector, Selector::Class(_)))
    }

    /// The warning about a selector that matches nothing.
    pub fn instead_of(&self, unused: &Selector) -> Diagnostic {
        let mut cause = format!("{unused} matches nothing");
        if let Some(meant) = self.meant_by(unused) {
            cause += &format!(" (did you mean {meant:?}?)");
        }
        self.after(DiagnosticKind::Unused, &cause)
            .about([unused.clone()])
    }

    /// A selector with the same key, and nearly the same name.
    fn meant_by(&self, unused: &Selector) -> Option<String> {
        let text = unused.to_string();
        let (key, name) = text.split_once('=')?;
        let prefix = format!("{key}=");
        let mut names = Vec::new();
        for selector in &self.0 {
            names.extend(
                selector
                    .to_string()
                    .strip_prefix(&prefix)
                    .map(str::to_owned),
            );
        }
        Some(prefix + mistyped(name, &names)?)
    }

    /// A warning that gives a cause, and then the list.
    pub fn after(&self, kind: DiagnosticKind, cause: &str) -> Diagnostic {
        if self.0.is_empty() {
            return Diagnostic::new(kind, format!("{cause}; the level is empty"));
        }
        let all: Vec<Selector> = self.0.iter().cloned().collect();
        let mut lists = Vec::new();
        for of_one_kind in all.chunk_by(|a, b| discriminant(a) == discriminant(b)) {
            lists.push(shortened(of_one_kind.iter().map(quoted_if_needed), ", "));
        }
        let message = format!("{cause}; these selectors would match: {}", lists.join(", "));
        Diagnostic::new(kind, message).suggesting(all)
    }
}

fn is_word(value: &str) -> bool {
    (1..=MAX_WORD).contains(&value.len()) && value.chars().all(char::is_alphabetic)
}

fn quoted_if_needed(selector: &Selector) -> String {
    let text = selector.to_string();
    if text.contains([' ', ',']) {
        format!("{text:?}")
    } else {
        text
    }
}

/// Each in quotes, since a selector may have spaces and commas.
pub(super) fn quoted(items: &[impl ToString], separator: &str) -> String {
    let texts = items.iter().map(|item| format!("{:?}", item.to_string()));
    shortened(texts, separator)
}

/// The first few texts, and how many more there are.
pub(super) fn shortened(texts: impl ExactSizeIterator<Item = String>, separator: &str) -> String {
    let more = texts.len().saturating_sub(MAX_LISTED);
    let list = Vec::from_iter(texts.take(MAX_LISTED)).join(separator);
    match more {
        0 => list,
        _ => format!("{list} and {more} more"),
    }
}
