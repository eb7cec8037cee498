//! What a scene draws on, in world coordinates with y down.

use hairline::{Placed, Rect, Relation, Sketch, StrokeKind, Vec2};

pub type Colour = [u8; 3];

pub const PAPER: Colour = [251, 250, 247];
pub const INK: Colour = [38, 49, 61];
pub const GREY: Colour = [120, 131, 144];
pub const BLUE: Colour = [47, 111, 191];
pub const GREEN: Colour = [52, 138, 92];
pub const AMBER: Colour = [196, 134, 14];
pub const RED: Colour = [200, 70, 45];

pub fn colour_of(relation: Relation) -> Colour {
    [GREEN, AMBER, RED][relation as usize]
}

pub trait Canvas {
    /// Fills a convex polygon with a tint of the colour.
    fn fill(&mut self, points: &[Vec2], colour: Colour);
    /// `width` is in pixels. One point makes a dot.
    fn line(&mut self, points: &[Vec2], width: f32, colour: Colour);
    /// Centred on `at`.
    fn text(&mut self, at: Vec2, text: &str, colour: Colour);
    fn view(&self) -> Rect;
    /// The size of a pixel in the world.
    fn pixel(&self) -> f32;
}

impl dyn Canvas + '_ {
    fn sketch(&self) -> Sketch {
        Sketch::new()
            .with_parts()
            .with_view(self.view())
            .with_tolerance(0.15 * self.pixel())
    }

    pub fn shape(&mut self, shape: Placed, colour: Colour) {
        self.sketch().shape(shape, |stroke| match stroke.kind {
            StrokeKind::Fill => self.fill(stroke.points, colour),
            StrokeKind::Part => self.line(stroke.points, 0.4, colour),
            _ => self.line(stroke.points, 1.8, colour),
        });
    }

    pub fn outline(&mut self, shape: Placed, colour: Colour) {
        self.sketch().shape(shape, |stroke| {
            _ = (stroke.kind == StrokeKind::Outline).then(|| self.line(stroke.points, 1.2, colour))
        });
    }

    pub fn contact(&mut self, a: Placed, b: Placed) {
        self.sketch().contact(a, b, |stroke| match *stroke.points {
            [from, to] => self.arrow(from, to),
            _ => self.line(stroke.points, 7.0, INK),
        });
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2) {
        let back = (from - to).normalize_or_zero() * (9.0 * self.pixel());
        self.line(&[from, to], 2.0, INK);
        self.line(
            &[
                to + back + back.perp() * 0.5,
                to,
                to + back - back.perp() * 0.5,
            ],
            2.0,
            INK,
        );
    }
}
