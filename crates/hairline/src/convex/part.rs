//! A convex part: a core of points, grown by a radius.

use alloc::boxed::Box;

use crate::math::tolerance::{F32_ERROR, MIN_F32_ERROR, SQUARE_DIAGONAL};
use crate::math::{
    Backend, Facing, LANES, Rect, Vec2, Vec64, backend, prefetch_lines, round_down, round_up,
    sqrt64,
};

/// Names a convex part of a shape, in results that say which parts met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId {
    /// For a cell, its y in the high half and its x in the low half.
    pub(crate) member: u32,
    /// For a cell, it has the bit `CELL` set as well.
    pub(crate) index: u32,
}

impl PartId {
    const CELL: u32 = 1 << 31;

    /// Set beside `CELL` for a square of full cells, whose side is in the low
    /// bits. No result names such a part.
    const BLOCK: u32 = 1 << 30;

    #[inline]
    pub(crate) fn of_cell([x, y]: [u32; 2], index: u32) -> Self {
        Self {
            member: y << 16 | x,
            index: index | Self::CELL,
        }
    }

    /// A square of full cells, from the `first` on.
    pub(crate) fn of_block(first: [u32; 2], side: u32) -> Self {
        let index = if side == 1 { 0 } else { Self::BLOCK | side };
        Self::of_cell(first, index)
    }

    #[inline]
    pub(crate) fn is_block(self) -> bool {
        self.index & Self::BLOCK != 0
    }

    /// The number of cells along a block's side, or 1 for any other part.
    pub(crate) fn block_side(self) -> u32 {
        if self.is_block() {
            self.index % Self::BLOCK
        } else {
            1
        }
    }

    /// The four blocks or cells that a block is made of.
    pub(crate) fn quarters(self) -> [Self; 4] {
        debug_assert!(self.is_block());
        let [x, y] = self.cell().unwrap_or_default();
        let half = self.block_side() / 2;
        [[x, y], [x + half, y], [x, y + half], [x + half, y + half]]
            .map(|first| Self::of_block(first, half))
    }

    /// The cell, if the part is one of a [`TileGrid`](crate::TileGrid).
    pub fn cell(self) -> Option<[u32; 2]> {
        (self.index >= Self::CELL).then_some([self.member & 0xffff, self.member >> 16])
    }

    /// Which of the shapes given to [`Shape::compound`](crate::Shape::compound)
    /// the part came from. It is 0 for any other shape.
    pub fn member(self) -> usize {
        if self.cell().is_some() {
            0
        } else {
            self.member as usize
        }
    }

    /// The part's place in [`Shape::parts`](crate::Shape::parts), or among
    /// those of its cell.
    pub fn index(self) -> usize {
        (self.index & !Self::CELL) as usize
    }

    /// The id as one number, to store or send.
    pub const fn to_bits(self) -> u64 {
        (self.member as u64) << 32 | self.index as u64
    }

    /// The id that gave this number.
    pub const fn from_bits(bits: u64) -> Self {
        Self {
            member: (bits >> 32) as u32,
            index: bits as u32,
        }
    }
}

/// Eight points and the eight edges that start at them, one to a vector lane.
/// Spare lanes repeat the last.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(super) struct EdgeBlock {
    pub x: [f32; LANES],
    pub y: [f32; LANES],
    /// The edge's outward unit normal.
    pub normal_x: [f32; LANES],
    pub normal_y: [f32; LANES],
    /// How far the edge is from the origin along its normal.
    pub offset: [f32; LANES],
    /// How far the edge's middle is from the origin along the edge.
    pub middle: [f32; LANES],
    pub half_length: [f32; LANES],
}

impl EdgeBlock {
    /// The block that starts at `points[first]`.
    fn new(points: &[Vec2], first: usize) -> Self {
        let mut block = Self {
            x: [0.0; LANES],
            y: [0.0; LANES],
            normal_x: [0.0; LANES],
            normal_y: [0.0; LANES],
            offset: [0.0; LANES],
            middle: [0.0; LANES],
            half_length: [0.0; LANES],
        };
        // A lone point gets edges of no length that run these four ways, so
        // that the kernels need no special case for it.
        let axes = [Vec64::X.perp(), -Vec64::X.perp(), -Vec64::X, Vec64::X];
        for lane in 0..LANES {
            let index = (first + lane).min(points.len() - 1);
            let start = Vec64::from(points[index]);
            let end = Vec64::from(points[(index + 1) % points.len()]);
            let along = (end - start).normalize_or(axes[lane % 4]);
            let normal = -along.perp();
            block.x[lane] = points[index].x;
            block.y[lane] = points[index].y;
            block.normal_x[lane] = normal.x as f32;
            block.normal_y[lane] = normal.y as f32;
            block.offset[lane] = normal.dot(start) as f32;
            block.middle[lane] = (along.dot(start + end) * 0.5) as f32;
            block.half_length[lane] = (along.dot(end - start) * 0.5) as f32;
        }
        block
    }

