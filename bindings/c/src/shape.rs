//! Shapes
//!
//! A shape is an outline with no position. It is checked when it is made, and never changes.
//! Whatever you give one to keeps its own share of it, so you can free it at once.

use hairline::{Outline, Placed, Shape, ShapeError};

use crate::failure::{Failure, Outcome, guard};
use crate::handle::{Kind, Opaque, Table};
use crate::list::{Buffer, HlCount};
use crate::math::{HlPose, HlRect, HlVec2};
use crate::pointers::{answer, slice};
use crate::status::HlStatus;

/// A shape. Free it with hl_shape_free().
pub struct HlShape;

pub(crate) static SHAPES: Table<HlShape, Shape> = Table::new();

impl Opaque for HlShape {
    const KIND: Kind = Kind::Shape;
}

/// A shape at a pose, which is what queries ask about. It does not own the shape.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HlPlaced {
    pub shape: *const HlShape,
    pub pose: HlPose,
}

impl HlPlaced {
    #[inline(always)]
    pub(crate) unsafe fn get(self) -> Outcome<Placed<'static>> {
        Ok(SHAPES.get(self.shape)?.at(self.pose))
    }
}

/// One polygon or path of a shape.
#[repr(C)]
#[derive(Debug)]
pub struct HlOutline {
    /// How many holes it has.
    pub hole_count: usize,
    /// Which member of a compound it came from.
    pub member: usize,
    /// How far the shape reaches beyond the points.
    pub radius: f32,
    /// True for a filled polygon, and false for a point, a segment or a polyline.
    pub is_closed: bool,
    pub reserved: [u64; 2],
}

impl From<&Outline> for HlOutline {
    fn from(outline: &Outline) -> Self {
        Self {
            hole_count: outline.holes.len(),
            member: outline.member,
            radius: outline.radius,
            is_closed: outline.is_closed,
            reserved: [0; _],
        }
    }
}

/// Does a call that makes a shape.
pub(crate) unsafe fn make_shape(
    shape: *mut *mut HlShape,
    make: impl FnOnce() -> Outcome<Shape>,
) -> HlStatus {
    answer(shape, || SHAPES.insert(make()?))
}

unsafe fn make_from_points<'a>(
    points: *const HlVec2,
    count: usize,
    shape: *mut *mut HlShape,
    make: fn(&'a [HlVec2]) -> Result<Shape, ShapeError>,
) -> HlStatus {
    make_shape(shape, || Ok(make(slice("the points", points, count)?)?))
}

/// A rectangle centred on the origin.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_rect(
    width: f32,
    height: f32,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || Ok(Shape::rect(width, height)?))
}

/// A rectangle from any two opposite corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_rect_from_corners(
    a: HlVec2,
    b: HlVec2,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || Ok(Shape::rect_from_corners(a, b)?))
}

/// A circle centred on the origin. With a radius of 0 it is a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_circle(radius: f32, shape: *mut *mut HlShape) -> HlStatus {
    make_shape(shape, || Ok(Shape::circle(radius)?))
}

/// An ellipse centred on the origin, as a polygon whose edges are at most `tolerance` inside it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_ellipse(
    radii: HlVec2,
    tolerance: f32,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || Ok(Shape::ellipse(radii, tolerance)?))
}

/// A regular polygon centred on the origin, with a corner at (radius, 0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_regular_polygon(
    sides: usize,
    radius: f32,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || Ok(Shape::regular_polygon(sides, radius)?))
}

/// A line segment. It has no interior, but two segments that cross do overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_segment(
    a: HlVec2,
    b: HlVec2,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || Ok(Shape::segment(a, b)?))
}

/// Everything within `radius` of a segment.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_capsule(
    a: HlVec2,
    b: HlVec2,
    radius: f32,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || Ok(Shape::capsule(a, b, radius)?))
}

/// A filled polygon, convex or concave, in either winding. Repeated points, points in line and a
/// closing point are fine. One that crosses itself is an error, which says where.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_polygon(
    points: *const HlVec2,
    count: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_from_points(points, count, shape, Shape::polygon)
}

/// A filled polygon with holes. `points` has the outer ring and then each hole, and `ring_sizes`
/// has the number of points in each of those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_polygon_with_holes(
    points: *const HlVec2,
    count: usize,
    ring_sizes: *const usize,
    ring_count: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || {
        let points = slice("the points", points, count)?;
        let sizes = slice("the ring sizes", ring_sizes, ring_count)?;
        let mut rings = split_into_rings(points, sizes)?.into_iter();
        let outer = rings.next().unwrap_or_default();
        Ok(Shape::polygon_with_holes(outer, rings)?)
    })
}

