//! The tags and collision layers that selectors give to bodies.

use std::collections::BTreeSet;

use hairline::{Body, Layers};

use crate::diagnostic::{Diagnostic, DiagnosticKind};
use crate::scene::Scene;
use crate::selection::{Candidate, Selector};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting {
    Tag(u64),
    Layers(Layers),
}

/// Indices into the list of settings.
pub(crate) type Matches = BTreeSet<usize>;

pub(crate) struct Settings<'a> {
    list: &'a [(Selector, Setting)],
    used: Matches,
    /// Those that matched only some of the tiles of a grid.
    widened: Matches,
}

impl<'a> Settings<'a> {
    pub fn new(list: &'a [(Selector, Setting)]) -> Self {
        Self {
            list,
            used: Matches::new(),
            widened: Matches::new(),
        }
    }

    pub fn matching(&self, candidate: &Candidate) -> Matches {
        let is_match = |&index: &usize| self.list[index].0.matches(candidate);
        (0..self.list.len()).filter(is_match).collect()
    }

    /// What a grid matches, given what each of its kinds of tile does.
    pub fn of_grid<'m>(&mut self, tiles: impl Iterator<Item = &'m Matches> + Clone) -> Matches {
        let all: Matches = tiles.clone().flatten().copied().collect();
        for matches in tiles {
            self.widened.extend(all.difference(matches));
        }
        all
    }

    pub fn apply(&mut self, mut body: Body, matches: &Matches) -> Body {
        for &index in matches {
            self.used.insert(index);
            body = match self.list[index].1 {
                Setting::Tag(tag) => body.with_tag(tag),
                Setting::Layers(layers) => body.with_layers(layers),
            };
        }
        body
    }

    /// Warns of the settings that went to no body, or to more than they match.
    pub fn finish(self, scene: &mut Scene) {
        for (index, (selector, _)) in self.list.iter().enumerate() {
            let diagnostic = if !self.used.contains(&index) {
                Diagnostic::new(
                    DiagnosticKind::Unused,
                    format!("{selector} matches no body"),
                )
            } else if self.widened.contains(&index) {
                let message = format!(
                    "{selector} matches only some tiles of a grid, \
                     and its tag or collision layers went to the whole grid"
                );
                Diagnostic::new(DiagnosticKind::WholeGrid, message)
            } else {
                continue;
            };
            scene.warn(diagnostic.about([selector.clone()]));
        }
    }

    /// In a scene file, selectors see only each body's own label.
    pub fn apply_to_scene(mut self, mut scene: Scene) -> Scene {
        if self.list.is_empty() {
            return scene;
        }
        for entry in &mut scene.entries {
            let candidate = Candidate::of_level(&entry.label.layer).with(&entry.label);
            let matches = self.matching(&candidate);
            entry.body = self.apply(entry.body.clone(), &matches);
        }
        self.finish(&mut scene);
        scene
    }
}
