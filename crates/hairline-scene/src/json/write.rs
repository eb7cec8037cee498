//! Scene JSON out, one body to a line. Reading it back gives the same bodies, bit for bit.

use std::collections::BTreeMap;

use hairline::{BodyKind, Facing, Layers, Outline, Pose, Shape, Tile, TileGrid, Vec2};

use super::{FACINGS, VERSION};
use crate::scene::{Entry, Label, Marker, Scene};

impl Scene {
    /// The scene as JSON.
    pub fn to_json(&self) -> String {
        let lines = |items: Vec<String>| {
            if items.is_empty() {
                "[]".to_owned()
            } else {
                format!("[\n    {}\n  ]", items.join(",\n    "))
            }
        };
        let mut text = format!(
            "{{\n  \"version\": {VERSION},\n  \"bodies\": {}",
            lines(self.entries.iter().map(entry).collect())
        );
        if !self.markers.is_empty() {
            text += &format!(
                ",\n  \"markers\": {}",
                lines(self.markers.iter().map(marker).collect())
            );
        }
        if !self.ignored.is_empty() {
            text += &format!(",\n  \"ignore\": {:?}", self.ignored);
        }
        text + "\n}\n"
    }
}

#[derive(Default)]
struct Object(Vec<String>);

impl Object {
    fn labelled(label: &Label) -> Self {
        let properties = label
            .properties
            .iter()
            .fold(Self::default(), |object, (key, value)| {
                object.with(key, quoted(value))
            });
        let texts = [
            ("name", &label.name),
            ("class", &label.class),
            ("layer", &label.layer),
        ];
        let object = texts
            .into_iter()
            .fold(Self::default(), |object, (key, text)| {
                object.with_if(!text.is_empty(), key, quoted(text))
            });
        object.with_if(
            !label.properties.is_empty(),
            "properties",
            properties.text(),
        )
    }

    fn with(mut self, key: &str, value: impl std::fmt::Display) -> Self {
        self.0.push(format!("{}: {value}", quoted(key)));
        self
    }

    fn with_if(self, condition: bool, key: &str, value: impl std::fmt::Display) -> Self {
        if condition {
            self.with(key, value)
        } else {
            self
        }
    }

    fn with_side(self, side: Option<Facing>) -> Self {
        FACINGS.iter().fold(self, |object, (name, facing)| {
            object.with_if(side == Some(*facing), "one_way", quoted(name))
        })
    }

    fn text(self) -> String {
        format!("{{{}}}", self.0.join(", "))
    }
}

/// JSON leaves some control characters as they are, and this does not.
fn quoted(text: &str) -> String {
    let escape = |c: char| {
        if c.is_control() {
            format!("\\u{:04x}", c as u32)
        } else {
            c.to_string()
        }
    };
    serde_json::Value::from(text)
        .to_string()
        .chars()
        .map(escape)
        .collect()
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}

fn point(point: &Vec2) -> String {
    format!("[{}, {}]", point.x, point.y)
}

fn points(points: &[Vec2]) -> String {
    list(points.iter().map(point))
}

fn marker(marker: &Marker) -> String {
    let object = Object::labelled(&marker.label).with("position", point(&marker.position));
    object
        .with_if(
            marker.bounds.size() != Vec2::ZERO,
            "bounds",
            points(&[marker.bounds.min(), marker.bounds.max()]),
        )
        .text()
}

fn entry(Entry { label, body, tiles }: &Entry) -> String {
    let layers = |layers: Layers| {
        list(
            (0..32)
                .filter(|&number| layers.intersects(Layers::single(number)))
                .map(|number| number.to_string()),
        )
    };
    let (pose, degrees) = (body.pose(), f64::from(body.pose().angle()).to_degrees());
    // Degrees are easier to read, if some short spelling of them gives the very same rotation.
    let spellings =
        [1.0, 1e1, 1e2, 1e3, 1e4].map(|scale| ((degrees * scale).round() / scale) as f32);
    let angle = spellings
        .into_iter()
        .flat_map(|degrees| {
            [
                degrees,
                (((f64::from(degrees) + 360.0) * 1e4).round() / 1e4) as f32,
            ]
        })
        .find(|&degrees| Pose::from_degrees(pose.position(), degrees) == pose);
    Object::labelled(label)
        .with("shape", shape(body.shape(), tiles))
        .with_if(
            pose.position() != Vec2::ZERO,
            "position",
            point(&pose.position()),
        )
        .with_if(
            angle.is_some_and(|angle| angle != 0.0),
            "angle",
            angle.unwrap_or(0.0),
        )
        .with_if(
            angle.is_none(),
            "rotation",
            point(&Vec2::new(pose.cos(), pose.sin())),
        )
        .with_if(body.kind() == BodyKind::Fixed, "fixed", true)
        .with_if(body.kind() == BodyKind::Kinematic, "kinematic", true)
        .with_if(body.is_sensor(), "sensor", true)
        .with_if(body.is_resisting(), "resisting", true)
        .with_if(!body.is_enabled(), "enabled", false)
        .with_side(body.solid_side())
        .with_if(body.weight() != 1.0, "weight", body.weight())
        .with_if(
            body.layers() != Layers::DEFAULT,
            "layers",
            layers(body.layers()),
        )
        .with_if(body.mask() != Layers::ALL, "mask", layers(body.mask()))
        .with_if(body.tag() != 0, "tag", body.tag())
        .text()
}

