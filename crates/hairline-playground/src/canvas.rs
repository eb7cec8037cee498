//! What a scene draws on, in world coordinates with y down.

use hairline::{Placed, Rect, Relation, Sketch, StrokeKind, Vec2};

use crate::geometry::{bounds_of, clamp_to, inset};

pub type Colour = [u8; 3];

pub const PAPER: Colour = [251, 250, 247];
pub const INK: Colour = [38, 49, 61];
pub const SLATE: Colour = [84, 96, 110];
pub const GREY: Colour = [112, 123, 137];
pub const FAINT: Colour = [196, 201, 208];
pub const BLUE: Colour = [47, 111, 191];
pub const GREEN: Colour = [40, 128, 82];
pub const AMBER: Colour = [178, 118, 6];
pub const RED: Colour = [200, 60, 40];
pub const BROWN: Colour = [140, 98, 57];
pub const PURPLE: Colour = [124, 77, 178];

/// The opacity of a shape's inside, and of one that has to stand out.
pub const TINT: f32 = 0.24;
pub const STRONG_TINT: f32 = 0.6;

/// Widths of lines, in pixels.
pub const HAIRLINE: f32 = 0.8;
pub const OUTLINE: f32 = 1.8;
pub const BOLD: f32 = 4.0;

/// How far a curve may be off, in pixels.
const CURVE_TOLERANCE: f32 = 0.15;
/// Lengths in pixels.
const DASH: f32 = 5.0;
const ARROW_HEAD: f32 = 9.0;
const LABEL_LIFT: f32 = 12.0;
/// About that of a label's average letter.
const LETTER_WIDTH: f32 = 7.0;

pub fn colour_of(relation: Relation) -> Colour {
    match relation {
        Relation::Apart => GREEN,
        Relation::Touching => AMBER,
        Relation::Overlapping => RED,
    }
}

pub trait Canvas {
    /// Fills a fan of triangles from the first point, such as a convex polygon.
    fn fill(&mut self, points: &[Vec2], colour: Colour, opacity: f32);
    /// `width` is in pixels. One point makes a dot.
    fn line(&mut self, points: &[Vec2], width: f32, colour: Colour);
    /// Centred on `at`, or as near as earlier labels leave room for.
    fn label(&mut self, at: Vec2, text: &str, colour: Colour);
    /// What is on the stage.
    fn visible(&self) -> Rect;
    /// The size of a pixel in the world.
    fn pixel(&self) -> f32;
}

impl dyn Canvas + '_ {
    fn sketch(&self) -> Sketch {
        Sketch::new()
            .with_view(self.visible())
            .with_tolerance(CURVE_TOLERANCE * self.pixel())
    }

    pub fn shape(&mut self, shape: Placed, colour: Colour) {
        self.tinted_shape(shape, colour, TINT);
    }

    pub fn tinted_shape(&mut self, shape: Placed, colour: Colour, opacity: f32) {
        self.sketch().shape(shape, |stroke| match stroke.kind {
            StrokeKind::Fill => self.fill(stroke.points, colour, opacity),
            _ => self.line(stroke.points, OUTLINE, colour),
        });
    }

    /// The boxes around those of a shape's convex parts that are in view.
    pub fn visible_parts(&self, shape: Placed) -> Vec<Rect> {
        let mut boxes = Vec::new();
        self.sketch().shape(shape, |stroke| {
            if stroke.kind == StrokeKind::Fill
                && let Some(bounds) = bounds_of(stroke.points)
                && let Some(in_view) = bounds.intersection(self.visible())
            {
                boxes.push(in_view);
            }
        });
        boxes
    }

    /// The lines between a shape's convex parts.
    pub fn parts(&mut self, shape: Placed, colour: Colour) {
        self.sketch().with_parts().shape(shape, |stroke| {
            if stroke.kind == StrokeKind::Part {
                self.line(stroke.points, 0.5 * HAIRLINE, colour);
            }
        });
    }

    pub fn outline(&mut self, shape: Placed, colour: Colour) {
        self.sketch().shape(shape, |stroke| {
            if stroke.kind == StrokeKind::Outline {
                self.line(stroke.points, 1.5 * HAIRLINE, colour);
            }
        });
    }

    /// A dashed outline, for a place where a shape is not.
    pub fn ghost(&mut self, shape: Placed, colour: Colour) {
        self.sketch().shape(shape, |stroke| {
            if stroke.kind == StrokeKind::Outline {
                self.dashes(stroke.points, colour);
            }
        });
    }

    pub fn dashes(&mut self, points: &[Vec2], colour: Colour) {
        // However far the view is zoomed in, a side gets no more than this.
        const MAX_DASHES: f32 = 200.0;
        for side in points.windows(2) {
            let pixels = side[0].distance(side[1]) / self.pixel();
            let count = (0.5 * pixels / DASH).ceil().min(MAX_DASHES);
            for dash in 0..count as u32 {
                let from = side[0].lerp(side[1], (dash as f32 + 0.2) / count);
                let to = side[0].lerp(side[1], (dash as f32 + 0.8) / count);
                self.line(&[from, to], 1.5 * HAIRLINE, colour);
            }
        }
    }

    pub fn closed_line(&mut self, points: &[Vec2], width: f32, colour: Colour) {
        self.line(points, width, colour);
        if let [first, .., last] = *points {
            self.line(&[last, first], width, colour);
        }
    }

    /// `diameter` is in pixels.
    pub fn dot(&mut self, at: Vec2, diameter: f32, colour: Colour) {
        self.line(&[at], diameter, colour);
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2, colour: Colour) {
        // The head of a short arrow shrinks, or it would hide the shaft.
        let head = (ARROW_HEAD * self.pixel()).min(0.6 * from.distance(to));
        let back = (from - to).normalize_or_zero() * head;
        let aside = back.perp() * 0.5;
        self.line(&[from, to], OUTLINE, colour);
        self.line(&[to + back + aside, to, to + back - aside], OUTLINE, colour);
    }

    /// Stands clear of a point, on the side of a unit `direction`.
    pub fn label_beyond(&mut self, point: Vec2, direction: Vec2, text: &str, colour: Colour) {
        let half_width = 0.5 * LETTER_WIDTH * text.chars().count() as f32;
        let pixels = LABEL_LIFT + half_width * direction.x.abs();
        let at = point + direction * (pixels * self.pixel());
        self.label(
            clamp_to(inset(self.visible(), self.pixel()), at),
            text,
            colour,
        );
    }

    pub fn label_above(&mut self, bounds: Rect, text: &str, colour: Colour) {
        let y = bounds.min().y - LABEL_LIFT * self.pixel();
        self.label(Vec2::new(bounds.center().x, y), text, colour);
    }

    pub fn label_below(&mut self, bounds: Rect, text: &str, colour: Colour) {
        let y = bounds.max().y + LABEL_LIFT * self.pixel();
        self.label(Vec2::new(bounds.center().x, y), text, colour);
    }
}
