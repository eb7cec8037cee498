//! What a reader hands over, and what waits to be built.

use std::rc::Rc;

use hairline::Pose;

use super::affine::Affine;
use super::figure::Figure;
use crate::choice::{Chooser, Decision, Unit};
use crate::error::Result;
use crate::limits::Budget;
use crate::selection::Candidate;

/// A figure that may collide: an object, a whole cell, or one of a tile's
/// shapes.
#[derive(Clone)]
pub(crate) struct Piece {
    pub candidate: Rc<Candidate>,
    pub figure: Figure,
    pub transform: Affine,
}

/// An object, or a tile or a value in a cell.
pub(crate) struct Item {
    /// This collides if there are no `shapes`.
    pub whole: Piece,
    /// The collision shapes of its tile.
    pub shapes: Vec<Piece>,
}

pub(crate) struct Object {
    pub id: String,
    pub pose: Pose,
    pub item: Item,
}

/// The pieces of an object, or of all the cells of a layer that have one code.
pub(super) struct JudgedPieces {
    pub pieces: Vec<(Piece, Decision)>,
    pub unit: Unit,
    pub count: usize,
}

impl Piece {
    pub fn new(
        candidate: Candidate,
        figure: Figure,
        transform: Affine,
        budget: &mut Budget,
    ) -> Result<Self> {
        budget.spend_piece()?;
        candidate.spend(budget)?;
        Ok(Self {
            candidate: Rc::new(candidate),
            figure,
            transform,
        })
    }
}

impl From<Piece> for Item {
    fn from(whole: Piece) -> Self {
        Self {
            whole,
            shapes: Vec::new(),
        }
    }
}

impl Item {
    /// The pieces that may collide, each with a first decision.
    pub(super) fn judge(&self, chooser: &mut Chooser) -> Vec<(Piece, Decision)> {
        let whole = &self.whole;
        if self.shapes.is_empty() {
            return match whole.figure {
                Figure::Marker => Vec::new(),
                _ => vec![(whole.clone(), chooser.judge(&whole.candidate))],
            };
        }

        // The shapes on a walkable tile are obstacles that stand on it.
        let floor = chooser.judge_floor(&whole.candidate);
        let mut judged = Vec::new();
        for shape in &self.shapes {
            let decision = match floor {
                Some(_) => chooser.judge_on_floor(&shape.candidate),
                None => chooser.judge(&shape.candidate),
            };
            judged.push((shape.clone(), decision));
        }
        judged.extend(floor.map(|decision| (whole.clone(), decision)));
        judged
    }
}

impl JudgedPieces {
    pub fn has_a_role(&self) -> bool {
        self.pieces
            .iter()
            .any(|(_, decision)| decision.role().is_some())
    }

    /// Reviews the decisions in the light of the whole map, and has them
    /// recorded.
    pub fn conclude(&mut self, chooser: &mut Chooser) {
        for (piece, decision) in &mut self.pieces {
            *decision = chooser.review(&piece.candidate, decision.clone());
        }
        self.record(chooser);
    }

    pub fn record(&self, chooser: &mut Chooser) {
        let decisions = self
            .pieces
            .iter()
            .map(|(piece, decision)| (&*piece.candidate, decision));
        chooser.record(decisions, self.unit, self.count);
    }
}
