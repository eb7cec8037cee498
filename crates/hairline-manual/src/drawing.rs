//! A figure under way: shapes, axes, arrows and captions, in pixels.

use hairline::{Axis, Interval, Placed, Sketch, StrokeKind, Vec2};

use crate::canvas::{Canvas, Names, arrow, page};

const WIDTH: f32 = 840.0;
const BLUE: &str = "#3d7ab0";
const GREY: &str = "#6b7683";
const PIXELS: Canvas = Canvas {
    origin: Vec2::ZERO,
    scale: 1.0,
};

#[derive(Default)]
pub(crate) struct Drawing {
    svg: String,
    names: Names,
}

impl Drawing {
    /// A shape, in the colours of a class of the canvas's style.
    pub fn shape(&mut self, shape: Placed, class: &str) {
        self.svg += &PIXELS.shape(shape, class, "");
    }

    /// Where a shape was or will be, as a dashed outline.
    pub fn ghost(&mut self, shape: Placed) {
        let style = format!("stroke:{BLUE};stroke-width:1.2;stroke-dasharray:4 3");
        Sketch::new().shape(shape, |stroke| {
            if stroke.kind == StrokeKind::Outline {
                self.line(stroke.points, &style);
            }
        });
    }

    /// The points where two shapes meet, and the push that parts them.
    pub fn contact(&mut self, a: Placed, b: Placed) {
        self.svg += &PIXELS.contact(a, b, true);
    }

    pub fn arrow(&mut self, from: Vec2, to: Vec2) {
        self.svg += &arrow(from, to, "push");
    }

    pub fn dotted_line(&mut self, from: Vec2, to: Vec2) {
        self.line(&[from, to], &format!("stroke:{GREY};stroke-dasharray:2 4"));
    }

    pub fn label(&mut self, at: Vec2, text: &str) {
        self.names.add(at, text);
    }

    /// An axis drawn through a point, with the shadows of `a` and `b` on it.
    pub fn shadows(&mut self, axis: Axis, through: Vec2, a: Placed, b: Placed) {
        let ruler = Ruler {
            direction: axis.direction,
            through,
        };
        let start = ruler.at(axis.a.min.min(axis.b.min) - 20.0);
        let end = ruler.at(axis.a.max.max(axis.b.max) + 20.0);
        self.line(&[start, end], &format!("stroke:{GREY}"));

        // One bar on each side of the axis, so that neither hides the other.
        self.shadow(ruler, axis.a, a, BLUE, 3.0);
        self.shadow(ruler, axis.b, b, GREY, -3.0);
    }

    /// The page, with the captions spread evenly along its foot.
    pub fn finish(mut self, height: f32, captions: &[&str]) -> String {
        for (index, caption) in captions.iter().enumerate() {
            let x = WIDTH * (index as f32 + 0.5) / captions.len() as f32;
            self.label(Vec2::new(x, height - 6.0), caption);
        }
        page(WIDTH, height, &(self.svg + &self.names.svg))
    }

    /// A bar along the axis, and a line to each end from the corner that casts
    /// it.
    fn shadow(&mut self, ruler: Ruler, shadow: Interval, shape: Placed, colour: &str, side: f32) {
        let thin = format!("stroke:{colour};stroke-width:.7;stroke-dasharray:2 3");
        for end in [shadow.min, shadow.max] {
            self.line(&[ruler.corner_over(end, shape), ruler.at(end)], &thin);
        }

        let offset = ruler.direction.perp() * side;
        let bar = [ruler.at(shadow.min) + offset, ruler.at(shadow.max) + offset];
        self.line(&bar, &format!("stroke:{colour};stroke-width:5"));
    }

    fn line(&mut self, points: &[Vec2], style: &str) {
        let mut data = String::new();
        PIXELS.line(&mut data, points);
        let style = format!("fill:none;stroke-linecap:butt;{style}");
        self.svg += &format!("<path style=\"{style}\" d=\"{data}\"/>\n");
    }
}

/// The line on which an axis is drawn.
#[derive(Clone, Copy)]
struct Ruler {
    direction: Vec2,
    through: Vec2,
}

impl Ruler {
    /// The point of the line that projects to `value`.
    fn at(self, value: f32) -> Vec2 {
        self.through + self.direction * (value - self.direction.dot(self.through))
    }

    /// The corner of a shape that projects nearest to `value`.
    fn corner_over(self, value: f32, shape: Placed) -> Vec2 {
        let mut nearest = Vec2::ZERO;
        let mut least_miss = f32::INFINITY;
        Sketch::new().shape(shape, |stroke| {
            for &corner in stroke.points {
                let miss = (self.direction.dot(corner) - value).abs();
                if miss < least_miss {
                    least_miss = miss;
                    nearest = corner;
                }
            }
        });
        nearest
    }
}
