//! `World::separate` and `World::separate_with`.

use alloc::vec::Vec;

use super::options::SeparateOptions;
use super::separated::Separated;
use super::{horde, thorough};
use crate::motion::sensors::Crossing;
use crate::world::{Body, BodyKind, World};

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
    /// bodies take no part, nor do the attachments of a body that gives way.
    ///
    /// It goes on until all are apart. A heap of hundreds takes milliseconds,
    /// and one of thousands among walls can take a second. For a crowd that
    /// presses in every frame, see [`separate_with`](Self::separate_with).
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
        let mut starts = Vec::new();
        for (id, body) in self.bodies.unfixed() {
            if can_give_way(body) && options.filter.admits(&self.bodies, id, body) {
                members.push(id);
                starts.push(body.position());
            }
        }
        debug_assert!(members.is_sorted());
        let separated = match options.rounds {
            Some(rounds) => horde::separate(self, &members, rounds),
            None => thorough::separate(self, &members),
        };

        // Bodies are jostled to and fro on the way, so only the outcome is
        // logged.
        if self.bodies.sensors == 0 {
            return separated;
        }
        for (id, start) in members.into_iter().zip(starts) {
            if let Ok(body) = self.body(id)
                && body.position() != start
            {
                let crossing =
                    Crossing::of_jump(self, id, body.placed().moved_to(start), body.position());
                self.log_sensors(id, &crossing.entered, &crossing.exited);
            }
        }
        separated
    }
}

fn can_give_way(body: &Body) -> bool {
    body.acting_kind() == BodyKind::Movable
        && body.is_enabled()
        && !body.is_sensor()
        && body.solid_side().is_none()
}
