//! Reads shapes, and the keys that bodies share with their members and tiles.

use std::collections::BTreeMap;

use hairline::{Facing, Pose, Shape, ShapeError, Tile, TileGrid};

use super::{FACINGS, name_of};
use crate::error::Result;
use crate::json::Node;
use crate::label::Label;
use crate::limits::{Budget, point_count};

/// A shape has exactly one of these keys.
const KINDS: &[&str] = &[
    "rect", "corners", "circle", "point", "segment", "capsule", "polyline", "polygon", "hull",
    "regular", "ellipse", "compound", "grid",
];

/// The keys that may go beside the kind.
const OPTIONS: &[&str] = &["holes", "tolerance", "scale", "rounded"];

/// The keys that go beside only one kind, each with that kind.
const EXTRAS: [(&str, &str); 2] = [("holes", "polygon"), ("tolerance", "ellipse")];

/// An ellipse is true to its larger radius over this, unless it says otherwise.
const ELLIPSE_FINENESS: f32 = 1000.0;

#[derive(Default)]
pub(super) struct ShapeReader {
    budget: Budget,
    tiles: BTreeMap<Tile, Label>,
}

impl ShapeReader {
    /// The shape, and for a grid the labels of its tiles.
    pub fn read_with_tiles(&mut self, node: Node) -> Result<(Shape, BTreeMap<Tile, Label>)> {
        let shape = self.read(node)?;
        Ok((shape, std::mem::take(&mut self.tiles)))
    }

    fn read(&mut self, node: Node) -> Result<Shape> {
        let (kind, value) = kind_of(node)?;
        let mut shape = match kind {
            "compound" => self.compound(value)?,
            "grid" => self.grid(value)?.into(),
            _ => simple_shape(kind, value, node)?.map_err(|error| value.error(error))?,
        };
        if let Some(scale) = node.get("scale") {
            shape = shape
                .scaled(scale.point()?)
                .map_err(|error| scale.error(error))?;
        }
        if let Some(radius) = node.get("rounded") {
            shape = shape
                .rounded(radius.number()?)
                .map_err(|error| radius.error(error))?;
        }
        // Rounding can leave a polygon with fewer corners than it took the work
        // for.
        let sides = value.or_default("sides", Node::whole)?;
        self.budget.spend_points(point_count(&shape).max(sides))?;
        Ok(shape)
    }

    fn compound(&mut self, node: Node) -> Result<Shape> {
        let mut members = Vec::new();
        for member in node.items()? {
            member.check_keys(&["shape", "position", "angle", "rotation"])?;
            members.push((self.read(member.need("shape")?)?, pose(member)?));
        }
        let placed = members.iter().map(|(shape, pose)| shape.at(*pose));
        Shape::compound(placed).map_err(|error| node.error(error))
    }

    fn grid(&mut self, node: Node) -> Result<TileGrid> {
        node.check_keys(&["size", "cell_size", "palette", "cells"])?;
        let size = node.need("size")?.pair("[columns, rows]", Node::whole)?;
        let cell_size = node.need("cell_size")?.point()?;
        let mut grid = TileGrid::new(size, cell_size).map_err(|error| node.error(error))?;
        let mut tiles = vec![Tile::EMPTY, Tile::FULL];
        for entry in node.items_of("palette")? {
            tiles.push(self.add_tile(entry, &mut grid)?);
        }

        let cells = node.need("cells")?;
        let count = self.budget.spend_cells(size)?;
        for (place, number) in (0..).zip(cells.cells(count)?) {
            let Some(&tile) = tiles.get(number as usize) else {
                let last = tiles.len() - 1;
                let cause = format!("cell {place} is {number}, and the tiles go up to {last}");
                return Err(cells.error(cause));
            };
            let cell = [place % size[0], place / size[0]];
            grid.set(cell, tile).map_err(|error| cells.error(error))?;
        }
        Ok(grid)
    }

    fn add_tile(&mut self, node: Node, grid: &mut TileGrid) -> Result<Tile> {
        node.check_keys(&["shape", "one_way", "name", "class", "layer", "properties"])?;
        let shape = self.read(node.need("shape")?)?;
        let added = match node.optional("one_way", facing)? {
            Some(side) => grid.add_one_way_tile(shape, side),
            None => grid.add_tile(shape),
        };
        let tile = added.map_err(|error| node.error(error))?;
        let label = label(node)?;
        if label != Label::default() {
            self.tiles.insert(tile, label);
        }
        Ok(tile)
    }
}

