//! The calls that part bodies, with their options.

use alloc::vec::Vec;

use super::separated::Separated;
use super::thorough::MAX_ROUNDS;
use super::{horde, thorough};
use crate::world::{Body, BodyKind, Filter, World};

/// How to part bodies: see [`World::separate_with`].
#[derive(Clone, Copy, Debug, Default)]
pub struct SeparateOptions<'a> {
    rounds: Option<u32>,
    filter: Filter<'a>,
}

impl<'a> SeparateOptions<'a> {
    /// The options of a plain [`separate`](World::separate).
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the cost bounded, for a horde. Each pair gives way at most this
    /// many times, up to 2,000, and what overlap is left waits for the next
    /// call. Bodies still never end in a wall.
    #[must_use]
    pub fn with_rounds(self, rounds: u32) -> Self {
        Self {
            rounds: Some(rounds.min(MAX_ROUNDS)),
            ..self
        }
    }

    /// Parts only the movable bodies that pass a filter, from each other. The
    /// other movable bodies are ignored. Fixed and kinematic bodies are walls
    /// whatever it says.
    #[must_use]
    pub fn with_filter(self, filter: Filter<'a>) -> Self {
        Self { filter, ..self }
    }
}

impl World {
    /// Moves overlapping movable bodies apart, and out of the walls.
    ///
    /// ```
    /// use hairline::{Body, Shape, World};
    ///
    /// let mut world = World::new();
    /// let ball = Body::new(Shape::circle(5.0)?);
    /// let left = world.insert(ball.clone().at([-3.0, 0.0]))?;
    /// let right = world.insert(ball.at([3.0, 0.0]))?;
    ///
    /// assert!(world.separate().stuck.is_empty());
    /// assert!(world.is_clear(left)? && world.is_clear(right)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// Two movable bodies share the push, the heavier moving less; a
    /// [resisting](Body::resisting) one gives way only to walls. Nothing is
    /// pushed into or through a fixed or kinematic body. Out of several walls,
    /// a body takes the one shortest way out of them all. Sensors and one-way
    /// bodies take no part.
    ///
    /// It goes on until all are apart, which takes long in a dense crowd. For
    /// that, see [`separate_with`](Self::separate_with).
    pub fn separate(&mut self) -> Separated {
        self.separate_with(SeparateOptions::new())
    }

    /// Like [`separate`](Self::separate), for some of the bodies or at a
    /// bounded cost.
    ///
    /// ```
    /// use hairline::{Body, SeparateOptions, Shape, World};
    ///
    /// let mut world = World::new();
    /// let rat = Body::new(Shape::circle(4.0)?);
    /// for _ in 0..100 {
    ///     world.insert(rat.clone())?;
    /// }
    /// let gently = SeparateOptions::new().with_rounds(4);
    /// let is_done = (0..60).any(|_frame| !world.separate_with(gently).is_cut_short);
    /// assert!(is_done);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn separate_with(&mut self, options: SeparateOptions) -> Separated {
        let mut members = Vec::new();
        for (id, body) in self.bodies.unfixed() {
            if can_give_way(body) && options.filter.admits(&self.bodies, id, body) {
                members.push(id);
            }
        }
        debug_assert!(members.is_sorted());
        match options.rounds {
            Some(rounds) => horde::separate(self, &members, rounds),
            None => thorough::separate(self, &members),
        }
    }
}

fn can_give_way(body: &Body) -> bool {
    body.acting_kind() == BodyKind::Movable
        && body.is_enabled()
        && !body.is_sensor()
        && body.solid_side().is_none()
}
