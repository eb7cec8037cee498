//! Scene JSON out. Reading it back gives the same bodies, bit for bit.

use std::collections::BTreeMap;
use std::ops::Not;

use hairline::{BodyKind, Layers, Outline, Pose, Shape, Tile, TileGrid, Vec2};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{VERSION, name_of};
use crate::label::Label;
use crate::scene::{Entry, Marker, Scene};
use crate::text::printable_json;

type Point = [f32; 2];

/// JSON that is written already, and so stays on one line when the document
/// around it is indented.
type Line = Box<RawValue>;

/// serde_json fails only on a map whose keys are not text.
const IS_JSON: &str = "every key is text";

#[derive(Serialize)]
struct SceneJson {
    version: u32,
    bodies: Vec<Line>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    markers: Vec<Line>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ignore: Vec<Line>,
}

#[derive(Serialize)]
struct LabelJson<'a> {
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    class: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    layer: &'a str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    properties: &'a BTreeMap<String, String>,
}

#[derive(Serialize)]
struct MarkerJson<'a> {
    #[serde(flatten)]
    label: LabelJson<'a>,
    position: Point,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounds: Option<[Point; 2]>,
}

/// Whatever is as usual is left out.
#[derive(Serialize)]
struct BodyJson<'a> {
    #[serde(flatten)]
    label: LabelJson<'a>,
    shape: ShapeJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    angle: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<Point>,
    #[serde(skip_serializing_if = "Not::not")]
    fixed: bool,
    #[serde(skip_serializing_if = "Not::not")]
    kinematic: bool,
    #[serde(skip_serializing_if = "Not::not")]
    sensor: bool,
    #[serde(skip_serializing_if = "Not::not")]
    resisting: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    enabled: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weight: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layers: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mask: Option<Vec<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tag: Option<u64>,
}

#[derive(Serialize)]
struct ShapeJson<'a> {
    #[serde(flatten)]
    kind: Kind<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    holes: Vec<Vec<Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounded: Option<f32>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind<'a> {
    Circle(f32),
    Capsule { a: Point, b: Point, radius: f32 },
    Point(Point),
    Segment([Point; 2]),
    Polyline(Vec<Point>),
    Rect(Point),
    Corners([Point; 2]),
    Polygon(Vec<Point>),
    Compound(Vec<MemberJson<'a>>),
    Grid(GridJson<'a>),
}

/// A member of a compound, or a tile of a palette.
#[derive(Serialize)]
struct MemberJson<'a> {
    #[serde(flatten)]
    label: Option<LabelJson<'a>>,
    shape: ShapeJson<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    one_way: Option<&'static str>,
}

#[derive(Serialize)]
struct GridJson<'a> {
    size: [u32; 2],
    cell_size: Point,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    palette: Vec<MemberJson<'a>>,
    cells: Box<RawValue>,
}

impl Scene {
    /// The scene as JSON, with a line for each body and each row of a grid.
    pub fn to_json(&self) -> String {
        let scene = SceneJson {
            version: VERSION,
            bodies: self.entries.iter().map(body).map(line).collect(),
            markers: self.markers.iter().map(marker).map(line).collect(),
            ignore: self.ignored.iter().map(line).collect(),
        };
        printable_json(&serde_json::to_string_pretty(&scene).expect(IS_JSON)) + "\n"
    }
}

fn line(value: impl Serialize) -> Line {
    to_raw_value(&value).expect(IS_JSON)
}

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

fn points(points: &[Vec2]) -> Vec<Point> {
    points.iter().copied().map(Point::from).collect()
}

fn label(label: &Label) -> LabelJson<'_> {
    LabelJson {
        name: &label.name,
        class: &label.class,
        layer: &label.layer,
        properties: &label.properties,
    }
}

fn marker(marker: &Marker) -> MarkerJson<'_> {
    let corners = [marker.bounds.min(), marker.bounds.max()];
    MarkerJson {
        label: label(&marker.label),
        position: marker.position.into(),
        bounds: unless(corners, [marker.position; 2]).map(|corners| corners.map(Point::from)),
    }
}

fn body(entry: &Entry) -> BodyJson<'_> {
    let body = &entry.body;
    let pose = body.pose();
    let degrees = exact_degrees(pose);
    BodyJson {
        label: label(&entry.label),
        shape: match body.shape().as_grid() {
            Some(cells) => ShapeJson::plain(Kind::Grid(grid(cells, &entry.tiles))),
            None => shape(body.shape()),
        },
        position: unless(pose.position().into(), [0.0; 2]),
        angle: degrees.filter(|&degrees| degrees != 0.0),
        rotation: degrees.is_none().then_some([pose.cos(), pose.sin()]),
        fixed: body.kind() == BodyKind::Fixed,
        kinematic: body.kind() == BodyKind::Kinematic,
        sensor: body.is_sensor(),
        resisting: body.is_resisting(),
        enabled: unless(body.is_enabled(), true),
        one_way: body.solid_side().map(name_of),
        weight: unless(body.weight(), 1.0),
        layers: unless(body.layers(), Layers::DEFAULT).map(layer_numbers),
        mask: unless(body.mask(), Layers::ALL).map(layer_numbers),
        tag: unless(body.tag(), 0),
    }
}

