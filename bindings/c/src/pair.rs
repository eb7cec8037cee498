//! Two shapes
//!
//! Two shapes are apart, touching or overlapping, and that verdict is exact. A shape at a pose that
//! is not finite is apart from everything.

use hairline::{Axis, Contact, ContactPoint, Interval, PartId, Placed, Relation, Vec2};

use crate::failure::{Outcome, guard};
use crate::grid::HlCell;
use crate::list::{Buffer, HlCount};
use crate::math::{HlPose, HlRect, HlVec2};
use crate::pointers::{Choice, answer, check_array, slice, write_array};
use crate::shape::HlPlaced;
use crate::status::HlStatus;

/// The verdict on two shapes.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlRelation {
    /// They share no point.
    Apart = 0,
    /// They share points and do not overlap, like a box that stands on a floor.
    Touching = 1,
    /// One reaches the interior of the other, or two segments cross.
    Overlapping = 2,
}

impl Choice for HlRelation {
    type Core = Relation;
    const NAME: &str = "HlRelation";
    const PAIRS: &[(Self, Relation)] = &[
        (Self::Apart, Relation::Apart),
        (Self::Touching, Relation::Touching),
        (Self::Overlapping, Relation::Overlapping),
    ];
}

/// Names the convex part of a shape that was met.
pub type HlPartId = u64;

/// How two shapes meet, and the shortest push that moves `a` out of `b`: normal * depth.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlContact {
    /// Whether they touch or overlap.
    pub found: bool,
    /// False if the search among many parts ran out of its budget. The push still parts them.
    pub is_shortest: bool,
    /// How far `a` has to go. It is zero exactly when the two only touch.
    pub depth: f32,
    /// The unit direction in which it has to go.
    pub normal: HlVec2,
    /// The part of `a` that is deepest in `b`.
    pub part_a: HlPartId,
    /// The part of `b` that it is in.
    pub part_b: HlPartId,
    pub reserved: [u64; 2],
}

impl From<Option<Contact>> for HlContact {
    #[inline]
    fn from(contact: Option<Contact>) -> Self {
        let Some(contact) = contact else {
            return Self::default();
        };
        Self {
            found: true,
            is_shortest: contact.is_shortest,
            depth: contact.depth,
            normal: contact.normal.into(),
            part_a: contact.part_a.to_bits(),
            part_b: contact.part_b.to_bits(),
            reserved: [0; _],
        }
    }
}

/// A point at which a convex part of `a` meets one of `b`.
#[repr(C)]
#[derive(Debug)]
pub struct HlContactPoint {
    /// It is halfway between the two surfaces.
    pub point: HlVec2,
    /// The unit direction that moves this part of `a` out of this part of `b`.
    pub normal: HlVec2,
    /// How deep they are in each other here.
    pub depth: f32,
    pub part_a: HlPartId,
    pub part_b: HlPartId,
    pub reserved: [u64; 2],
}

impl From<ContactPoint> for HlContactPoint {
    fn from(point: ContactPoint) -> Self {
        Self {
            point: point.point.into(),
            normal: point.normal.into(),
            depth: point.depth,
            part_a: point.part_a.to_bits(),
            part_b: point.part_b.to_bits(),
            reserved: [0; _],
        }
    }
}

/// The points of two shapes that are nearest to each other.
#[repr(C)]
#[derive(Debug)]
pub struct HlClosestPoints {
    /// False if the two overlap.
    pub found: bool,
    pub on_a: HlVec2,
    pub on_b: HlVec2,
    pub reserved: [u64; 2],
}

impl From<Option<[Vec2; 2]>> for HlClosestPoints {
    fn from(points: Option<[Vec2; 2]>) -> Self {
        let [on_a, on_b] = points.unwrap_or_default();
        Self {
            found: points.is_some(),
            on_a: on_a.into(),
            on_b: on_b.into(),
            reserved: [0; _],
        }
    }
}

/// The shadow of a shape on an axis.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlInterval {
    pub min: f32,
    pub max: f32,
}

impl From<Interval> for HlInterval {
    fn from(shadow: Interval) -> Self {
        Self {
            min: shadow.min,
            max: shadow.max,
        }
    }
}

/// A direction, with the shadows of two shapes on it.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlAxis {
    pub found: bool,
    /// A unit vector that points from `b` towards `a`.
    pub direction: HlVec2,
    pub a: HlInterval,
    pub b: HlInterval,
    /// a.min - b.max, found before either is rounded.
    pub gap: f32,
    pub reserved: [u64; 2],
}

impl From<Option<Axis>> for HlAxis {
    fn from(axis: Option<Axis>) -> Self {
        let Some(axis) = axis else {
            return Self::default();
        };
        Self {
            found: true,
            direction: axis.direction.into(),
            a: axis.a.into(),
            b: axis.b.into(),
            gap: axis.gap,
            reserved: [0; _],
        }
    }
}

/// Apart, touching or overlapping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_relation(
    a: HlPlaced,
    b: HlPlaced,
    relation: *mut HlRelation,
) -> HlStatus {
    answer(relation, || Ok(HlRelation::of(a.get()?.relation(b.get()?))))
}

