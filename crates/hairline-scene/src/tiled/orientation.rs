//! Where a map of each orientation draws its cells and its objects.

use super::element::Element;
use crate::error::Result;
use crate::level::{Affine, Lattice, Stagger};

/// A larger tile or skew could take a cell's position past an i64.
const MAX_STEP: i64 = 1 << 24;

#[derive(Clone, Copy)]
pub(super) struct Orientation {
    pub tile_size: [f64; 2],
    pub lattice: Lattice,
    /// Where the map's point (0, 0) is drawn.
    pub origin: [f64; 2],
    /// Takes an object's coordinates to the screen.
    pub projection: Affine,
    /// The point of a tile object that is at its position, as shares of its
    /// size, unless its tileset says otherwise.
    pub alignment: [f64; 2],
    /// Whether the flags of a tile turn it by sixths.
    pub is_hexagonal: bool,
}

impl Orientation {
    pub fn read(map: Element) -> Result<Self> {
        let tile_size = [map.need::<u32>("tilewidth")?, map.need("tileheight")?].map(f64::from);
        if tile_size.contains(&0.0) {
            return Err(map.error("the tiles have no size"));
        }
        let mut orientation = Self {
            tile_size,
            lattice: Lattice::Orthogonal(tile_size),
            origin: [0.0; 2],
            projection: Affine::IDENTITY,
            alignment: [0.0, 1.0],
            is_hexagonal: false,
        };
        match map.text("orientation").as_deref() {
            Some("orthogonal") | None => {}
            Some("isometric") => {
                orientation.lattice = Lattice::Isometric(tile_size);
                orientation.projection = isometric(tile_size);
                orientation.alignment = [0.5, 1.0];
                // The map's left corner is drawn at x = 0.
                let rows = map.number("height")?.unwrap_or(0.0);
                orientation.origin = [rows * tile_size[0] / 2.0, 0.0];
            }
            Some("staggered") => orientation.lattice = staggered(map, tile_size, 0.0)?,
            Some("hexagonal") => {
                let side = map.whole::<u32>("hexsidelength")?.unwrap_or(0);
                orientation.lattice = staggered(map, tile_size, side.into())?;
                orientation.is_hexagonal = true;
            }
            Some("oblique") => {
                let [column, row] = oblique_steps(map, tile_size)?;
                orientation.lattice = Lattice::Oblique([column, row]);
                orientation.projection = Affine::from_axes(
                    column.map(|pixels| pixels as f64 / tile_size[0]),
                    row.map(|pixels| pixels as f64 / tile_size[1]),
                );
            }
            Some(other) => {
                return Err(map.error(format!("the orientation {other:?} is not one of Tiled's")));
            }
        }
        Ok(orientation)
    }
}

/// Takes an isometric object's coordinates, which use the tile's height on both
/// axes, to the screen.
pub(super) fn isometric([width, height]: [f64; 2]) -> Affine {
    let lean = width / height / 2.0;
    Affine::from_axes([lean, 0.5], [-lean, 0.5])
}

fn staggered(map: Element, tile_size: [f64; 2], side: f64) -> Result<Lattice> {
    let axis = if map.is("staggeraxis", "x") { 0 } else { 1 };
    let mut room = tile_size;
    room[axis] -= side;
    // Tiled works in whole pixels, so a cell can be one less than a tile.
    let slant = room.map(|pixels| (pixels / 2.0).floor());
    if room[axis] < 0.0 {
        return Err(map.error("the side of a hexagon is longer than the tile"));
    } else if slant[1 - axis] == 0.0 || slant[axis] + side == 0.0 {
        return Err(map.error("the tiles are too small to be staggered"));
    }
    Ok(Lattice::Staggered(Stagger {
        axis,
        is_even: map.is("staggerindex", "even"),
        slant,
        side,
    }))
}

/// The steps to the next column and to the next row.
fn oblique_steps(map: Element, tile_size: [f64; 2]) -> Result<[[i64; 2]; 2]> {
    let [width, height] = tile_size.map(|side| side as i64);
    let skew_x = i64::from(map.whole::<i32>("skewx")?.unwrap_or(0));
    let skew_y = i64::from(map.whole::<i32>("skewy")?.unwrap_or(0));
    if [width, height, skew_x, skew_y]
        .iter()
        .any(|step| step.abs() > MAX_STEP)
    {
        return Err(map.error(format!(
            "a tile's size or skew is past the limit of {MAX_STEP}"
        )));
    } else if width * height == skew_x * skew_y {
        return Err(map.error("the skew leaves the cells no area"));
    }
    Ok([[width, skew_y], [skew_x, height]])
}