fn shape(shape: &Shape, tiles: &BTreeMap<Tile, Label>) -> String {
    let compound = |members: Vec<String>| {
        Object::default()
            .with(
                "compound",
                list(
                    members
                        .into_iter()
                        .map(|shape| Object::default().with("shape", shape).text()),
                ),
            )
            .text()
    };
    match (shape.as_grid(), shape.outlines()) {
        (Some(cells), _) => Object::default().with("grid", grid(cells, tiles)).text(),
        (_, [only]) => outline(only),
        (_, outlines) => {
            let member = |own: &[Outline]| {
                if let [only] = own {
                    outline(only)
                } else {
                    compound(own.iter().map(outline).collect())
                }
            };
            compound(
                outlines
                    .chunk_by(|a, b| a.member == b.member)
                    .map(member)
                    .collect(),
            )
        }
    }
}

fn outline(outline: &Outline) -> String {
    let (object, radius) = (Object::default(), outline.radius);
    let capsule = |a, b| {
        Object::default()
            .with("a", point(a))
            .with("b", point(b))
            .with("radius", radius)
            .text()
    };
    let object = match &outline.points[..] {
        [center] if *center == Vec2::ZERO => return object.with("circle", radius).text(),
        [a] | [a, _] if radius > 0.0 => {
            return object
                .with("capsule", capsule(a, outline.points.last().unwrap_or(a)))
                .text();
        }
        [only] => object.with("point", point(only)),
        ends @ [_, _] => object.with("segment", points(ends)),
        path if !outline.is_closed => object.with("polyline", points(path)),
        &[a, b, c, d]
            if outline.holes.is_empty() && [b, d] == [Vec2::new(c.x, a.y), Vec2::new(a.x, c.y)] =>
        {
            if a == -c {
                object.with("rect", point(&(c * 2.0)))
            } else {
                object.with("corners", points(&[a, c]))
            }
        }
        ring => object.with("polygon", points(ring)).with_if(
            !outline.holes.is_empty(),
            "holes",
            list(outline.holes.iter().map(|hole| points(hole))),
        ),
    };
    object.with_if(radius > 0.0, "rounded", radius).text()
}

fn grid(grid: &TileGrid, labels: &BTreeMap<Tile, Label>) -> String {
    let stamp = |(tile, stamp, side)| {
        labels
            .get(&tile)
            .map_or_else(Object::default, Object::labelled)
            .with("shape", shape(stamp, &BTreeMap::new()))
            .with_side(side)
            .text()
    };
    let tiles: Vec<Tile> = [Tile::EMPTY, Tile::FULL]
        .into_iter()
        .chain(grid.palette().map(|(tile, ..)| tile))
        .collect();
    let (numbers, [width, height]): (Vec<String>, _) = (
        (0..tiles.len()).map(|number| number.to_string()).collect(),
        grid.size(),
    );
    let row = |y| {
        (0..width)
            .map(|x| &*numbers[tiles.binary_search(&grid.get([x, y])).unwrap_or(0)])
            .collect::<Vec<_>>()
            .join(",")
    };
    Object::default()
        .with("size", format!("[{width}, {height}]"))
        .with("cell_size", point(&grid.cell_size()))
        .with_if(tiles.len() > 2, "palette", list(grid.palette().map(stamp)))
        .with(
            "cells",
            format!(
                "[\n      {}\n    ]",
                (0..height).map(row).collect::<Vec<_>>().join(",\n      ")
            ),
        )
        .text()
}
