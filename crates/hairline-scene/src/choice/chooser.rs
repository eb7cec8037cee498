//! Gives each candidate its role.

use super::conventions::{self, Finding, Sign};
use super::guesses::Guesses;
use super::role::Role;
use super::rule::Rule;
use super::suggestions::Suggestions;
use super::summary::{Summary, Unit};
use crate::diagnostic::DiagnosticKind;
use crate::scene::Scene;
use crate::selection::{Candidate, Selector};

pub(crate) struct Chooser<'a> {
    rules: Vec<Rule<'a>>,
    /// Whether the conventions apply, for want of a solid selector.
    has_conventions: bool,
    /// Whether the map that is being read has a layer for collision.
    has_collision_layer: bool,
    has_terrain: bool,
    /// Whether it is a Tiled map that came without the defaults of its classes.
    pub lacks_class_defaults: bool,
    suggestions: Suggestions,
    summary: Summary,
    guesses: Guesses,
}

/// What was decided about a candidate.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision(Reason);

/// The reason for a decision.
#[derive(Clone, Debug, PartialEq)]
enum Reason {
    /// A selector, by its index among the rules.
    Rule(usize, Role),
    Convention(Finding),
    /// What the conventions would have found, had there been no solid selector.
    Unchosen(Finding),
    /// The name of a property that says that it is not solid.
    Denied(String),
    /// Art that is named like walls, beside a layer for collision.
    Art(Sign),
}

impl Decision {
    pub fn role(&self) -> Option<Role> {
        match self.0 {
            Reason::Rule(_, role) => Some(role),
            Reason::Convention(Finding::Solid(_) | Finding::WallArt(_)) => Some(Role::Solid),
            _ => None,
        }
    }
}

impl<'a> Chooser<'a> {
    pub fn new(roles: &'a [(Role, Selector)]) -> Self {
        let rules = roles
            .iter()
            .map(|(role, selector)| Rule::new(*role, selector));
        Self {
            rules: rules.collect(),
            has_conventions: roles.iter().all(|(role, _)| *role != Role::Solid),
            has_collision_layer: false,
            has_terrain: false,
            lacks_class_defaults: false,
            suggestions: Suggestions::default(),
            summary: Summary::default(),
            guesses: Guesses::default(),
        }
    }

    /// A first decision. It has to be [reviewed](Self::review) once the whole
    /// map has been judged, which can take a role away but never gives one.
    pub fn judge(&mut self, candidate: &Candidate) -> Decision {
        // A tile that says that it is solid is no floor, whatever its layer.
        let says_solid = conventions::solid_property(&candidate.tile_label, true).is_some();
        if self.has_conventions && says_solid {
            self.judge_on_floor(candidate)
        } else {
            self.decide(candidate, |_| true)
        }
    }

    /// The same for what cannot be walkable itself.
    pub fn judge_on_floor(&mut self, candidate: &Candidate) -> Decision {
        self.decide(candidate, |role| role != Role::Walkable)
    }

    /// The decision that a tile with shapes is walkable as a whole, if it is.
    pub fn judge_floor(&mut self, whole: &Candidate) -> Option<Decision> {
        let rules = self.rules_for(whole, |role| role == Role::Walkable);
        Some(Decision(Reason::Rule(*rules.last()?, Role::Walkable)))
    }

    fn decide(&mut self, candidate: &Candidate, is_open: impl Fn(Role) -> bool) -> Decision {
        self.suggestions.add(candidate);
        for rule in &mut self.rules {
            rule.note_seen(candidate);
        }
        let rules = self.rules_for(candidate, is_open);
        let denial = conventions::solid_property(&candidate.label, false);
        let strongest = rules
            .iter()
            .map(|&index| (index, self.rules[index].role))
            .filter(|(_, role)| denial.is_none() || !role.is_solid_or_one_way())
            .max_by_key(|&(index, role)| (role.rank(), index));
        if let Some((index, role)) = strongest {
            return Decision(Reason::Rule(index, role));
        }

        self.has_collision_layer |= conventions::is_in_collision_layer(candidate);
        let finding = conventions::find(candidate);
        let decision = Decision(if self.has_conventions {
            Reason::Convention(finding)
        } else {
            Reason::Unchosen(finding)
        });
        let would_collide = !rules.is_empty() || decision.role().is_some();
        match denial {
            Some(name) if would_collide => Decision(Reason::Denied(name.to_owned())),
            _ => decision,
        }
    }

