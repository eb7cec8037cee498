//! A picture of a scene, with y down.

use hairline::{Body, BodyId, BodyKind, Rect, Relation, Vec2, World, WorldError};

use super::canvas::{Canvas, Names, arrow, dot, page};
use crate::scene::{Entry, Scene};

// These are in the picture's pixels.
const WIDTH: f32 = 960.0;
const MAX_HEIGHT: f32 = 960.0;
const MARGIN: f32 = 28.0;
const LEGEND_HEIGHT: f32 = 34.0;
/// A wall that is taller than this has room for its name.
const NAME_HEIGHT: f32 = 18.0;
/// From the middle of a name to the point that it stands above.
const NAME_DROP: f32 = 11.5;

/// Names would only hide each other past this many bodies or markers.
const MAX_NAMES: usize = 40;

/// The classes of the style that the legend explains, in its order.
const LEGEND: [&str; 10] = [
    "fixed",
    "fixed one-way",
    "way through",
    "apart",
    "touching",
    "overlapping",
    "sensor",
    "contact",
    "push",
    "marker",
];

impl Scene {
    /// An SVG picture of the bodies, their convex parts, the markers, and the
    /// contacts and pushes of the pairs that a world would report.
    pub fn to_svg(&self) -> Result<String, WorldError> {
        let (mut world, ids) = self.to_world()?;
        world.update();
        let (canvas, height) = fit(self.bounds().unwrap_or(Rect::new(0.0, 0.0, 1.0, 0.1)));

        let mut shapes = String::new();
        let mut marks = String::new();
        let mut names = Names::default();
        for (entry, &id) in self.entries.iter().zip(&ids) {
            if !entry.body.is_enabled() {
                continue;
            }
            let class = class_of(&entry.body, worst_relation(&world, id));
            shapes += &canvas.shape(entry.body.placed(), &class, &entry.label.name);
            marks += &ways_through(&entry.body, &canvas);
            if ids.len() <= MAX_NAMES && !is_named_after_its_layer(entry) {
                names.add(place_for_name(&entry.body, &canvas), &entry.label.name);
            }
        }

        for pair in world.pairs() {
            let a = world.body(pair.a)?.placed();
            let b = world.body(pair.b)?.placed();
            marks += &canvas.contact(a, b, !pair.is_sensor);
        }
        for marker in &self.markers {
            let at = canvas.point(marker.position);
            marks += &cross(at);
            if self.markers.len() <= MAX_NAMES {
                let label = &marker.label;
                names.add(
                    at,
                    if label.name.is_empty() {
                        &label.class
                    } else {
                        &label.name
                    },
                );
            }
        }

        let legend = legend(&shapes, &marks, height + 8.0);
        let contents = [shapes, marks, names.svg, legend].concat();
        Ok(page(WIDTH, (height + LEGEND_HEIGHT).ceil(), &contents))
    }
}

/// A canvas that shows all of a box, and the height that it takes.
fn fit(bounds: Rect) -> (Canvas, f32) {
    let size = bounds.size();
    let mut scale = ((WIDTH - 2.0 * MARGIN) / size.x).min(MAX_HEIGHT / size.y);
    if !scale.is_normal() {
        scale = 1.0;
    }
    let height = (size.y * scale).min(MAX_HEIGHT) + 2.0 * MARGIN;
    let origin = bounds.center() - Vec2::new(WIDTH, height) * (0.5 / scale);
    (Canvas { origin, scale }, height)
}

/// Such a name was made up by the reader, and says little.
fn is_named_after_its_layer(entry: &Entry) -> bool {
    !entry.label.layer.is_empty() && entry.label.name.starts_with(&entry.label.layer)
}

/// Inside a wall that has room for it, and above anything else.
fn place_for_name(body: &Body, canvas: &Canvas) -> Vec2 {
    let bounds = body.placed().bounds();
    let center = bounds.center();
    let is_wall = body.kind() == BodyKind::Fixed && !body.is_sensor();
    let has_room = bounds.size().y * canvas.scale > NAME_HEIGHT && body.placed().contains(center);
    let y = if is_wall && has_room {
        center.y + NAME_DROP / canvas.scale
    } else {
        bounds.min().y
    };
    canvas.point(Vec2::new(center.x, y))
}

/// An arrow out of each part of a one-way body, in the direction in which it
/// can be passed.
fn ways_through(body: &Body, canvas: &Canvas) -> String {
    let mut arrows = String::new();
    let Some(side) = body.solid_side() else {
        return arrows;
    };
    let pose = body.pose();
    let direction = pose.with_position(Vec2::ZERO).to_world(side.vector());
    for part in body.shape().parts() {
        let sum = part
            .points
            .iter()
            .fold(Vec2::ZERO, |sum, &point| sum + point);
        let middle = canvas.point(pose.to_world(sum * (1.0 / part.points.len() as f32)));
        arrows += &way_through(middle, direction);
    }
    arrows
}

/// A small arrow through a pixel.
fn way_through(middle: Vec2, direction: Vec2) -> String {
    let reach = direction * 7.0;
    arrow(middle - reach, middle + reach, "way through")
}

fn worst_relation(world: &World, id: BodyId) -> Relation {
    let solid_pairs = world.contacts_of(id).filter(|pair| !pair.is_sensor);
    solid_pairs
        .map(|pair| pair.contact.relation())
        .max()
        .unwrap_or(Relation::Apart)
}

fn class_of(body: &Body, worst: Relation) -> String {
    let mut class = match body.kind() {
        _ if body.is_sensor() => "sensor".to_owned(),
        BodyKind::Fixed => "fixed".to_owned(),
        _ => worst.to_string(),
    };
    if body.solid_side().is_some() {
        class += " one-way";
    }
    class
}

/// A key to what the picture has in it.
fn legend(shapes: &str, marks: &str, y: f32) -> String {
    let mut legend = String::new();
    let mut x = MARGIN;
    for class in LEGEND {
        let attribute = format!(" class=\"{class}\"");
        if shapes.contains(&format!("<g{attribute}")) || marks.contains(&attribute) {
            let word = class.trim_start_matches("fixed ");
            legend += &swatch(class, Vec2::new(x, y));
            legend += &format!("<text x=\"{}\" y=\"{}\">{word}</text>\n", x + 22.0, y + 4.5);
            x += 46.0 + 7.2 * word.len() as f32;
        }
    }
    legend
}

/// A sample of a class, 16 pixels wide, from the middle of its left side.
fn swatch(class: &str, left: Vec2) -> String {
    let middle = left + Vec2::new(8.0, 0.0);
    match class {
        "contact" => dot(middle),
        "push" => arrow(left, left + Vec2::new(16.0, 0.0), class),
        "way through" => way_through(middle, Vec2::new(0.0, -1.0)),
        "marker" => cross(middle),
        _ => {
            let data = format!("M{} {}h16v12h-16z", left.x, left.y - 6.0);
            format!(
                "<g class=\"{class}\"><path class=\"fill\" d=\"{data}\"/><path class=\"edge\" d=\"{data}\"/></g>"
            )
        }
    }
}

/// The mark of a marker.
fn cross(at: Vec2) -> String {
    format!(
        "<path class=\"marker\" d=\"M{:.1} {:.1}m-4 0h8m-4-4v8\"/>\n",
        at.x, at.y
    )
}
