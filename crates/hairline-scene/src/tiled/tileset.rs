//! Tilesets, and where a tile's collision shapes go when it is drawn.

use std::collections::BTreeMap;

use super::element::Element;
use super::object::{Object, isometric};
use crate::error::Result;
use crate::level::{Affine, Figure, Source, Traits};
use crate::scene::Label;

/// The top four bits of a tile id are flags.
pub(super) const NUMBER: u32 = 0x0fff_ffff;
const FLIPS_X: u32 = 1 << 31;
const FLIPS_Y: u32 = 1 << 30;
const FLIPS_DIAGONALLY: u32 = 1 << 29;

#[derive(Default)]
struct TileData {
    label: Label,
    /// Set in a collection of images.
    size: Option<[f64; 2]>,
    shapes: Vec<Object>,
}

pub(super) struct Tileset {
    tile_size: [f64; 2],
    offset: [f64; 2],
    /// The size of the grid that collision shapes are drawn on, if that is isometric.
    isometric_grid: Option<[f64; 2]>,
    /// Which point of a tile object is at its position, as shares of its size.
    pub alignment: Option<[f64; 2]>,
    pub is_drawn_at_grid_size: bool,
    keeps_aspect: bool,
    tiles: BTreeMap<u32, TileData>,
}

impl Tileset {
    pub fn read(element: Element) -> Result<Self> {
        let mut tiles = BTreeMap::new();
        // Before Tiled 1.2, JSON kept tiles in an object, by number.
        let old = if let Element::Json(node) = element {
            node.get("tiles").filter(|tiles| tiles.is_object())
        } else {
            None
        };
        let listed: Vec<(u32, Element)> = match old {
            Some(old) => old
                .entries()?
                .filter_map(|(id, tile)| Some((id.parse().ok()?, Element::Json(tile))))
                .collect(),
            None => element
                .children(&["tile"], "tiles")?
                .into_iter()
                .map(|tile| Ok((tile.need("id")?, tile)))
                .collect::<Result<_>>()?,
        };
        for (id, tile) in listed {
            let image = if let Element::Xml(_) = tile {
                tile.child("image")
                    .map(|image| image.pair(["width", "height"]))
            } else {
                Some(tile.pair(["imagewidth", "imageheight"]))
            };
            let size = [tile.pair(["width", "height"])?]
                .into_iter()
                .chain(image.transpose()?)
                .find(|size| size[0] > 0.0 && size[1] > 0.0);
            let shapes = tile.child("objectgroup").map_or(Ok(Vec::new()), |group| {
                group.children(&["object"], "objects")
            })?;
            tiles.insert(
                id,
                TileData {
                    label: tile.label()?,
                    size,
                    shapes: shapes
                        .into_iter()
                        .map(Object::read)
                        .collect::<Result<_>>()?,
                },
            );
        }
        let alignment = element
            .text("objectalignment")
            .filter(|name| name != "unspecified")
            .map(|name| {
                let share = |low: &str, high: &str| {
                    if name.contains(low) {
                        0.0
                    } else if name.contains(high) {
                        1.0
                    } else {
                        0.5
                    }
                };
                [share("left", "right"), share("top", "bottom")]
            });
        let grid = element
            .child("grid")
            .filter(|grid| grid.text("orientation").as_deref() == Some("isometric"));
        Ok(Self {
            tile_size: [
                element.need::<u32>("tilewidth")?,
                element.need("tileheight")?,
            ]
            .map(|side| f64::from(side.max(1))),
            offset: element
                .child("tileoffset")
                .map_or(Ok([0.0; 2]), |offset| offset.pair(["x", "y"]))?,
            isometric_grid: grid
                .map(|grid| grid.pair(["width", "height"]))
                .transpose()?
                .filter(|size| size[1] > 0.0),
            alignment,
            is_drawn_at_grid_size: element.text("tilerendersize").as_deref() == Some("grid"),
            keeps_aspect: element.text("fillmode").as_deref() == Some("preserve-aspect-fit"),
            tiles,
        })
    }

    /// `code` is a tile's number within the set, with its flags.
    pub fn label(&self, code: u32) -> Label {
        self.tiles
            .get(&(code & NUMBER))
            .map(|tile| tile.label.clone())
            .unwrap_or_default()
    }

    pub fn size(&self, code: u32) -> [f64; 2] {
        self.tiles
            .get(&(code & NUMBER))
            .and_then(|tile| tile.size)
            .unwrap_or(self.tile_size)
    }

    /// Takes a tile's own pixels to where they are drawn, in a box of `size` with its bottom left at `corner`.
    pub fn drawing(&self, code: u32, corner: [f64; 2], size: [f64; 2]) -> Affine {
        let own = self.size(code);
        let mut scale = [size[0] / own[0], size[1] / own[1]];
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let (mut map, mut drawn) = (
            Affine::IDENTITY
                .moved(own.map(|side| -side / 2.0))
                .then(Affine::scale(scale)),
            size,
        );
        if code & FLIPS_DIAGONALLY != 0 {
            (map, drawn) = (
                map.then(Affine([0.0, 1.0], [1.0, 0.0], [0.0; 2])),
                [size[1], size[0]],
            );
        }
        let mirror =
            Affine::scale([FLIPS_X, FLIPS_Y].map(|flag| if code & flag != 0 { -1.0 } else { 1.0 }));
        map.then(mirror).moved([
            corner[0] + drawn[0] / 2.0 + self.offset[0] * scale[0],
            corner[1] - drawn[1] / 2.0 + self.offset[1] * scale[1],
        ])
    }

    /// The tile's collision shapes under a [`drawing`](Self::drawing).
    pub fn shapes(&self, code: u32, drawing: Affine, traits: &Traits) -> Vec<Source> {
        let projection = self.isometric_grid.map_or(Affine::IDENTITY, isometric);
        let origin = self.isometric_grid.map_or([0.0; 2], |grid| {
            [grid[0] / 2.0, self.size(code)[1] - grid[1]]
        });
        let source = |shape: &Object| Source {
            traits: Traits {
                is_tile_shape: true,
                ..traits.with(&shape.label)
            },
            figure: shape.figure(),
            map: projection
                .then(Affine::turn(shape.degrees.unwrap_or(0.0)))
                .moved(projection.apply(shape.position))
                .moved(origin)
                .then(drawing),
        };
        let shapes = self
            .tiles
            .get(&(code & NUMBER))
            .into_iter()
            .flat_map(|tile| &tile.shapes)
            .map(source);
        shapes
            .filter(|source| !matches!(source.figure, Figure::Marker))
            .collect()
    }
}
