//! The one convex kind: a core of points, grown by a radius.

use alloc::boxed::Box;

use crate::math::tolerance::{F32_ERROR, MIN_F32_ERROR};
use crate::math::{Backend, Facing, Rect, Vec2, Vec64, backend, prefetch, round_down, round_up};

/// Names a convex part of a shape, in results that say which parts met.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PartId {
    pub(crate) member: u32,
    pub(crate) index: u32,
}

impl PartId {
    const CELL: u32 = 1 << 31;

    #[inline]
    pub(crate) fn of_cell([x, y]: [u32; 2], index: u32) -> Self {
        Self {
            member: y << 16 | x,
            index: index | Self::CELL,
        }
    }

    /// The cell, if the part is one of a [`TileGrid`](crate::TileGrid).
    pub fn cell(self) -> Option<[u32; 2]> {
        (self.index >= Self::CELL).then_some([self.member & 0xffff, self.member >> 16])
    }

    /// Which of the shapes given to [`Shape::compound`](crate::Shape::compound) the part came from.
    /// It is 0 for any other shape.
    pub fn member(self) -> usize {
        if self.cell().is_some() {
            0
        } else {
            self.member as usize
        }
    }

    /// The part's place in [`Shape::parts`](crate::Shape::parts), or among those of its cell.
    pub fn index(self) -> usize {
        (self.index & !Self::CELL) as usize
    }
}

/// Eight points and the eight edges that start at them, one to a lane. Spare lanes repeat the last.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(super) struct Block {
    pub x: [f32; 8],
    pub y: [f32; 8],
    /// The edge's outward unit normal.
    pub nx: [f32; 8],
    pub ny: [f32; 8],
    /// How far the edge is from the origin along its normal.
    pub offset: [f32; 8],
    /// How far the edge's middle is from the origin along the edge.
    pub middle: [f32; 8],
    pub half_length: [f32; 8],
}

/// The shortcuts that a part allows. A pair can take those that both parts allow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Traits(u8);

impl Traits {
    /// A single point at the origin, so rotation does not matter.
    pub const DISC: Self = Self(1);
    /// An axis-aligned rectangle with no radius.
    pub const BOX: Self = Self(2);
    /// One block and no radius.
    pub const SMALL_POLYGON: Self = Self(4);

    #[inline(always)]
    pub fn shared_by(self, a: &Convex, b: &Convex) -> bool {
        a.traits.0 & b.traits.0 & self.0 != 0
    }

    #[inline(always)]
    pub fn held_by(self, part: &Convex) -> bool {
        part.traits.0 & self.0 != 0
    }

    fn when(self, condition: bool) -> u8 {
        if condition { self.0 } else { 0 }
    }
}

/// A point, a segment or a strictly convex polygon that runs from +x towards +y, plus a radius.
/// A part of up to eight points owns no heap memory, and its separation reads three cache lines.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Convex {
    /// This part's share of the kernels' error bound.
    pub(super) f32_error: f32,
    radius: f32,
    len: u32,
    traits: Traits,
    /// Kept here because this is the cache line that every query reads anyway.
    pub(super) backend: Backend,
    /// Set for a part of a one-way tile.
    solid_side: Option<Facing>,
    bounds: Rect,
    pub(super) head: Block,
    pub(super) tail: Box<[Block]>,
    reach: f32,
}

impl Convex {
    /// `points` must be what [`hull`](super::hull) would return: distinct, in order, and not empty.
    pub fn new(points: &[Vec2], radius: f32) -> Self {
        let core = Rect::around(points.iter().copied());
        let low = |value: f32| round_down(f64::from(value) - f64::from(radius));
        let high = |value: f32| round_up(f64::from(value) + f64::from(radius));
        let farthest = points
            .iter()
            .map(|&point| Vec64::from(point).length())
            .fold(0.0, f64::max);
        let reach = round_up(farthest + f64::from(radius));

        let is_corner = |point: &Vec2| {
            (point.x == core.min().x || point.x == core.max().x)
                && (point.y == core.min().y || point.y == core.max().y)
        };
        let traits = Traits::DISC.when(points == [Vec2::ZERO])
            | Traits::BOX.when(radius == 0.0 && points.len() == 4 && points.iter().all(is_corner))
            | Traits::SMALL_POLYGON.when(radius == 0.0 && points.len() <= 8);
        Self {
            f32_error: F32_ERROR * reach + MIN_F32_ERROR,
            radius,
            len: points.len() as u32,
            traits: Traits(traits),
            backend: backend(),
            solid_side: None,
            bounds: Rect::between(
                Vec2::new(low(core.min().x), low(core.min().y)),
                Vec2::new(high(core.max().x), high(core.max().y)),
            ),
            head: Block::new(points, 0),
            tail: (8..points.len())
                .step_by(8)
                .map(|first| Block::new(points, first))
                .collect(),
            reach,
        }
    }

