//! A picture of a scene, with y down.

use std::fmt::Write;

use hairline::{Body, BodyKind, Rect, Vec2, WorldError};

use super::canvas::{Canvas, Names, arrow, dot, page};
use crate::scene::Scene;

const WIDTH: f32 = 960.0;
const MAX_HEIGHT: f32 = 960.0;
const MARGIN: f32 = 28.0;
const LEGEND_HEIGHT: f32 = 34.0;

/// Names would only hide each other past this many bodies or markers.
const MAX_NAMES: usize = 40;

impl Scene {
    /// An SVG picture of the bodies, their convex parts, the markers, and the contacts and pushes of the
    /// pairs that a world would report.
    pub fn to_svg(&self) -> Result<String, WorldError> {
        let (mut world, ids) = self.to_world()?;
        world.update();
        let bounds = self.bounds().unwrap_or(Rect::new(0.0, 0.0, 1.0, 0.1));
        let size = bounds.size();
        let scale = Some(((WIDTH - 2.0 * MARGIN) / size.x).min(MAX_HEIGHT / size.y))
            .filter(|scale| scale.is_normal())
            .unwrap_or(1.0);
        let height = (size.y * scale).min(MAX_HEIGHT) + 2.0 * MARGIN;
        let canvas = Canvas {
            origin: bounds.center() - Vec2::new(WIDTH, height) * (0.5 / scale),
            scale,
        };

        let (mut shapes, mut marks, mut names) = (String::new(), String::new(), Names::default());
        for (entry, &id) in self
            .entries
            .iter()
            .zip(&ids)
            .filter(|(entry, _)| entry.body.is_enabled())
        {
            let worst = world
                .contacts_of(id)
                .filter(|pair| !pair.is_sensor)
                .map(|pair| pair.contact.relation())
                .max();
            let name = &entry.label.name;
            shapes += &canvas.shape(entry.body.placed(), &class_of(&entry.body, worst), name);
            if ids.len() <= MAX_NAMES
                && (entry.label.layer.is_empty() || !name.starts_with(&entry.label.layer))
            {
                let bounds = entry.body.placed().bounds();
                let is_wall = entry.body.kind() == BodyKind::Fixed
                    && bounds.size().y * scale > 18.0
                    && entry.body.placed().contains(bounds.center());
                let y = if is_wall && !entry.body.is_sensor() {
                    bounds.center().y + 11.5 / scale
                } else {
                    bounds.min().y
                };
                names.add(canvas.point(Vec2::new(bounds.center().x, y)), name);
            }
        }
        for pair in world.pairs() {
            marks += &canvas.contact(
                world.body(pair.a)?.placed(),
                world.body(pair.b)?.placed(),
                !pair.is_sensor,
            );
        }
        for marker in &self.markers {
            marks += &cross(canvas.point(marker.position));
            let name = if marker.label.name.is_empty() {
                &marker.label.class
            } else {
                &marker.label.name
            };
            if self.markers.len() <= MAX_NAMES {
                names.add(canvas.point(marker.position), name);
            }
        }
        let (legend, height) = (
            legend(&shapes, &marks, height + 8.0),
            (height + LEGEND_HEIGHT).ceil(),
        );
        Ok(page(
            WIDTH,
            height,
            &[shapes, marks, names.svg, legend].concat(),
        ))
    }
}

fn class_of(body: &Body, worst: Option<hairline::Relation>) -> String {
    let class = match (body.is_sensor(), body.kind()) {
        (true, _) => "sensor".to_owned(),
        (_, BodyKind::Fixed) => "fixed".to_owned(),
        _ => worst.unwrap_or(hairline::Relation::Apart).to_string(),
    };
    class
        + if body.solid_side().is_some() {
            " one-way"
        } else {
            ""
        }
}

/// A key to what the picture has in it.
fn legend(shapes: &str, marks: &str, y: f32) -> String {
    let (mut legend, mut x) = (String::new(), MARGIN);
    for class in [
        "fixed",
        "fixed one-way",
        "apart",
        "touching",
        "overlapping",
        "sensor",
        "contact",
        "push",
        "marker",
    ] {
        let (at, used) = (Vec2::new(x + 8.0, y), format!(" class=\"{class}\""));
        if shapes.contains(&format!("<g{used}")) || marks.contains(&used) {
            let swatch = ["fill", "edge"]
                .map(|part| format!("<path class=\"{part}\" d=\"M{x} {}h16v12h-16z\"/>", y - 6.0))
                .concat();
            legend += &match class {
                "contact" => dot(at),
                "push" => arrow(at - Vec2::new(8.0, 0.0), at + Vec2::new(8.0, 0.0)),
                "marker" => cross(at),
                _ => format!("<g{used}>{swatch}</g>"),
            };
            let word = class.trim_start_matches("fixed ");
            let _ = writeln!(
                legend,
                "<text x=\"{}\" y=\"{}\">{word}</text>",
                x + 22.0,
                y + 4.5
            );
            x += 46.0 + 7.2 * word.len() as f32;
        }
    }
    legend
}

/// The mark of a marker.
fn cross(at: Vec2) -> String {
    format!(
        "<path class=\"marker\" d=\"M{:.1} {:.1}m-4 0h8m-4-4v8\"/>\n",
        at.x, at.y
    )
}