fn split_into_rings<'a>(points: &'a [HlVec2], sizes: &[usize]) -> Outcome<Vec<&'a [HlVec2]>> {
    let count = points.len();
    let mismatch = || Failure::argument(format_args!("the ring sizes do not add up to {count}"));
    let mut rest = points;
    let mut rings = Vec::new();
    for &size in sizes {
        rings.push(rest.split_off(..size).ok_or_else(mismatch)?);
    }
    if !rest.is_empty() {
        return Err(mismatch());
    }
    Ok(rings)
}

/// The smallest convex shape around the points, which may come in any order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_convex_hull(
    points: *const HlVec2,
    count: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_from_points(points, count, shape, Shape::convex_hull)
}

/// A chain of segments, open and unfilled. It may cross itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_polyline(
    points: *const HlVec2,
    count: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_from_points(points, count, shape, Shape::polyline)
}

/// Several placed shapes as one. They may overlap, touch or lie apart.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_compound(
    members: *const HlPlaced,
    count: usize,
    shape: *mut *mut HlShape,
) -> HlStatus {
    make_shape(shape, || {
        let mut placed = Vec::new();
        for member in slice("the members", members, count)? {
            placed.push(member.get()?);
        }
        Ok(Shape::compound(placed)?)
    })
}

/// A new shape that is grown by `radius` in every direction, which rounds its corners.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_rounded(
    shape: *const HlShape,
    radius: f32,
    rounded: *mut *mut HlShape,
) -> HlStatus {
    make_shape(rounded, || Ok(SHAPES.get(shape)?.rounded(radius)?))
}

/// A new shape that is stretched about its origin. {-1, 1} swaps left and right. A round shape
/// needs two factors of the same size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_scaled(
    shape: *const HlShape,
    factors: HlVec2,
    scaled: *mut *mut HlShape,
) -> HlStatus {
    make_shape(scaled, || Ok(SHAPES.get(shape)?.scaled(factors)?))
}

/// Frees a shape. Bodies and other shapes that were made from it are not affected.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_free(shape: *mut HlShape) -> HlStatus {
    guard(|| SHAPES.free(shape))
}

/// The same as (HlPlaced){shape, pose}.
#[unsafe(no_mangle)]
pub extern "C" fn hl_shape_at(shape: *const HlShape, pose: HlPose) -> HlPlaced {
    HlPlaced { shape, pose }
}

/// The smallest box around a shape, in its own coordinates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_bounds(shape: *const HlShape, bounds: *mut HlRect) -> HlStatus {
    answer(bounds, || Ok(SHAPES.get(shape)?.bounds()))
}

/// The area. Where the members of a compound overlap, it counts once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_area(shape: *const HlShape, area: *mut f32) -> HlStatus {
    answer(area, || Ok(SHAPES.get(shape)?.area()))
}

/// The centre of the area.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_centroid(
    shape: *const HlShape,
    centroid: *mut HlVec2,
) -> HlStatus {
    answer(centroid, || Ok(SHAPES.get(shape)?.centroid()))
}

/// Whether the shape is a single convex part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_is_convex(
    shape: *const HlShape,
    is_convex: *mut bool,
) -> HlStatus {
    answer(is_convex, || Ok(SHAPES.get(shape)?.is_convex()))
}

/// The polygons and paths that a shape was made from: one, or several for a compound, or none for
/// a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_outlines(
    shape: *const HlShape,
    outlines: *mut HlOutline,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(outlines, capacity, count).fill(|| Ok(SHAPES.get(shape)?.outlines()))
}

/// The points of one ring of one of those outlines. Ring 0 is the outer one, and its holes follow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_shape_outline_points(
    shape: *const HlShape,
    outline: usize,
    ring: usize,
    points: *mut HlVec2,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    let missing = || {
        Failure::argument(format_args!(
            "the shape has no ring {ring} of an outline {outline}"
        ))
    };
    Buffer::new(points, capacity, count).fill(|| {
        let outline = SHAPES
            .get(shape)?
            .outlines()
            .get(outline)
            .ok_or_else(missing)?;
        let points = match ring {
            0 => &outline.points,
            _ => outline.holes.get(ring - 1).ok_or_else(missing)?,
        };
        Ok(points.iter().copied())
    })
}