/// A short number of degrees that gives the very same rotation, if there is
/// one. That is easier to read than a cosine and a sine.
fn exact_degrees(pose: Pose) -> Option<f32> {
    let degrees = f64::from(pose.angle()).to_degrees();
    for scale in [1.0, 1e1, 1e2, 1e3, 1e4] {
        for turns in [0.0, 360.0] {
            let short = (((degrees + turns) * scale).round() / scale) as f32;
            if Pose::from_degrees(pose.position(), short) == pose {
                return Some(short);
            }
        }
    }
    None
}

fn layer_numbers(layers: Layers) -> Vec<u32> {
    let is_on = |&number: &u32| layers.intersects(Layers::single(number));
    (0..u32::BITS).filter(is_on).collect()
}

impl<'a> ShapeJson<'a> {
    fn plain(kind: Kind<'a>) -> Self {
        Self {
            kind,
            holes: Vec::new(),
            rounded: None,
        }
    }

    fn compound(shapes: impl Iterator<Item = Self>) -> Self {
        let members = shapes.map(|shape| MemberJson {
            label: None,
            shape,
            one_way: None,
        });
        Self::plain(Kind::Compound(members.collect()))
    }
}

/// Any shape but a grid. A member with several outlines is a compound within
/// the compound, which keeps the members' numbers.
fn shape<'a>(shape: &Shape) -> ShapeJson<'a> {
    if let [only] = shape.outlines() {
        return outline(only);
    }
    let members = shape.outlines().chunk_by(|a, b| a.member == b.member);
    ShapeJson::compound(members.map(|outlines| match outlines {
        [only] => outline(only),
        _ => ShapeJson::compound(outlines.iter().map(outline)),
    }))
}

fn outline<'a>(outline: &Outline) -> ShapeJson<'a> {
    let radius = outline.radius;
    let corners = points(&outline.points);
    let kind = match corners[..] {
        [[0.0, 0.0]] => return ShapeJson::plain(Kind::Circle(radius)),
        [a] if radius > 0.0 => return ShapeJson::plain(Kind::Capsule { a, b: a, radius }),
        [a, b] if radius > 0.0 => return ShapeJson::plain(Kind::Capsule { a, b, radius }),
        [only] => Kind::Point(only),
        [a, b] => Kind::Segment([a, b]),
        _ if !outline.is_closed => Kind::Polyline(corners),
        [a, b, c, d] if outline.holes.is_empty() && b == [c[0], a[1]] && d == [a[0], c[1]] => {
            if a == [-c[0], -c[1]] {
                Kind::Rect([2.0 * c[0], 2.0 * c[1]])
            } else {
                Kind::Corners([a, c])
            }
        }
        _ => Kind::Polygon(corners),
    };
    ShapeJson {
        kind,
        holes: outline.holes.iter().map(|hole| points(hole)).collect(),
        rounded: unless(radius, 0.0),
    }
}

fn grid<'a>(grid: &TileGrid, labels: &'a BTreeMap<Tile, Label>) -> GridJson<'a> {
    let mut tiles = vec![Tile::EMPTY, Tile::FULL];
    let mut palette = Vec::new();
    for (tile, stamp, side) in grid.palette() {
        tiles.push(tile);
        palette.push(MemberJson {
            label: labels.get(&tile).map(label),
            shape: shape(stamp),
            one_way: side.map(name_of),
        });
    }
    GridJson {
        size: grid.size(),
        cell_size: grid.cell_size().into(),
        palette,
        cells: cells(grid, &tiles),
    }
}

/// One list of each cell's place in `tiles`, with a line for each row.
fn cells(grid: &TileGrid, tiles: &[Tile]) -> Box<RawValue> {
    debug_assert!(tiles.is_sorted());
    let [width, height] = grid.size();
    let mut rows = Vec::new();
    for y in 0..height {
        let number = |x| tiles.partition_point(|&tile| tile < grid.get([x, y]));
        let row = line((0..width).map(number).collect::<Vec<_>>());
        rows.push(row.get().trim_matches(['[', ']']).to_owned());
    }
    let list = ["[\n      ", &rows.join(",\n      "), "\n    ]"].concat();
    RawValue::from_string(list).expect("a grid has no empty row")
}