/// Checks a shape's keys, and gives the one that is its kind, with its value.
fn kind_of<'a>(node: Node<'a>) -> Result<(&'a str, Node<'a>)> {
    node.check_keys(&[KINDS, OPTIONS].concat())?;
    let mut kinds = node.entries()?.filter(|(key, _)| KINDS.contains(key));
    let Some((kind, value)) = kinds.next() else {
        return Err(node.error(format!("a shape needs one of: {}", KINDS.join(", "))));
    };
    if let Some((second, value)) = kinds.next() {
        let cause = format!("a shape cannot be both {kind:?} and {second:?}; use \"compound\"");
        return Err(value.error(cause));
    }
    for (extra, owner) in EXTRAS {
        if node.has(extra) && kind != owner {
            return Err(node.error(format!("{extra:?} goes with {owner:?}, not {kind:?}")));
        }
    }
    Ok((kind, value))
}

/// The outer error is in the spelling, and the inner one is in the geometry.
fn simple_shape(
    kind: &str,
    value: Node,
    node: Node,
) -> Result<std::result::Result<Shape, ShapeError>> {
    Ok(match kind {
        "rect" => {
            let [width, height] = value.pair("[width, height]", Node::number)?;
            Shape::rect(width, height)
        }
        "corners" => {
            let [a, b] = value.pair("two points", Node::point)?;
            Shape::rect_from_corners(a, b)
        }
        "segment" => {
            let [a, b] = value.pair("two points", Node::point)?;
            Shape::segment(a, b)
        }
        "circle" => Shape::circle(value.number()?),
        "point" => Shape::polyline([value.point()?]),
        "polyline" => Shape::polyline(value.points()?),
        "hull" => Shape::convex_hull(value.points()?),
        "capsule" => {
            value.check_keys(&["a", "b", "radius"])?;
            let a = value.need("a")?.point()?;
            let b = value.need("b")?.point()?;
            Shape::capsule(a, b, value.need("radius")?.number()?)
        }
        "regular" => {
            value.check_keys(&["sides", "radius"])?;
            let sides = value.need("sides")?.whole()?;
            Shape::regular_polygon(sides, value.need("radius")?.number()?)
        }
        "ellipse" => {
            let radii = value.pair("two radii", Node::number)?;
            let usual = radii[0].max(radii[1]).abs() / ELLIPSE_FINENESS;
            let tolerance = node.optional("tolerance", Node::number)?;
            Shape::ellipse(radii, tolerance.unwrap_or(usual))
        }
        _ => {
            debug_assert_eq!(kind, "polygon");
            let outer = value.points()?;
            let holes = node.or_default("holes", |holes| holes.list(Node::points))?;
            Shape::polygon_with_holes(outer, holes)
        }
    })
}

pub(super) fn label(node: Node) -> Result<Label> {
    let mut label = Label {
        name: node.or_default("name", Node::string)?.to_owned(),
        class: node.or_default("class", Node::string)?.to_owned(),
        layer: node.or_default("layer", Node::string)?.to_owned(),
        ..Label::default()
    };
    if let Some(properties) = node.get("properties") {
        for (name, value) in properties.entries()? {
            label.properties.insert(name.to_owned(), value.as_text());
        }
    }
    Ok(label)
}

pub(super) fn pose(node: Node) -> Result<Pose> {
    let position = node.or_default("position", Node::point)?;
    let degrees = node.optional("angle", Node::number)?;
    let Some(rotation) = node.get("rotation") else {
        return Ok(Pose::from_degrees(position, degrees.unwrap_or(0.0)));
    };
    if degrees.is_some() {
        return Err(rotation.error("give \"angle\" or \"rotation\", not both"));
    }
    let [cos, sin] = rotation.pair("[cos, sin]", Node::number)?;
    let pose = Pose::from_cos_sin(position, cos, sin);
    if !pose.is_finite() {
        return Err(rotation.error("[0, 0] has no direction"));
    }
    Ok(pose)
}

pub(super) fn facing(node: Node) -> Result<Facing> {
    let name = node.as_text();
    let found = FACINGS.into_iter().find(|&facing| name_of(facing) == name);
    found.ok_or_else(|| node.error("expected the solid side: \"+x\", \"-x\", \"+y\" or \"-y\""))
}
