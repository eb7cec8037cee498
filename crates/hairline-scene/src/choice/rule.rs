//! One of the caller's selectors with its role, and what it has matched.

use std::collections::BTreeSet;

use super::role::Role;
use super::suggestions::{Suggestions, quoted};
use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::selection::{Candidate, Selector};

pub(super) struct Rule<'a> {
    pub role: Role,
    pub selector: &'a Selector,
    pub is_used: bool,
    /// The terms that have matched nothing so far. A mistyped one after a `not`
    /// leaves the whole selector matching too much.
    idle_terms: Vec<&'a Selector>,
    /// The tilesets of the tiles that it has matched.
    tilesets: BTreeSet<String>,
}

impl<'a> Rule<'a> {
    pub fn new(role: Role, selector: &'a Selector) -> Self {
        Self {
            role,
            selector,
            is_used: false,
            idle_terms: selector.terms(),
            tilesets: BTreeSet::new(),
        }
    }

    pub fn note_seen(&mut self, candidate: &Candidate) {
        // A closure is asked only once about each candidate.
        self.idle_terms
            .retain(|term| !matches!(term, Selector::Predicate(_)) && !term.matches(candidate));
    }

    pub fn note_chosen(&mut self, candidate: &Candidate) {
        self.note_seen(candidate);
        self.is_used = true;
        self.tilesets.extend(candidate.tileset().map(str::to_owned));
    }

    /// What is amiss with it, once the whole level has been judged.
    pub fn diagnostic(&self, suggestions: &Suggestions) -> Option<Diagnostic> {
        if let Some(term) = self.idle_terms.first() {
            Some(suggestions.instead_of(term))
        } else if !self.is_used {
            Some(suggestions.instead_of(self.selector))
        } else if self.lacks_a_tileset() && self.tilesets.len() > 1 {
            Some(self.ask_for_a_tileset())
        } else {
            None
        }
    }

    /// Whether it goes by tile numbers, which each tileset counts from 0, and
    /// does not say whose.
    fn lacks_a_tileset(&self) -> bool {
        let terms = self.selector.terms();
        let has_numbers = terms.iter().any(|term| matches!(term, Selector::Tiles(_)));
        let has_tileset = terms
            .iter()
            .any(|term| matches!(term, Selector::Tileset(_)));
        has_numbers && !has_tileset
    }

    fn ask_for_a_tileset(&self) -> Diagnostic {
        let mut narrower = Vec::new();
        for name in &self.tilesets {
            narrower.push(self.selector.clone().and(Selector::Tileset(name.clone())));
        }
        let message = format!(
            "{} matches tiles of {} tilesets; say which with {}",
            self.selector,
            self.tilesets.len(),
            quoted(&narrower, " or ")
        );
        Diagnostic::new(DiagnosticKind::AmbiguousTileset, message)
            .about([self.selector.clone()])
            .suggesting(narrower)
    }
}