/// Whether they overlap. Touching does not count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_overlaps(a: HlPlaced, b: HlPlaced, overlaps: *mut bool) -> HlStatus {
    answer(overlaps, || Ok(a.get()?.overlaps(b.get()?)))
}

/// Whether they share any point. Touching counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_intersects(
    a: HlPlaced,
    b: HlPlaced,
    intersects: *mut bool,
) -> HlStatus {
    answer(intersects, || Ok(a.get()?.intersects(b.get()?)))
}

/// Whether they are at most `margin` apart. Exact touching is rare on a slope, so this is the way
/// to ask whether two shapes are near.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_is_within(
    a: HlPlaced,
    b: HlPlaced,
    margin: f32,
    is_within: *mut bool,
) -> HlStatus {
    answer(is_within, || Ok(a.get()?.is_within(b.get()?, margin)))
}

/// Whether a point is inside the shape or on its outline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_contains(
    shape: HlPlaced,
    point: HlVec2,
    contains: *mut bool,
) -> HlStatus {
    answer(contains, || Ok(shape.get()?.contains(point)))
}

/// Whether every point of `b` is inside `a` or on its outline.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_contains_shape(
    a: HlPlaced,
    b: HlPlaced,
    contains: *mut bool,
) -> HlStatus {
    answer(contains, || Ok(a.get()?.contains_shape(b.get()?)))
}

/// The shortest push that takes `a` out of `b`, if the two touch or overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_contact(a: HlPlaced, b: HlPlaced, contact: *mut HlContact) -> HlStatus {
    answer(contact, || Ok(a.get()?.contact(b.get()?)))
}

/// The nearest pose of `a`, at its angle, that does not overlap `b`. If you add a contact's push
/// to a position yourself, the sum may round back into the wall. This pose is checked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_pushed_out_of(a: HlPlaced, b: HlPlaced, pose: *mut HlPose) -> HlStatus {
    answer(pose, || Ok(a.get()?.pushed_out_of(b.get()?)))
}

/// The points at which they touch or overlap: one or two for each pair of parts that meet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_manifold(
    a: HlPlaced,
    b: HlPlaced,
    points: *mut HlContactPoint,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(points, capacity, count).fill(|| Ok(a.get()?.manifold(b.get()?)))
}

/// The width of the gap. It is zero exactly when they intersect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_distance(a: HlPlaced, b: HlPlaced, distance: *mut f32) -> HlStatus {
    answer(distance, || Ok(a.get()?.distance(b.get()?)))
}

/// The two ends of that gap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_closest_points(
    a: HlPlaced,
    b: HlPlaced,
    points: *mut HlClosestPoints,
) -> HlStatus {
    answer(points, || Ok(a.get()?.closest_points(b.get()?)))
}

/// An axis on which their shadows do not overlap, if there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_separating_axis(
    a: HlPlaced,
    b: HlPlaced,
    axis: *mut HlAxis,
) -> HlStatus {
    answer(axis, || Ok(a.get()?.separating_axis(b.get()?)))
}

/// The smallest box around a placed shape, rounded outwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_bounds(shape: HlPlaced, bounds: *mut HlRect) -> HlStatus {
    answer(bounds, || Ok(shape.get()?.bounds()))
}

/// hl_overlaps() of a[i] and b[i], into verdicts[i]. Hundreds of convex pairs go faster this way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_overlaps_each(
    a: *const HlPlaced,
    b: *const HlPlaced,
    count: usize,
    verdicts: *mut bool,
) -> HlStatus {
    guard(|| ask_each(a, b, count, verdicts, hairline::overlaps_each))
}

/// hl_contact() of a[i] and b[i], into contacts[i].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_contacts_each(
    a: *const HlPlaced,
    b: *const HlPlaced,
    count: usize,
    contacts: *mut HlContact,
) -> HlStatus {
    guard(|| ask_each(a, b, count, contacts, hairline::contacts_each))
}

unsafe fn ask_each<T, R: Into<T>>(
    a: *const HlPlaced,
    b: *const HlPlaced,
    count: usize,
    results: *mut T,
    ask: fn(&[[Placed; 2]], &mut Vec<R>),
) -> Outcome<()> {
    check_array("the results", results, count)?;
    let firsts = slice("the first shapes", a, count)?;
    let seconds = slice("the second shapes", b, count)?;
    let mut pairs = Vec::with_capacity(count);
    for (first, second) in firsts.iter().zip(seconds) {
        pairs.push([first.get()?, second.get()?]);
    }
    let mut answers = Vec::new();
    ask(&pairs, &mut answers);
    write_array(results, answers);
    Ok(())
}

/// The cell of a part, if its shape is a grid.
#[unsafe(no_mangle)]
pub extern "C" fn hl_part_id_cell(part: HlPartId) -> HlCell {
    PartId::from_bits(part).cell().into()
}

/// Which member of a compound a part came from. It is 0 for any other shape.
#[unsafe(no_mangle)]
pub extern "C" fn hl_part_id_member(part: HlPartId) -> usize {
    PartId::from_bits(part).member()
}

/// The number of a part among those of its shape, or of its cell.
#[unsafe(no_mangle)]
pub extern "C" fn hl_part_id_index(part: HlPartId) -> usize {
    PartId::from_bits(part).index()
}
