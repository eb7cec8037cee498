//! Shapes, marks and names as SVG. `hairline-manual` compiles this file too,
//! so that its figures look like the pictures of scenes.

use std::fmt::Write;

use hairline::{Placed, Rect, Sketch, Stroke, StrokeKind, Vec2};
use quick_xml::escape::partial_escape;

use crate::printable;

const STYLE: &str = "text{font:13px system-ui,'DejaVu Sans',sans-serif;fill:#26313d}\
.name{text-anchor:middle}.halo{text-anchor:middle;fill:#fbfaf7;stroke:#fbfaf7;stroke-width:3;stroke-linejoin:round}\
path{stroke-linejoin:round;stroke-linecap:round}\
.fill{stroke:none;fill-opacity:.72}.parts{fill:none;stroke-width:.6;stroke-opacity:.4}.edge{fill:none;stroke-width:1.6}\
.fixed{fill:#d5d9de;stroke:#6b7683}.apart{fill:#cfe2f3;stroke:#3d7ab0}.touching{fill:#fbe7b2;stroke:#b07d12}\
.overlapping{fill:#f8cfc4;stroke:#c4492f}.sensor{fill:#d5eed9;stroke:#3c8d55}.sensor .edge{stroke-dasharray:5 4}\
.one-way .edge{stroke-dasharray:1 4}.push{stroke:#1d2733;stroke-width:2;fill:none}\
.through{stroke:#6b7683;stroke-width:1;fill:none}\
.contact{fill:#1d2733;stroke:#fff;stroke-width:1.2}.marker{stroke:#7a4fb3;stroke-width:1.6;fill:none}";

/// Takes the world to the picture's pixels.
pub(super) struct Canvas {
    pub origin: Vec2,
    pub scale: f32,
}

impl Canvas {
    pub fn point(&self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.scale
    }

    /// Path data. A lone point is drawn as a dot by its round cap.
    pub fn line(&self, data: &mut String, points: &[Vec2]) {
        let mut command = 'M';
        for &point in points {
            let Vec2 { x, y } = self.point(point);
            let _ = write!(data, "{command}{x:.2} {y:.2}");
            command = 'L';
        }
        if points.len() == 1 {
            *data += "m-1 0h2";
        }
    }

    /// A shape with its convex parts, in the colours of a class of the style.
    pub fn shape(&self, shape: Placed, class: &str, title: &str) -> String {
        let mut fill = String::new();
        let mut parts = String::new();
        let mut edge = String::new();
        self.sketch().shape(shape, |Stroke { kind, points, .. }| {
            let data = match kind {
                StrokeKind::Fill => &mut fill,
                StrokeKind::Part => &mut parts,
                _ => &mut edge,
            };
            self.line(data, points);
        });
        let mut group = format!("<g class=\"{class}\"><title>{}</title>", escaped(title));
        for (class, data) in [("fill", fill), ("parts", parts), ("edge", edge)] {
            if !data.is_empty() {
                let _ = write!(group, "<path class=\"{class}\" d=\"{data}\"/>");
            }
        }
        group + "</g>\n"
    }

    /// The points where two shapes meet, and the push if that is wanted.
    pub fn contact(&self, a: Placed, b: Placed, shows_push: bool) -> String {
        let mut marks = String::new();
        self.sketch().contact(a, b, |stroke| match *stroke.points {
            [from, to] if shows_push => marks += &arrow(self.point(from), self.point(to), "push"),
            [at] => marks += &dot(self.point(at)),
            _ => {}
        });
        marks
    }

    fn sketch(&self) -> Sketch {
        Sketch::new().with_parts().with_tolerance(0.1 / self.scale)
    }
}

/// Names, each left out if it would cover an earlier one.
#[derive(Default)]
pub(super) struct Names {
    pub svg: String,
    taken: Vec<Rect>,
}

impl Names {
    /// Centres a name just above a pixel.
    pub fn add(&mut self, at: Vec2, name: &str) {
        let name: String = name.chars().take(60).collect();
        let width = 6.5 * name.chars().count() as f32;
        let area = Rect::new(at.x - 0.5 * width, at.y, width, 12.0);
        if name.is_empty() || self.taken.iter().any(|taken| taken.overlaps(area)) {
            return;
        }
        self.taken.push(area);
        let Vec2 { x, y } = at - Vec2::new(0.0, 7.0);
        let name = escaped(&name);
        for class in ["halo", "name"] {
            let _ = writeln!(
                self.svg,
                "<text class=\"{class}\" x=\"{x:.1}\" y=\"{y:.1}\">{name}</text>"
            );
        }
    }
}

pub(super) fn page(width: f32, height: f32, contents: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\">\n<style>{STYLE}</style>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fbfaf7\"/>\n{contents}</svg>\n"
    )
}

pub(super) fn escaped(text: &str) -> String {
    partial_escape(printable(text)).into_owned()
}

pub(super) fn arrow(from: Vec2, to: Vec2, class: &str) -> String {
    let back = (from - to).normalize_or_zero() * (to - from).length().clamp(4.0, 8.0);
    let [left, right] = [0.5, -0.5].map(|side| to + back + back.perp() * side);
    format!(
        "<path class=\"{class}\" d=\"M{:.1} {:.1}L{:.1} {:.1}M{:.1} {:.1}L{2:.1} {3:.1}L{:.1} {:.1}\"/>\n",
        from.x, from.y, to.x, to.y, left.x, left.y, right.x, right.y
    )
}

pub(super) fn dot(at: Vec2) -> String {
    format!(
        "<circle class=\"contact\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"3.4\"/>\n",
        at.x, at.y
    )
}
