//! What a shape is made of: one convex part, a union of parts under a BVH, or a
//! grid of other shapes. These types hold each other, so they are defined
//! together.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::bounding_circles::BoundingCircles;
use super::inner_circles::InnerCircles;
use super::outline::{Decomposed, Outline};
use crate::convex::Convex;
use crate::index::Bvh;
use crate::math::{CachedHash, Facing, Rect, Vec2, prefetch_lines};

/// A validated, immutable shape in its own coordinates. Clones share the data.
///
/// ```
/// use hairline::Shape;
///
/// let corners = [[0.0, 0.0], [40.0, 10.0], [0.0, 20.0], [10.0, 10.0]];
/// let ship = Shape::polygon(corners)?;
/// let shot = Shape::circle(1.0)?;
/// assert!(ship.at([0.0, 0.0]).overlaps(shot.at([20.0, 10.0])));
/// // This one is in the notch at the ship's tail.
/// assert!(!ship.at([0.0, 0.0]).overlaps(shot.at([4.0, 10.0])));
/// # Ok::<(), hairline::ShapeError>(())
/// ```
///
/// [`at`](Self::at) places it, ready for queries.
#[derive(Clone)]
pub struct Shape(pub(crate) Arc<Geometry>);

/// A shape as the queries see it.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Geometry {
    pub form: Form,
    pub circles: BoundingCircles,
    pub(super) outlines: Box<[Outline]>,
    /// A lower bound on the width of every part.
    pub thickness: f32,
    pub(super) hash: CachedHash,
}

#[derive(Clone, Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a convex part is the hot case, and is not worth a second pointer"
)]
pub(crate) enum Form {
    Convex(Convex),
    Union(Union),
    Grid(TileGrid),
}

/// The convex parts of a concave shape, a polyline or a compound.
#[derive(Clone, Debug)]
pub(crate) struct Union {
    pub(super) parts: Box<[Convex]>,
    /// For each part, the member of a compound that it came from.
    pub(super) members: Box<[u32]>,
    /// The parts' boxes, with their indices as ids.
    pub(super) bvh: Bvh,
    pub inner_circles: InnerCircles,
    bounds: Rect,
    reach: f32,
}

/// What is in a cell: nothing, a full square, or a shape from the grid's
/// palette. The last is a number, and means whatever has that number in the
/// grid that it is given to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile(pub(super) u16);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// The whole cell.
    pub const FULL: Self = Self(1);

    /// The number of the first tile in a palette.
    pub(super) const FIRST_IN_PALETTE: u16 = 2;

    /// The tile as a number: 0 if it is empty, 1 if it is full, and from 2 up
    /// in the order of the palette.
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The tile with this [number](Self::to_bits). A grid refuses one that is
    /// not in its palette.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// Its place in a palette, unless it is empty or full.
    #[inline]
    pub(super) fn palette_index(self) -> Option<usize> {
        self.0.checked_sub(Self::FIRST_IN_PALETTE).map(usize::from)
    }
}

/// A shape of the palette, with its parts ready to be moved to a cell.
#[derive(Clone, Debug)]
pub(super) struct PaletteEntry {
    pub shape: Shape,
    pub one_way: Option<Facing>,
    pub parts: Vec<TilePart>,
}

#[derive(Clone, Debug)]
pub(super) struct TilePart {
    pub convex: Convex,
    /// The T-junctions on its slanted edges: each corner of another part that
    /// lies within one, with the index of that edge.
    pub junctions: Vec<(usize, Vec2)>,
}

/// The cells along a side of a chunk.
pub(super) const CHUNK: u32 = 32;

/// A square of cells.
#[derive(Clone)]
pub(super) struct Chunk {
    /// Row by row.
    pub tiles: [Tile; (CHUNK * CHUNK) as usize],
    /// For each row, a bit for each cell that is not empty.
    pub filled: [u32; CHUNK as usize],
    /// The same for those that are [full](Tile::FULL).
    pub full: [u32; CHUNK as usize],
    pub hash: CachedHash,
}

/// A row of chunks.
#[derive(Clone)]
pub(super) struct ChunkRow {
    /// One that was never written is `None`.
    pub chunks: Vec<Option<Arc<Chunk>>>,
    pub hash: CachedHash,
}

/// A level of tiles as one shape, with no seams.
///
/// ```
/// use hairline::{Body, Shape, Tile, TileGrid, World};
///
/// let mut grid = TileGrid::new([100, 20], [16.0, 16.0])?;
/// let slope = Shape::polygon([[0.0, 16.0], [16.0, 0.0], [16.0, 16.0]])?;
/// let slope = grid.add_tile(slope)?;
/// for x in 0..100 {
///     grid.set([x, 19], Tile::FULL)?;
/// }
/// grid.set([7, 18], slope)?;
///
/// let mut world = World::new();
/// let level = world.insert(Body::fixed(grid.into()))?;
/// world.set_tile(level, [3, 19], Tile::EMPTY)?; // dig a hole
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Cell `[x, y]` reaches from `[x, y]` times the cell size to `[x + 1, y + 1]`
/// times it. A cell takes a little over two bytes, and queries cost the same on
/// a grid of any size. Results name the cell that was met: see
/// [`PartId::cell`](crate::PartId::cell).
#[derive(Clone)]
pub struct TileGrid {
    pub(super) size: [u32; 2],
    pub(super) cell_size: Vec2,
    pub(super) rows: Vec<Arc<ChunkRow>>,
    pub(super) palette: Arc<Vec<PaletteEntry>>,
    /// Holds a cell and every shape of the palette, measured from the cell's
    /// low corner.
    pub(super) footprint: Rect,
}

