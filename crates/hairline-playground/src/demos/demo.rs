use fastrand::Rng;
use hairline::{Placed, Pose, Rect, Shape, ShapeError, Vec2};

use crate::canvas::Canvas;

pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// One frame of the mouse or a finger, and the keys.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// In world coordinates.
    pub pointer: Vec2,
    pub is_down: bool,
    pub went_down: bool,
    /// Keys, or buttons on the screen, that went down in this frame.
    pub pressed: Vec<char>,
    pub held: Vec<char>,
}

impl Input {
    /// −1, 0 or 1.
    pub fn between(&self, negative: char, positive: char) -> f32 {
        let is_on = |key| f32::from(self.held.contains(&key) || self.pressed.contains(&key));
        is_on(positive) - is_on(negative)
    }
}

pub trait Demo {
    /// Takes input, also while paused.
    fn handle(&mut self, input: &Input) -> Outcome;
    /// Moves on by a sixtieth of a second.
    fn tick(&mut self, _input: &Input) -> Outcome {
        Ok(())
    }
    fn draw(&self, canvas: &mut dyn Canvas);
    /// What is going on, in words, so that colour is never the only cue.
    fn status(&self) -> String;
    fn hint(&self) -> &'static str;
    fn keys(&self) -> &'static [(char, &'static str)];
    /// What the camera should show.
    fn frame(&self) -> Rect {
        Rect::new(-400.0, -250.0, 800.0, 500.0)
    }
}

/// What the pointer is dragging, and by where.
#[derive(Default)]
pub struct Grip {
    pub last: usize,
    offset: Option<Vec2>,
}

impl Grip {
    /// The position that the pointer asks of shape number `last`.
    pub fn drag<'a>(
        &mut self,
        input: &Input,
        shapes: impl Iterator<Item = Placed<'a>>,
    ) -> Option<Vec2> {
        if input.went_down {
            let found = shapes
                .enumerate()
                .filter(|(_, shape)| shape.contains(input.pointer))
                .last();
            self.offset = found.map(|(_, shape)| shape.pose().position() - input.pointer);
            self.last = found.map_or(self.last, |(index, _)| index);
        } else if !input.is_down {
            self.offset = None;
        }
        self.offset.map(|offset| input.pointer + offset)
    }
}

/// A convex polygon with its corners on a grid.
pub fn random_polygon(rng: &mut Rng, radius: f32, grid: f32) -> Result<Shape, ShapeError> {
    let count = rng.u32(3..=6);
    let corner = |index| {
        let way = Pose::from_degrees(
            Vec2::ZERO,
            (index as f32 + 0.6 * rng.f32()) * 360.0 / count as f32,
        );
        [way.cos(), way.sin()].map(|value| (value * radius / grid).round() * grid)
    };
    Shape::convex_hull((0..count).map(corner).collect::<Vec<_>>())
}