    /// The indices of the rules that choose a candidate, among those for roles
    /// that are open to it.
    fn rules_for(&mut self, candidate: &Candidate, is_open: impl Fn(Role) -> bool) -> Vec<usize> {
        let mut indices = Vec::new();
        for (index, rule) in self.rules.iter_mut().enumerate() {
            if is_open(rule.role) && rule.selector.chooses(candidate) {
                rule.note_chosen(candidate);
                indices.push(index);
            }
        }
        indices
    }

    /// The decision in the light of the whole map.
    pub fn review(&self, candidate: &Candidate, decision: Decision) -> Decision {
        let Reason::Convention(Finding::WallArt(sign)) = decision.0 else {
            return decision;
        };
        Decision(if !self.has_collision_layer {
            Reason::Convention(Finding::Solid(sign))
        } else if candidate.is_tile_shape() {
            Reason::Convention(Finding::Solid(Sign::TileShapes))
        } else {
            Reason::Art(sign)
        })
    }

    /// Starts on another map of a world, which is judged by its own layers.
    pub fn end_map(&mut self) {
        self.has_collision_layer = false;
    }

    /// Notes the last word on `count` objects or cells, which each consist of
    /// these candidates.
    pub fn record<'c>(
        &mut self,
        decisions: impl Iterator<Item = (&'c Candidate, &'c Decision)>,
        unit: Unit,
        count: usize,
    ) {
        let mut counted = Vec::new();
        for (candidate, decision) in decisions {
            let role = decision.role();
            self.has_terrain |= role.is_some_and(Role::is_terrain);
            if self.has_conventions {
                self.note_guess(candidate, decision);
            }
            // A tile with two solid shapes is still one cell.
            if let Some(reason) = self.explain(candidate, decision)
                && !counted.contains(&role)
            {
                counted.push(role);
                self.summary
                    .add(candidate.label.own_layer(), role, reason, unit, count);
            }
        }
    }

    fn note_guess(&mut self, candidate: &Candidate, decision: &Decision) {
        match &decision.0 {
            Reason::Convention(Finding::Solid(sign) | Finding::WallArt(sign)) => {
                self.guesses.note_taken(candidate, sign);
            }
            Reason::Convention(Finding::Passable(sign)) => {
                self.guesses.note_passable(candidate, sign)
            }
            Reason::Convention(Finding::Nothing) => self.guesses.note_left(candidate),
            Reason::Art(sign) => self.guesses.note_art(sign),
            Reason::Rule(..) | Reason::Denied(_) | Reason::Unchosen(_) => {}
        }
    }

    /// Why it has its role, or why it has none if that would surprise.
    fn explain(&self, candidate: &Candidate, decision: &Decision) -> Option<String> {
        Some(match &decision.0 {
            Reason::Rule(index, _) => format!("by {}", self.rules[*index].selector),
            Reason::Convention(Finding::Solid(sign) | Finding::WallArt(sign)) => sign.describe(),
            Reason::Convention(Finding::Passable(_)) => {
                format!("the value is named {:?}", candidate.label.class)
            }
            Reason::Unchosen(Finding::Solid(_)) => "no selector chose it".to_owned(),
            Reason::Convention(Finding::Nothing) | Reason::Unchosen(_) => return None,
            Reason::Denied(name) => format!("{name} is false"),
            Reason::Art(_) => "it is art, since another layer is for collision".to_owned(),
        })
    }

    pub fn has_terrain(&self) -> bool {
        self.has_terrain
    }

    /// Gives the scene its choices, and the warnings about them.
    pub fn finish(self, scene: &mut Scene) {
        scene.choices = self.summary.lines();
        for rule in &self.rules {
            if let Some(diagnostic) = rule.diagnostic(&self.suggestions) {
                scene.warn(diagnostic);
            }
        }
        let is_explained = self
            .rules
            .iter()
            .any(|rule| rule.role.is_terrain() && !rule.is_used);
        if self.has_terrain {
            for diagnostic in self.guesses.diagnostics() {
                scene.warn(diagnostic);
            }
        } else if !is_explained {
            let mut cause = "nothing was taken as solid".to_owned();
            if self.lacks_class_defaults && self.suggestions.has_a_class() {
                cause += " (if a class is solid by its defaults, give the Tiled project)";
            }
            scene.warn(self.suggestions.after(DiagnosticKind::NothingSolid, &cause));
        }
    }
}
