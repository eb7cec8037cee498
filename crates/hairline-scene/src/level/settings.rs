//! The tags and collision layers that selectors give to bodies.

use std::collections::BTreeSet;

use hairline::{Body, Layers};

use super::selector::{Selector, Traits};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Setting {
    Tag(u64),
    Layers(Layers),
}

/// Places in the list of settings.
pub(super) type Matches = BTreeSet<usize>;

pub(crate) struct Settings<'a> {
    list: &'a [(Selector, Setting)],
    used: Matches,
}

impl<'a> Settings<'a> {
    pub fn new(list: &'a [(Selector, Setting)]) -> Self {
        Self {
            list,
            used: Matches::new(),
        }
    }

    pub(super) fn matching(&self, traits: &Traits) -> Matches {
        (0..self.list.len())
            .filter(|&place| self.list[place].0.matches(traits))
            .collect()
    }

    pub(super) fn apply(&mut self, body: Body, matches: &Matches) -> Body {
        self.used.extend(matches);
        matches
            .iter()
            .fold(body, |body, &place| match self.list[place].1 {
                Setting::Tag(tag) => body.with_tag(tag),
                Setting::Layers(layers) => body.with_layers(layers),
            })
    }

    pub(super) fn warnings(&self) -> impl Iterator<Item = String> {
        let unused = (0..self.list.len()).filter(|place| !self.used.contains(place));
        unused.map(|place| format!("{} matches no body", self.list[place].0))
    }

    /// In a scene file, selectors see only each body's own label.
    pub fn apply_to_scene(mut self, mut scene: Scene) -> Scene {
        for entry in scene
            .entries
            .iter_mut()
            .take_while(|_| !self.list.is_empty())
        {
            let matches = self.matching(&Traits {
                label: entry.label.clone(),
                ..Traits::default()
            });
            entry.body = self.apply(entry.body.clone(), &matches);
        }
        scene.warnings.extend(self.warnings());
        scene
    }
}