    /// What [`new`](Self::new) makes of the corners of a rectangle with some area, only quicker.
    #[inline]
    pub fn upright(rect: Rect) -> Self {
        let (Vec2 { x: x0, y: y0 }, Vec2 { x: x1, y: y1 }) = (rect.min(), rect.max());
        let (middle, half) = (rect.center(), rect.size() * 0.5);
        let reach = round_up(Vec64::new(x1.max(-x0).into(), y1.max(-y0).into()).length());
        let lanes = |a: f32, b: f32, c: f32, d: f32| [a, b, c, d, d, d, d, d];
        Self {
            f32_error: F32_ERROR * reach + MIN_F32_ERROR,
            radius: 0.0,
            len: 4,
            traits: Traits(Traits::BOX.0 | Traits::SMALL_POLYGON.0),
            backend: backend(),
            solid_side: None,
            tail: Box::default(),
            bounds: rect,
            reach,
            head: Block {
                x: lanes(x0, x1, x1, x0),
                y: lanes(y0, y0, y1, y1),
                nx: lanes(0.0, 1.0, 0.0, -1.0),
                ny: lanes(-1.0, 0.0, 1.0, 0.0),
                offset: lanes(-y0, x1, y1, -x0),
                middle: lanes(middle.x, middle.y, -middle.x, -middle.y),
                half_length: lanes(half.x, half.y, half.x, half.y),
            },
        }
    }

    /// A bare point at the origin.
    #[inline]
    pub fn point_at_origin() -> Self {
        let traits = Traits(Traits::DISC.0 | Traits::SMALL_POLYGON.0);
        Self {
            len: 1,
            traits,
            ..Self::upright(Rect::default())
        }
    }

    /// Asks for the cache lines that a separation reads.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch(self);
        prefetch(&self.head.y);
        prefetch(&self.head.ny);
    }

    /// Whether it is an axis-aligned rectangle with no radius.
    #[inline]
    pub fn is_box(&self) -> bool {
        Traits::BOX.held_by(self)
    }

    pub fn with_solid_side(self, solid_side: Option<Facing>) -> Self {
        Self { solid_side, ..self }
    }

    #[inline]
    pub fn solid_side(&self) -> Option<Facing> {
        self.solid_side
    }

    /// At most the least width in any direction: twice the area over the perimeter, plus the rim.
    pub fn thickness(&self) -> f32 {
        let edges = (0..self.len()).map(|i| {
            (
                Vec64::from(self.point(i)) - self.point(0).into(),
                Vec64::from(self.point(self.next(i))) - self.point(i).into(),
            )
        });
        let (twice_area, perimeter) = edges.fold((0.0, 0.0), |sum, (from, edge)| {
            (sum.0 + from.cross(edge), sum.1 + edge.length())
        });
        (if perimeter > 0.0 {
            twice_area / perimeter
        } else {
            0.0
        }) as f32
            + 2.0 * self.radius
    }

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
    pub(super) fn block(&self, index: usize) -> &Block {
        if index < 8 {
            &self.head
        } else {
            &self.tail[index / 8 - 1]
        }
    }

    #[inline(always)]
    pub(super) fn blocks(&self) -> impl Iterator<Item = &Block> {
        (0..self.len()).step_by(8).map(|index| self.block(index))
    }

    #[inline]
    pub fn point(&self, index: usize) -> Vec2 {
        let block = self.block(index);
        Vec2::new(block.x[index % 8], block.y[index % 8])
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

impl Block {
    fn new(points: &[Vec2], first: usize) -> Self {
        let zero = [0.0; 8];
        let mut block = Self {
            x: zero,
            y: zero,
            nx: zero,
            ny: zero,
            offset: zero,
            middle: zero,
            half_length: zero,
        };
        for lane in 0..8 {
            let index = (first + lane).min(points.len() - 1);
            let (start, end) = (
                Vec64::from(points[index]),
                Vec64::from(points[(index + 1) % points.len()]),
            );
            // A lone point gets edges of no length that face the four ways along the axes.
            let spare = [Vec64::X.perp(), -Vec64::X.perp(), -Vec64::X, Vec64::X][lane % 4];
            let along = (end - start).normalize_or(spare);
            let normal = -along.perp();
            (block.x[lane], block.y[lane]) = (points[index].x, points[index].y);
            (block.nx[lane], block.ny[lane]) = (normal.x as f32, normal.y as f32);
            block.offset[lane] = normal.dot(start) as f32;
            block.middle[lane] = (along.dot(start + end) * 0.5) as f32;
            block.half_length[lane] = (along.dot(end - start) * 0.5) as f32;
        }
        block
    }
}
