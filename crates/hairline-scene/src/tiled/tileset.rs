//! Tilesets, and where a tile's collision shapes go when it is drawn.

use std::collections::BTreeMap;

use super::element::Element;
use super::object::Object;
use super::orientation::isometric;
use super::properties::Description;
use crate::error::{Error, Result};
use crate::json::Node;
use crate::level::Affine;
use crate::limits::Budget;

/// A tile's number, with four flags in its top bits.
#[derive(Clone, Copy)]
pub(super) struct Gid(pub u32);

impl Gid {
    const FLIPS_X: u32 = 1 << 31;
    const FLIPS_Y: u32 = 1 << 30;
    /// On a hexagonal map, this turns by 60° instead.
    const FLIPS_DIAGONALLY: u32 = 1 << 29;
    /// This counts only on a hexagonal map.
    const TURNS_120: u32 = 1 << 28;

    pub fn number(self) -> u32 {
        self.0 & (Self::TURNS_120 - 1)
    }

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}

#[derive(Default)]
pub(super) struct Tile {
    pub description: Description,
    /// In a collection of images, each has its own.
    size: Option<[f64; 2]>,
    has_own_image: bool,
    pub shapes: Vec<Object>,
    /// The properties of the layer that its shapes are in.
    pub shape_layer: Description,
    /// Why the template of one of its shapes could not be read.
    pub missing: Option<Error>,
}

#[derive(Default)]
pub(super) struct Tileset {
    pub description: Description,
    pub tiles: BTreeMap<u32, Tile>,
    /// Why its file could not be read.
    pub missing: Option<Error>,
    tile_size: [f64; 2],
    offset: [f64; 2],
    /// The size of the grid that collision shapes are drawn on, if that is
    /// isometric.
    isometric_grid: Option<[f64; 2]>,
    /// Which point of a tile object is at its position, as shares of its size.
    pub alignment: Option<[f64; 2]>,
    pub is_drawn_at_grid_size: bool,
    keeps_aspect: bool,
}

/// The box that a tile's image is drawn in.
pub(super) struct Target {
    pub bottom_left: [f64; 2],
    pub size: [f64; 2],
    pub is_hexagonal: bool,
}

impl Tileset {
    pub fn read(element: Element, budget: &mut Budget) -> Result<Self> {
        let tile_size = [
            element.need::<u32>("tilewidth")?,
            element.need("tileheight")?,
        ];
        let mut tileset = Self {
            description: Description::read(element, budget)?,
            tiles: tiles(element, budget)?,
            tile_size: tile_size.map(|side| f64::from(side.max(1))),
            alignment: element
                .text("objectalignment")
                .and_then(|name| alignment(&name)),
            is_drawn_at_grid_size: element.is("tilerendersize", "grid"),
            keeps_aspect: element.is("fillmode", "preserve-aspect-fit"),
            ..Self::default()
        };
        if let Some(offset) = element.child("tileoffset") {
            tileset.offset = offset.pair(["x", "y"])?;
        }
        if let Some(grid) = element.child("grid")
            && grid.is("orientation", "isometric")
        {
            tileset.isometric_grid = size_of(grid, ["width", "height"])?;
        }
        Ok(tileset)
    }

    /// Stands in for a tileset whose file could not be read.
    pub fn missing(name: String, error: Error) -> Self {
        let mut tileset = Self {
            missing: Some(error),
            tile_size: [1.0; 2],
            ..Self::default()
        };
        tileset.description.label.name = name;
        tileset
    }

    pub fn tile(&self, gid: Gid) -> Option<&Tile> {
        self.tiles.get(&gid.number())
    }

    pub fn size(&self, gid: Gid) -> [f64; 2] {
        self.tile(gid)
            .and_then(|tile| tile.size)
            .unwrap_or(self.tile_size)
    }

    /// The number of a tile whose shapes cannot be placed for sure. Tiled opens
    /// an image to find a size that the file does not give.
    pub fn unsized_tile(&self) -> Option<u32> {
        for (&number, tile) in &self.tiles {
            if tile.has_own_image && tile.size.is_none() && !tile.shapes.is_empty() {
                return Some(number);
            }
        }
        None
    }

    /// Takes a tile's own pixels to where they are drawn.
    pub fn drawing(&self, gid: Gid, target: Target) -> Affine {
        let own = self.size(gid);
        let mut scale = [0, 1].map(|i| target.size[i] / own[i]);
        if self.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }

