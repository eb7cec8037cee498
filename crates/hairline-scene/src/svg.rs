//! A picture of a scene, with y down.

use std::fmt::Write;

use hairline::{Body, BodyKind, Rect, Role, Sketch, Stroke, Vec2, WorldError};

use crate::scene::Scene;
use crate::text::printable;

const WIDTH: f32 = 960.0;
const MAX_HEIGHT: f32 = 960.0;
const MARGIN: f32 = 28.0;
const LEGEND_HEIGHT: f32 = 34.0;

/// Names would only hide each other past this many bodies or markers.
const MAX_NAMES: usize = 40;

const STYLE: &str = "text{font:13px system-ui,'DejaVu Sans',sans-serif;fill:#26313d}\
.name{text-anchor:middle}.halo{text-anchor:middle;fill:#fbfaf7;stroke:#fbfaf7;stroke-width:3;stroke-linejoin:round}\
path{stroke-linejoin:round;stroke-linecap:round}\
.fill{stroke:none;fill-opacity:.72}.parts{fill:none;stroke-width:.6;stroke-opacity:.4}.edge{fill:none;stroke-width:1.6}\
.fixed{fill:#d5d9de;stroke:#6b7683}.apart{fill:#cfe2f3;stroke:#3d7ab0}.touching{fill:#fbe7b2;stroke:#b07d12}\
.overlapping{fill:#f8cfc4;stroke:#c4492f}.sensor{fill:#d5eed9;stroke:#3c8d55}.sensor .edge{stroke-dasharray:5 4}\
.one-way .edge{stroke-dasharray:1 4}.push{stroke:#1d2733;stroke-width:2;fill:none}\
.contact{fill:#1d2733;stroke:#fff;stroke-width:1.2}.marker{stroke:#7a4fb3;stroke-width:1.6;fill:none}";

struct Canvas {
    origin: Vec2,
    scale: f32,
}

impl Canvas {
    fn point(&self, point: Vec2) -> Vec2 {
        (point - self.origin) * self.scale
    }

    /// Path data. A lone point is drawn as a dot by its round cap.
    fn line(&self, data: &mut String, points: &[Vec2]) {
        for (index, point) in points.iter().map(|&point| self.point(point)).enumerate() {
            let _ = write!(data, "{}{:.2} {:.2}", if index == 0 { 'M' } else { 'L' }, point.x, point.y);
        }
        data.push_str(if points.len() == 1 { "m-1 0h2" } else { "" });
    }

    fn name(&self, at: Vec2, name: &str) -> String {
        let (at, name) = (self.point(at), escaped(&name.chars().take(40).collect::<String>()));
        ["halo", "name"]
            .map(|class| {
                format!("<text class=\"{class}\" x=\"{:.1}\" y=\"{:.1}\">{name}</text>", at.x, at.y - 7.0)
            })
            .concat()
            + "\n"
    }
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn arrow(from: Vec2, to: Vec2) -> String {
    let back = (from - to).normalize_or_zero() * (to - from).length().clamp(4.0, 8.0);
    let [left, right] = [0.5, -0.5].map(|side| to + back + back.perp() * side);
    format!(
        "<path class=\"push\" d=\"M{:.1} {:.1}L{:.1} {:.1}M{:.1} {:.1}L{2:.1} {3:.1}L{:.1} {:.1}\"/>\n",
        from.x, from.y, to.x, to.y, left.x, left.y, right.x, right.y
    )
}

fn dot(at: Vec2) -> String {
    format!("<circle class=\"contact\" cx=\"{:.1}\" cy=\"{:.1}\" r=\"3.4\"/>\n", at.x, at.y)
}

fn cross(at: Vec2) -> String {
    format!("<path class=\"marker\" d=\"M{:.1} {:.1}m-4 0h8m-4-4v8\"/>\n", at.x, at.y)
}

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
        let canvas = Canvas { origin: bounds.center() - Vec2::new(WIDTH, height) * (0.5 / scale), scale };
        let sketch = Sketch::new().with_parts().with_tolerance(0.1 / scale);

        let (mut shapes, mut marks, mut names) = (String::new(), String::new(), String::new());
        for (entry, &id) in self.entries.iter().zip(&ids).filter(|(entry, _)| entry.body.is_enabled()) {
            let worst = world
                .contacts_of(id)
                .filter(|pair| !pair.is_sensor)
                .map(|pair| pair.contact.relation())
                .max();
            let (mut paths, name) = (<[String; 3]>::default(), &entry.label.name);
            sketch.shape(entry.body.placed(), |Stroke { role, points, .. }| {
                canvas.line(
                    &mut paths[[Role::Fill, Role::Part].iter().position(|known| *known == role).unwrap_or(2)],
                    points,
                );
            });
            let _ = write!(
                shapes,
                "<g class=\"{}\"><title>{}</title>",
                class_of(&entry.body, worst),
                escaped(name)
            );
            for (class, data) in
                ["fill", "parts", "edge"].iter().zip(paths).filter(|(_, data)| !data.is_empty())
            {
                let _ = write!(shapes, "<path class=\"{class}\" d=\"{data}\"/>");
            }
            shapes.push_str("</g>\n");
            if ids.len() <= MAX_NAMES
                && !name.is_empty()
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
                names += &canvas.name(Vec2::new(bounds.center().x, y), name);
            }
        }
        for pair in world.pairs() {
            sketch.contact(
                world.body(pair.a)?.placed(),
                world.body(pair.b)?.placed(),
                |stroke| match *stroke.points {
                    [from, to] if !pair.is_sensor => marks += &arrow(canvas.point(from), canvas.point(to)),
                    [at] => marks += &dot(canvas.point(at)),
                    _ => {}
                },
            );
        }
        for marker in &self.markers {
            marks += &cross(canvas.point(marker.position));
            let name = if marker.label.name.is_empty() { &marker.label.class } else { &marker.label.name };
            names.extend(
                (self.markers.len() <= MAX_NAMES && !name.is_empty())
                    .then(|| canvas.name(marker.position, name)),
            );
        }
        let (legend, height) = (legend(&shapes, &marks, height + 8.0), (height + LEGEND_HEIGHT).ceil());
        Ok(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\">\n<style>{STYLE}</style>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fbfaf7\"/>\n{shapes}{marks}{names}{legend}</svg>\n"
        ))
    }
}

fn class_of(body: &Body, worst: Option<hairline::Relation>) -> String {
    let class = match (body.is_sensor(), body.kind()) {
        (true, _) => "sensor".to_owned(),
        (_, BodyKind::Fixed) => "fixed".to_owned(),
        _ => worst.unwrap_or(hairline::Relation::Apart).to_string(),
    };
    class + if body.solid_side().is_some() { " one-way" } else { "" }
}

/// A key to what the picture has in it.
fn legend(shapes: &str, marks: &str, y: f32) -> String {
    let (mut legend, mut x) = (String::new(), MARGIN);
    for class in
        ["fixed", "fixed one-way", "apart", "touching", "overlapping", "sensor", "contact", "push", "marker"]
    {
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
            let _ = writeln!(legend, "<text x=\"{}\" y=\"{}\">{word}</text>", x + 22.0, y + 4.5);
            x += 46.0 + 7.2 * word.len() as f32;
        }
    }
    legend
}