    /// The same for the four corners of a rectangle, without the square roots.
    #[inline(always)]
    fn of_rect(rect: Rect) -> Self {
        let min = rect.min();
        let max = rect.max();
        let center = rect.center();
        let half = rect.size() * 0.5;
        let lanes = |a: f32, b: f32, c: f32, d: f32| [a, b, c, d, d, d, d, d];
        Self {
            x: lanes(min.x, max.x, max.x, min.x),
            y: lanes(min.y, min.y, max.y, max.y),
            normal_x: lanes(0.0, 1.0, 0.0, -1.0),
            normal_y: lanes(-1.0, 0.0, 1.0, 0.0),
            offset: lanes(-min.y, max.x, max.y, -min.x),
            middle: lanes(center.x, center.y, -center.x, -center.y),
            half_length: lanes(half.x, half.y, half.x, half.y),
        }
    }

    /// The point in the lane that an index falls in.
    #[inline(always)]
    pub fn point(&self, index: usize) -> Vec2 {
        Vec2::new(self.x[index % LANES], self.y[index % LANES])
    }
}

/// A set of the shortcuts that a part allows. A pair can take those that both
/// parts allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct FastPaths(u8);

impl FastPaths {
    /// A single point at the origin, so rotation does not matter.
    pub const CIRCLE: Self = Self(1);
    /// An axis-aligned rectangle with no radius.
    pub const BOX: Self = Self(2);
    /// One block and no radius.
    pub const SMALL_POLYGON: Self = Self(4);

    fn of(points: &[Vec2], radius: f32) -> Self {
        let mut paths = 0;
        if points == [Vec2::ZERO] {
            paths |= Self::CIRCLE.0;
        }
        if radius == 0.0 && is_axis_aligned_box(points) {
            paths |= Self::BOX.0;
        }
        if radius == 0.0 && points.len() <= LANES {
            paths |= Self::SMALL_POLYGON.0;
        }
        Self(paths)
    }

    #[inline(always)]
    pub fn shared_by(self, a: &Convex, b: &Convex) -> bool {
        a.fast_paths.0 & b.fast_paths.0 & self.0 != 0
    }

    #[inline(always)]
    pub fn held_by(self, part: &Convex) -> bool {
        part.fast_paths.0 & self.0 != 0
    }
}

/// Whether distinct points are the four corners of the box around them.
fn is_axis_aligned_box(points: &[Vec2]) -> bool {
    if points.len() != 4 {
        return false;
    }
    let bounds = Rect::around(points.iter().copied());
    let xs = [bounds.min().x, bounds.max().x];
    let ys = [bounds.min().y, bounds.max().y];
    points
        .iter()
        .all(|point| xs.contains(&point.x) && ys.contains(&point.y))
}

/// A convex part, in its shape's coordinates.
///
/// Its *core* is a point, a segment or a strictly convex polygon that runs from
/// +x towards +y. The part is everything within `radius` of the core.
///
/// A part of up to eight points owns no heap memory. The fields are laid out so
/// that the separating axis test reads only three cache lines of it.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Convex {
    /// This part's share of the kernels' error bound.
    pub(super) f32_error: f32,
    radius: f32,
    /// The number of points.
    len: u32,
    fast_paths: FastPaths,
    /// Kept here because this is the cache line that every query reads anyway.
    pub backend: Backend,
    /// Set for a part of a one-way tile.
    solid_side: Option<Facing>,
    bounds: Rect,
    pub(super) first_block: EdgeBlock,
    pub(super) other_blocks: Box<[EdgeBlock]>,
    reach: f32,
}

impl Convex {
    /// `points` must be what [`convex_hull`](super::convex_hull()) would
    /// return: distinct, in order, and not empty.
    pub fn new(points: &[Vec2], radius: f32) -> Self {
        debug_assert!(!points.is_empty() && radius >= 0.0);
        // The bounds and the reach are rounded outwards, so that they hold the
        // whole part.
        let core = Rect::around(points.iter().copied());
        let rim = Vec64::new(radius.into(), radius.into());
        let min = Vec64::from(core.min()) - rim;
        let max = Vec64::from(core.max()) + rim;
        let bounds = Rect::from_min_max(
            Vec2::new(round_down(min.x), round_down(min.y)),
            Vec2::new(round_up(max.x), round_up(max.y)),
        );
        let mut farthest = 0.0f64;
        for &point in points {
            farthest = farthest.max(Vec64::from(point).length());
        }
        let reach = round_up(farthest + f64::from(radius));

        let other_starts = (LANES..points.len()).step_by(LANES);
        Self {
            f32_error: F32_ERROR * reach + MIN_F32_ERROR,
            radius,
            len: points.len() as u32,
            fast_paths: FastPaths::of(points, radius),
            backend: backend(),
            solid_side: None,
            bounds,
            first_block: EdgeBlock::new(points, 0),
            other_blocks: other_starts
                .map(|first| EdgeBlock::new(points, first))
                .collect(),
            reach,
        }
    }

