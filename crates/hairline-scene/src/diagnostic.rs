//! Warnings that a program can act on.

use std::fmt;

use crate::selection::Selector;

/// A [warning](crate::Scene::warnings), with its kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What it is about.
    pub kind: DiagnosticKind,
    /// The words, for people. They may change from one version to the next.
    pub message: String,
    /// Selectors for the things that are in doubt, or the caller's own that is
    /// at fault.
    pub subjects: Vec<Selector>,
    /// The selectors that the message offers, of which it may list only the
    /// first. For a guess, they choose outright
    /// what was guessed to be solid.
    pub suggestions: Vec<Selector>,
}

/// What a warning is about. It prints as a name such as `several-sources`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// Nothing was taken as solid.
    NothingSolid,
    /// The level says what is solid in more than one way, and all were taken.
    SeveralSources,
    /// Something was taken, and has a name that suggests otherwise.
    MayNotBeSolid,
    /// Something was left out, and has a name that suggests otherwise.
    MayBeSolid,
    /// A layer was left out, and is named like an area to stay inside.
    MayBeWalkable,
    /// Tile numbers match in several tilesets.
    AmbiguousTileset,
    /// A tileset does not give the size of a tile that has shapes.
    UnknownTileSize,
    /// A tag or collision layers for some tiles went to the whole of their
    /// grid.
    WholeGrid,
    /// A selector or another choice of the loader's had nothing to apply to.
    Unused,
    /// A tileset or a template could not be read, and nothing that was chosen
    /// needs it.
    MissingFile,
    /// A polygon crossed itself.
    RepairedPolygon,
    /// Levels that lie over each other in the editor were moved apart.
    MovedLevels,
    /// A spawn point is inside a solid.
    SpawnInSolid,
    /// Two solids have a very narrow gap between them.
    Gap,
    /// Two floors differ very little in height.
    Step,
    /// There was more to warn of, or to search, than is listed.
    Truncated,
}

impl Diagnostic {
    pub(crate) fn new(kind: DiagnosticKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            subjects: Vec::new(),
            suggestions: Vec::new(),
        }
    }

    pub(crate) fn about(mut self, selectors: impl IntoIterator<Item = Selector>) -> Self {
        self.subjects.extend(selectors);
        self
    }

    pub(crate) fn suggesting(mut self, selectors: impl IntoIterator<Item = Selector>) -> Self {
        self.suggestions.extend(selectors);
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl fmt::Display for DiagnosticKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NothingSolid => "nothing-solid",
            Self::SeveralSources => "several-sources",
            Self::MayNotBeSolid => "may-not-be-solid",
            Self::MayBeSolid => "may-be-solid",
            Self::MayBeWalkable => "may-be-walkable",
            Self::AmbiguousTileset => "ambiguous-tileset",
            Self::UnknownTileSize => "unknown-tile-size",
            Self::WholeGrid => "whole-grid",
            Self::Unused => "unused",
            Self::MissingFile => "missing-file",
            Self::RepairedPolygon => "repaired-polygon",
            Self::MovedLevels => "moved-levels",
            Self::SpawnInSolid => "spawn-in-solid",
            Self::Gap => "gap",
            Self::Step => "step",
            Self::Truncated => "truncated",
        })
    }
}
