//! The spellings of shapes.

use std::collections::BTreeMap;

use hairline::{Facing, Pose, Shape, ShapeError, Tile, TileGrid};

use super::FACINGS;
use super::node::Node;
use crate::error::Result;
use crate::limits::{Budget, point_count};
use crate::scene::Label;

const KINDS: [&str; 13] = [
    "rect", "corners", "circle", "point", "segment", "capsule", "polyline", "polygon", "hull",
    "regular", "ellipse", "compound", "grid",
];

/// Keys that go beside a kind, and the kind that each needs.
const EXTRAS: [(&str, Option<&str>); 4] = [
    ("holes", Some("polygon")),
    ("tolerance", Some("ellipse")),
    ("scale", None),
    ("rounded", None),
];

#[derive(Default)]
pub(super) struct ShapeReader {
    budget: Budget,
    tiles: BTreeMap<Tile, Label>,
}

impl ShapeReader {
    /// The shape, and for a grid the labels of its tiles.
    pub fn read_with_tiles(&mut self, node: Node) -> Result<(Shape, BTreeMap<Tile, Label>)> {
        Ok((self.read(node)?, std::mem::take(&mut self.tiles)))
    }

    fn read(&mut self, node: Node) -> Result<Shape> {
        let known: [&str; 17] = std::array::from_fn(|i| {
            KINDS
                .get(i)
                .copied()
                .unwrap_or_else(|| EXTRAS[i - KINDS.len()].0)
        });
        let mut kinds = node
            .with_keys(&known)?
            .entries()?
            .filter(|(key, _)| KINDS.contains(key));
        let (kind, value) = kinds
            .next()
            .ok_or_else(|| node.error(format!("a shape needs one of: {}", KINDS.join(", "))))?;
        if let Some((second, value)) = kinds.next() {
            return Err(value.error(format!(
                "a shape cannot be both {kind:?} and {second:?}; use \"compound\""
            )));
        }
        if let Some((extra, Some(owner))) = EXTRAS.iter().find(|(extra, owner)| {
            node.get(extra).is_some() && owner.is_some_and(|owner| owner != kind)
        }) {
            return Err(node.error(format!("{extra:?} goes with {owner:?}, not {kind:?}")));
        }
        let mut shape = self
            .plain(kind, value, node)?
            .map_err(|error| value.error(error))?;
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
        // Rounding can leave a polygon with fewer corners than it took the work for.
        let sides = value.or_default("sides", Node::whole)?;
        self.budget.spend_points(point_count(&shape).max(sides))?;
        Ok(shape)
    }

    fn plain(
        &mut self,
        kind: &str,
        value: Node,
        node: Node,
    ) -> Result<std::result::Result<Shape, ShapeError>> {
        let ends = || value.pair("two points", Node::point);
        Ok(match kind {
            "rect" => value
                .pair("[width, height]", Node::number)
                .map(|[width, height]| Shape::rect(width, height))?,
            "corners" => ends().map(|[a, b]| Shape::rect_from_corners(a, b))?,
            "circle" => Shape::circle(value.number()?),
            "point" => Shape::polyline([value.point()?]),
            "segment" => ends().map(|[a, b]| Shape::segment(a, b))?,
            "capsule" => {
                let value = value.with_keys(&["a", "b", "radius"])?;
                Shape::capsule(
                    value.need("a")?.point()?,
                    value.need("b")?.point()?,
                    value.need("radius")?.number()?,
                )
            }
            "polyline" => Shape::polyline(value.points()?),
            "polygon" => Shape::polygon_with_holes(
                value.points()?,
                node.or_default("holes", |holes| holes.list(Node::points))?,
            ),
            "hull" => Shape::convex_hull(value.points()?),
            "regular" => Shape::regular_polygon(
                value
                    .with_keys(&["sides", "radius"])?
                    .need("sides")?
                    .whole()?,
                value.need("radius")?.number()?,
            ),
            "ellipse" => {
                let radii = value.pair("two radii", Node::number)?;
                Shape::ellipse(
                    radii,
                    node.optional("tolerance", Node::number)?
                        .unwrap_or(radii[0].max(radii[1]).abs() / 1000.0),
                )
            }
            "compound" => {
                let member = |member: Node| {
                    Ok((
                        self.read(
                            member
                                .with_keys(&["shape", "position", "angle", "rotation"])?
                                .need("shape")?,
                        )?,
                        pose(member)?,
                    ))
                };
                Shape::compound(
                    value
                        .list(member)?
                        .iter()
                        .map(|(shape, pose)| shape.at(*pose)),
                )
            }
            _ => Ok(self.grid(value)?.into()),
        })
    }

    fn grid(&mut self, node: Node) -> Result<TileGrid> {
        let size = node
            .with_keys(&["size", "cell_size", "palette", "cells"])?
            .need("size")?
            .pair("[columns, rows]", Node::whole)?;
        let mut grid = TileGrid::new(size, node.need("cell_size")?.point()?)
            .map_err(|error| node.error(error))?;
        let mut tiles = vec![Tile::EMPTY, Tile::FULL];
        for entry in node
            .get("palette")
            .map(Node::items)
            .transpose()?
            .into_iter()
            .flatten()
        {
            let shape = self.read(
                entry
                    .with_keys(&["shape", "one_way", "name", "class", "layer", "properties"])?
                    .need("shape")?,
            )?;
            let added = match entry.optional("one_way", facing)? {
                Some(side) => grid.add_one_way_tile(shape, side),
                None => grid.add_tile(shape),
            };
            let tile = added.map_err(|error| entry.error(error))?;
            self.tiles.extend(
                Some((tile, entry.label()?)).filter(|(_, label)| *label != Label::default()),
            );
            tiles.push(tile);
        }
        let cells = node.need("cells")?;
        for (place, number) in (0..).zip(cells.cells(self.budget.spend_cells(size)?)?) {
            let tile = tiles.get(number as usize).ok_or_else(|| {
                cells.error(format!(
                    "cell {place} is {number}, and the tiles go up to {}",
                    tiles.len() - 1
                ))
            })?;
            grid.set([place % size[0], place / size[0]], *tile)
                .map_err(|error| cells.error(error))?;
        }
        Ok(grid)
    }
}

pub(super) fn pose(node: Node) -> Result<Pose> {
    let position = node.or_default("position", Node::point)?;
    match (node.optional("angle", Node::number)?, node.get("rotation")) {
        (degrees, None) => Ok(Pose::from_degrees(position, degrees.unwrap_or(0.0))),
        (Some(_), Some(rotation)) => {
            Err(rotation.error("give \"angle\" or \"rotation\", not both"))
        }
        (None, Some(rotation)) => {
            let [cos, sin] = rotation.pair("[cos, sin]", Node::number)?;
            Some(Pose::from_cos_sin(position, cos, sin))
                .filter(|pose| pose.is_finite())
                .ok_or_else(|| rotation.error("[0, 0] has no direction"))
        }
    }
}

pub(super) fn facing(node: Node) -> Result<Facing> {
    let found = FACINGS.iter().find(|(name, _)| *name == node.as_text());
    found
        .map(|(_, facing)| *facing)
        .ok_or_else(|| node.error("expected the solid side: \"+x\", \"-x\", \"+y\" or \"-y\""))
}