    /// What [`new`](Self::new) makes of the corners of a rectangle with some
    /// area, only quicker.
    #[inline]
    pub fn from_rect(rect: Rect) -> Self {
        let farthest_x = rect.max().x.max(-rect.min().x);
        let farthest_y = rect.max().y.max(-rect.min().y);
        let reach = round_up(Vec64::new(farthest_x.into(), farthest_y.into()).length());
        Self::rect_with_reach(rect, reach)
    }

    /// A square around the origin to search with. Its reach is a little too
    /// long, which saves a square root.
    #[inline(always)]
    pub fn square(half_side: f32) -> Self {
        let rect = Rect::default().grown(half_side);
        Self::rect_with_reach(rect, SQUARE_DIAGONAL * half_side)
    }

    #[inline(always)]
    fn rect_with_reach(rect: Rect, reach: f32) -> Self {
        Self {
            f32_error: F32_ERROR * reach + MIN_F32_ERROR,
            radius: 0.0,
            len: 4,
            fast_paths: FastPaths(FastPaths::BOX.0 | FastPaths::SMALL_POLYGON.0),
            backend: backend(),
            solid_side: None,
            bounds: rect,
            first_block: EdgeBlock::of_rect(rect),
            other_blocks: Box::default(),
            reach,
        }
    }

    /// A bare point at the origin.
    #[inline]
    pub fn point_at_origin() -> Self {
        Self {
            len: 1,
            fast_paths: FastPaths(FastPaths::CIRCLE.0 | FastPaths::SMALL_POLYGON.0),
            ..Self::square(0.0)
        }
    }

    /// Asks for the cache lines that the separating axis test reads.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_lines::<3>(self);
    }

    /// Whether it is an axis-aligned rectangle with no radius.
    #[inline]
    pub fn is_box(&self) -> bool {
        FastPaths::BOX.held_by(self)
    }

    pub fn with_solid_side(self, solid_side: Option<Facing>) -> Self {
        Self { solid_side, ..self }
    }

    #[inline]
    pub fn solid_side(&self) -> Option<Facing> {
        self.solid_side
    }

    /// A lower bound on the part's width in any direction. A convex core is at
    /// least as wide as twice its area over its perimeter.
    pub fn thickness(&self) -> f32 {
        let first = Vec64::from(self.point(0));
        let mut twice_area = 0.0;
        let mut perimeter = 0.0;
        for index in 0..self.len() {
            let edge = self.edge(index);
            twice_area += (Vec64::from(self.point(index)) - first).cross(edge);
            perimeter += edge.length();
        }
        let core = if perimeter > 0.0 {
            twice_area / perimeter
        } else {
            0.0
        };
        core as f32 + 2.0 * self.radius
    }

    /// How deep the origin is in the part, or minus its distance from it, to
    /// within the part's error bound.
    pub fn depth_of_origin(&self) -> f32 {
        let mut least_offset = f32::INFINITY;
        let mut least_square = f64::INFINITY;
        for index in 0..self.len() {
            let block = self.block(index);
            let lane = index % LANES;
            let past_end = (block.middle[lane].abs() - block.half_length[lane]).max(0.0);
            let to_edge = Vec64::from(Vec2::new(block.offset[lane], past_end));
            least_offset = least_offset.min(block.offset[lane]);
            least_square = least_square.min(to_edge.dot(to_edge));
        }
        if self.len > 2 && least_offset > 0.0 {
            self.radius + least_offset
        } else {
            self.radius - sqrt64(least_square) as f32
        }
    }

    /// The number of points in the core.
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    #[inline]
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// The greatest distance of any point from the origin, radius included.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// The box around the part, radius included.
    #[inline]
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether it is a bare point or segment, with no interior.
    #[inline]
    pub fn is_thin(&self) -> bool {
        self.len <= 2 && self.radius == 0.0
    }

    /// The block that holds a point.
    #[inline(always)]
    pub(super) fn block(&self, index: usize) -> &EdgeBlock {
        if index < LANES {
            &self.first_block
        } else {
            &self.other_blocks[index / LANES - 1]
        }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> impl Iterator<Item = &EdgeBlock> {
        (0..self.len())
            .step_by(LANES)
            .map(|index| self.block(index))
    }

    #[inline]
    pub fn point(&self, index: usize) -> Vec2 {
        self.block(index).point(index)
    }

    /// The vector from a point to the next.
    #[inline]
    pub fn edge(&self, index: usize) -> Vec64 {
        Vec64::from(self.point(self.next(index))) - self.point(index).into()
    }

    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec2> + Clone + '_ {
        (0..self.len()).map(|index| self.point(index))
    }

    /// The index after `index`, round the outline.
    #[inline]
    pub fn next(&self, index: usize) -> usize {
        if index + 1 == self.len() {
            0
        } else {
            index + 1
        }
    }

    /// The index before `index`, round the outline.
    #[inline]
    pub fn previous(&self, index: usize) -> usize {
        index.checked_sub(1).unwrap_or(self.len() - 1)
    }

    /// A point has no edge, and a segment has two: there and back.
    #[inline]
    pub fn edge_count(&self) -> usize {
        if self.len == 1 { 0 } else { self.len() }
    }
}
