//! Rays and casts
//!
//! Each takes its whole way as `delta`. A ray hits as soon as it touches. A cast, which is a moving
//! shape, hits only where going on would overlap, so it can graze a corner.

use hairline::{Hit, Impact};

use crate::math::{HlMotion, HlPose, HlVec2};
use crate::pair::HlPartId;
use crate::pointers::answer;
use crate::shape::HlPlaced;
use crate::status::HlStatus;

/// Where a ray or a moving shape meets a target.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlHit {
    /// Whether there is a hit.
    pub found: bool,
    /// Whether the two overlapped before any move. The time is 0 then.
    pub started_inside: bool,
    /// The share of the move that was made, from 0 to 1.
    pub time: f32,
    /// The target's outward unit normal. After a start inside, it points the shortest way out.
    pub normal: HlVec2,
    /// A point of the target that is touched.
    pub point: HlVec2,
    /// Where the moving shape can stand. For a ray it is just outside `point`, where the next ray
    /// can start.
    pub position: HlVec2,
    /// The part of the target.
    pub part: HlPartId,
    /// The part of the moving shape.
    pub own_part: HlPartId,
    pub reserved: [u64; 2],
}

impl From<Option<Hit>> for HlHit {
    fn from(hit: Option<Hit>) -> Self {
        let Some(hit) = hit else {
            return Self::default();
        };
        Self {
            found: true,
            started_inside: hit.started_inside,
            time: hit.time,
            normal: hit.normal.into(),
            point: hit.point.into(),
            position: hit.position.into(),
            part: hit.part.to_bits(),
            own_part: hit.own_part.to_bits(),
            reserved: [0; _],
        }
    }
}

/// When and where two moving shapes meet.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlImpact {
    /// Whether they meet.
    pub found: bool,
    /// Whether they overlapped before any move. The time is 0 then.
    pub started_inside: bool,
    /// Whether the search ran out of its budget at this time. They do not meet any earlier.
    pub is_cut_short: bool,
    /// The share of both motions that was made, from 0 to 1.
    pub time: f32,
    /// The outward unit normal of `b`.
    pub normal: HlVec2,
    /// The point of `b` that is touched, where it is at that time.
    pub point: HlVec2,
    /// Where each is then. The two poses are checked to be clear of each other.
    pub pose_a: HlPose,
    pub pose_b: HlPose,
    pub part_a: HlPartId,
    pub part_b: HlPartId,
    pub reserved: [u64; 2],
}

impl From<Option<Impact>> for HlImpact {
    fn from(impact: Option<Impact>) -> Self {
        let Some(impact) = impact else {
            return Self::default();
        };
        Self {
            found: true,
            started_inside: impact.started_inside,
            is_cut_short: impact.is_cut_short,
            time: impact.time,
            normal: impact.normal.into(),
            point: impact.point.into(),
            pose_a: impact.pose_a.into(),
            pose_b: impact.pose_b.into(),
            part_a: impact.part_a.to_bits(),
            part_b: impact.part_b.to_bits(),
            reserved: [0; _],
        }
    }
}

/// Where a ray from `origin` to `origin` + `delta` first touches a shape.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_raycast(
    target: HlPlaced,
    origin: HlVec2,
    delta: HlVec2,
    hit: *mut HlHit,
) -> HlStatus {
    answer(hit, || Ok(target.get()?.raycast(origin, delta)))
}

/// Where a shape that moves by `delta` would begin to overlap a target.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_cast(
    shape: HlPlaced,
    delta: HlVec2,
    target: HlPlaced,
    hit: *mut HlHit,
) -> HlStatus {
    answer(hit, || Ok(shape.get()?.cast(delta, target.get()?)))
}

/// When two shapes first meet, as each moves and turns over the same time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_time_of_impact(
    a: HlPlaced,
    motion_a: HlMotion,
    b: HlPlaced,
    motion_b: HlMotion,
    impact: *mut HlImpact,
) -> HlStatus {
    answer(impact, || {
        Ok(a.get()?.time_of_impact(motion_a, b.get()?, motion_b))
    })
}