impl Shape {
    pub(super) fn from_outlines(outlines: Vec<Decomposed>) -> Self {
        Self(Arc::new(Geometry::new(outlines)))
    }
}

impl From<TileGrid> for Shape {
    fn from(grid: TileGrid) -> Self {
        let mut thickness = 0.5 * grid.cell_size.x.min(grid.cell_size.y);
        for entry in grid.palette.iter() {
            thickness = thickness.min(entry.shape.0.thickness);
        }
        let geometry = Geometry::without_outlines(Form::Grid(grid), thickness);
        Self(Arc::new(geometry))
    }
}

impl Union {
    fn new(parts: Vec<Convex>, outlines: &[Decomposed]) -> Self {
        let mut members = Vec::with_capacity(parts.len());
        for Decomposed { outline, cores } in outlines {
            members.resize(members.len() + cores.len(), outline.member as u32);
        }
        let mut boxes = Vec::with_capacity(parts.len());
        let mut bounds = Rect::EMPTY;
        let mut reach = 0.0f32;
        for (index, part) in (0..).zip(&parts) {
            boxes.push((part.bounds(), index));
            bounds = bounds.union(part.bounds());
            reach = reach.max(part.reach());
        }
        Self {
            parts: parts.into(),
            members: members.into(),
            bvh: Bvh::new(boxes),
            inner_circles: InnerCircles::new(outlines),
            bounds,
            reach,
        }
    }
}

impl Geometry {
    fn new(outlines: Vec<Decomposed>) -> Self {
        let count = outlines.iter().map(|outline| outline.cores.len()).sum();
        debug_assert!(count > 0);
        let mut parts = Vec::with_capacity(count);
        let mut thickness = f32::INFINITY;
        for Decomposed { outline, cores } in &outlines {
            for core in cores {
                let part = Convex::new(core, outline.radius);
                thickness = thickness.min(part.thickness());
                parts.push(part);
            }
        }
        let circles = BoundingCircles::of(&parts);
        let form = if count == 1 {
            Form::Convex(parts.remove(0))
        } else {
            Form::Union(Union::new(parts, &outlines))
        };
        Self {
            form,
            circles,
            outlines: outlines.into_iter().map(|each| each.outline).collect(),
            thickness,
            hash: CachedHash::default(),
        }
    }

    #[inline(always)]
    fn without_outlines(form: Form, thickness: f32) -> Self {
        Self {
            form,
            circles: BoundingCircles::UNKNOWN,
            outlines: Box::default(),
            thickness,
            hash: CachedHash::default(),
        }
    }

    /// A convex shape on the stack, for one query. `points` are as
    /// [`Convex::new`] wants them.
    pub fn temporary(points: &[Vec2]) -> Self {
        Self::without_outlines(Form::Convex(Convex::new(points, 0.0)), 0.0)
    }

    /// A square around the origin, on the stack.
    #[inline(always)]
    pub fn square(half_side: f32) -> Self {
        let square = Convex::square(half_side);
        Self::without_outlines(Form::Convex(square), 0.0)
    }

    /// A point at the origin, on the stack.
    #[inline]
    pub fn point() -> Self {
        Self::without_outlines(Form::Convex(Convex::point_at_origin()), 0.0)
    }

    /// Asks for the cache lines that the box of a convex shape is made from.
    /// Finding out what form it has would wait for the first of them.
    #[inline(always)]
    pub fn prefetch_points(&self) {
        prefetch_lines::<2>(self);
    }

    /// Asks for the cache lines of a convex shape, all but its points past the
    /// first block. A `Convex` is aligned to a line.
    #[inline(always)]
    pub fn prefetch_convex(&self) {
        prefetch_lines::<{ size_of::<Convex>() / align_of::<Convex>() }>(self);
    }

    #[inline]
    pub fn as_union(&self) -> Option<&Union> {
        match &self.form {
            Form::Union(union) => Some(union),
            _ => None,
        }
    }

    pub fn as_grid(&self) -> Option<&TileGrid> {
        match &self.form {
            Form::Grid(grid) => Some(grid),
            _ => None,
        }
    }

    pub fn outlines(&self) -> &[Outline] {
        &self.outlines
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        match &self.form {
            Form::Convex(convex) => convex.bounds(),
            Form::Union(union) => union.bounds,
            Form::Grid(grid) => grid.bounds(),
        }
    }

    /// The greatest distance of any point from the origin.
    #[inline]
    pub fn reach(&self) -> f32 {
        match &self.form {
            Form::Convex(convex) => convex.reach(),
            Form::Union(union) => union.reach,
            Form::Grid(grid) => grid.reach(),
        }
    }
}