        // Flips and turns are about the middle.
        let centered = Affine::IDENTITY.moved(own.map(|side| -side / 2.0));
        let mut transform = centered.then(Affine::scale(scale));
        let [mut width, mut height] = target.size;
        if gid.has(Gid::FLIPS_DIAGONALLY) && !target.is_hexagonal {
            transform = transform.then(Affine::from_axes([0.0, 1.0], [1.0, 0.0]));
            std::mem::swap(&mut width, &mut height);
        }
        transform = transform.then(Affine::mirror([
            gid.has(Gid::FLIPS_X),
            gid.has(Gid::FLIPS_Y),
        ]));
        if target.is_hexagonal {
            let sixths =
                u8::from(gid.has(Gid::FLIPS_DIAGONALLY)) + 2 * u8::from(gid.has(Gid::TURNS_120));
            transform = transform.then(Affine::turn(60.0 * f64::from(sixths)));
        }

        let [left, bottom] = target.bottom_left;
        transform.moved([
            left + width / 2.0 + self.offset[0] * scale[0],
            bottom - height / 2.0 + self.offset[1] * scale[1],
        ])
    }

    /// Takes the figure of one of a tile's shapes to the tile's own pixels.
    pub fn placing(&self, gid: Gid, shape: &Object) -> Affine {
        let turn = Affine::turn(shape.degrees());
        let Some(grid) = self.isometric_grid else {
            return turn.moved(shape.position);
        };
        // The grid's one diamond stands at the bottom of the image.
        let top_corner = [grid[0] / 2.0, self.size(gid)[1] - grid[1]];
        let projection = isometric(grid);
        projection
            .then(turn)
            .moved(projection.apply(shape.position))
            .moved(top_corner)
    }
}

fn tiles(tileset: Element, budget: &mut Budget) -> Result<BTreeMap<u32, Tile>> {
    let mut tiles = BTreeMap::new();
    match tileset.child("tiles") {
        // Before Tiled 1.2, JSON kept tiles in an object, and their properties
        // in another.
        Some(Element::Json(by_number)) if by_number.is_object() => {
            for (number, tile) in numbered(by_number)? {
                tiles.insert(number, Tile::read(tile, budget)?);
            }
        }
        _ => {
            for tile in tileset.children(&["tile"], "tiles")? {
                tiles.insert(tile.need("id")?, Tile::read(tile, budget)?);
            }
        }
    }
    if let Some(Element::Json(by_number)) = tileset.child("tileproperties") {
        for (number, properties) in numbered(by_number)? {
            let tile: &mut Tile = tiles.entry(number).or_default();
            tile.description.add_properties(properties, budget)?;
        }
    }
    Ok(tiles)
}

/// The values of a JSON object whose keys are the numbers of tiles.
fn numbered(object: Node) -> Result<Vec<(u32, Element)>> {
    let mut values = Vec::new();
    for (key, value) in object.entries()? {
        let Ok(number) = key.parse() else {
            return Err(value.error(format!("{key:?} is not the number of a tile")));
        };
        values.push((number, Element::Json(value)));
    }
    Ok(values)
}

impl Tile {
    fn read(element: Element, budget: &mut Budget) -> Result<Self> {
        let image_size = match (element, element.child("image")) {
            (Element::Json(_), _) => size_of(element, ["imagewidth", "imageheight"])?,
            (Element::Xml(_), Some(image)) => size_of(image, ["width", "height"])?,
            (Element::Xml(_), None) => None,
        };
        let mut shapes = Vec::new();
        let mut shape_layer = Description::default();
        if let Some(group) = element.child("objectgroup") {
            if let Some(properties) = group.child("properties") {
                shape_layer.add_properties(properties, budget)?;
            }
            for shape in group.children(&["object"], "objects")? {
                shapes.push(Object::read(shape, budget)?);
            }
        }
        Ok(Self {
            description: Description::of_object(element, budget)?,
            // A tile can be a part of its image.
            size: size_of(element, ["width", "height"])?.or(image_size),
            has_own_image: element.child("image").is_some(),
            shapes,
            shape_layer,
            missing: None,
        })
    }
}

/// A width and a height, if it has both.
fn size_of(element: Element, keys: [&str; 2]) -> Result<Option<[f64; 2]>> {
    let size = element.pair(keys)?;
    Ok((size[0] > 0.0 && size[1] > 0.0).then_some(size))
}

fn alignment(name: &str) -> Option<[f64; 2]> {
    Some(match name {
        "topleft" => [0.0, 0.0],
        "top" => [0.5, 0.0],
        "topright" => [1.0, 0.0],
        "left" => [0.0, 0.5],
        "center" => [0.5, 0.5],
        "right" => [1.0, 0.5],
        "bottomleft" => [0.0, 1.0],
        "bottom" => [0.5, 1.0],
        "bottomright" => [1.0, 1.0],
        _ => return None,
    })
}
