//! What a move met
//!
//! The result of a move is a plain struct, with the length of each of its lists. The lists
//! themselves wait in the world. Read them, and clip your velocity, before its next move, push,
//! preview, step or separation: after that these calls give HL_ERROR_STALE_HANDLE.

use hairline::{Crush, Moved, Pushed, Separated, Turned, Walked};

use crate::body::HlBodyId;
use crate::failure::{Failure, HlStatus, Outcome};
use crate::math::{HlPose, HlVec2};
use crate::pointers::{Buffer, answer, required};
use crate::queries::HlBodyHit;
use crate::world::{HlWorld, Report, WORLDS, WorldEntry};

/// Where the lists of a result are. It is for the library to read.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HlLists {
    pub world: *const HlWorld,
    pub serial: u64,
}

impl HlLists {
    /// Drops the last call's reports, and gives the place of the next.
    pub(crate) fn start(handle: *const HlWorld, entry: &mut WorldEntry) -> Self {
        entry.past_reports += entry.reports.len() as u64;
        entry.reports.clear();
        Self {
            world: handle,
            serial: entry.past_reports,
        }
    }

    /// The part that `pick` finds in the report.
    unsafe fn find<T>(self, pick: fn(&Report) -> Option<&T>) -> Outcome<&'static T> {
        let entry = WORLDS.get(self.world)?;
        let place = self.serial.wrapping_sub(entry.past_reports);
        let report = usize::try_from(place)
            .ok()
            .and_then(|place| entry.reports.get(place));
        report.and_then(pick).ok_or_else(|| {
            let message =
                "the lists of this result have gone, since the world has made another move";
            Failure::new(HlStatus::HlErrorStaleHandle, message)
        })
    }
}

/// A body that overlaps another and has no room to get out.
#[repr(C)]
#[derive(Debug, Default)]
pub struct HlCrush {
    /// The body that is caught, or HL_NO_BODY if there is no crush.
    pub body: HlBodyId,
    /// The body that it overlaps, or a kinematic one that has just passed through it.
    pub pressed_by: HlBodyId,
    /// What is in the way and does not yield.
    pub blocked_by: HlBodyId,
    pub reserved: [u64; 2],
}

impl From<&Crush> for HlCrush {
    fn from(crush: &Crush) -> Self {
        Self {
            body: crush.body.into(),
            pressed_by: crush.pressed_by.into(),
            blocked_by: crush.blocked_by.into(),
            reserved: [0; _],
        }
    }
}

/// What came of a move.
#[repr(C)]
#[derive(Debug)]
pub struct HlMoved {
    /// Where the body ended.
    pub position: HlVec2,
    /// How far corner correction moved it aside, if it `was_corrected`.
    pub corrected_by: HlVec2,
    /// The push that first took it out of something, if it `was_freed`.
    pub freed_by: HlVec2,
    pub was_corrected: bool,
    pub was_freed: bool,
    /// Whether a budget of work ran out, so that it ended sooner than it might have.
    pub is_cut_short: bool,
    /// If it started inside something and had no way out, what holds it. It has not moved then.
    pub crush: HlCrush,
    pub hit_count: usize,
    pub sensor_count: usize,
    pub entered_count: usize,
    pub exited_count: usize,
    pub lists: HlLists,
    pub reserved: [u64; 4],
}

impl HlMoved {
    pub(crate) fn new(moved: &Moved, lists: HlLists) -> Self {
        Self {
            position: moved.position.into(),
            corrected_by: moved.corrected_by.unwrap_or_default().into(),
            freed_by: moved.freed_by.unwrap_or_default().into(),
            was_corrected: moved.corrected_by.is_some(),
            was_freed: moved.freed_by.is_some(),
            is_cut_short: moved.is_cut_short,
            crush: moved.crush.as_ref().map(HlCrush::from).unwrap_or_default(),
            hit_count: moved.hits.len(),
            sensor_count: moved.sensors.len(),
            entered_count: moved.entered.len(),
            exited_count: moved.exited.len(),
            lists,
            reserved: [0; _],
        }
    }
}

/// What came of a push.
#[repr(C)]
#[derive(Debug)]
pub struct HlPushed {
    /// The pusher's own move. Its hits are the bodies that held it back.
    pub moved: HlMoved,
    pub shoved_count: usize,
    pub crushed_count: usize,
    pub reserved: [u64; 4],
}

impl HlPushed {
    pub(crate) fn new(pushed: &Pushed, lists: HlLists) -> Self {
        Self {
            moved: HlMoved::new(&pushed.moved, lists),
            shoved_count: pushed.shoved.len(),
            crushed_count: pushed.crush_causes.len(),
            reserved: [0; _],
        }
    }
}

/// What came of a turn.
#[repr(C)]
#[derive(Debug)]
pub struct HlTurned {
    /// Where the body ended.
    pub pose: HlPose,
    /// The body that stopped the turn, or HL_NO_BODY.
    pub stopped_by: HlBodyId,
    /// If it started inside something and had no way out, what holds it. It has not turned then.
    pub crush: HlCrush,
    /// Whether a budget of work ran out, so that it ended sooner than it might have.
    pub is_cut_short: bool,
    pub reserved: [u64; 4],
}

impl From<Turned> for HlTurned {
    fn from(turned: Turned) -> Self {
        Self {
            pose: turned.pose.into(),
            stopped_by: turned.stopped_by.into(),
            crush: turned.crush.as_ref().map(HlCrush::from).unwrap_or_default(),
            is_cut_short: turned.is_cut_short,
            reserved: [0; _],
        }
    }
}

/// What came of a separation.
#[repr(C)]
#[derive(Debug)]
pub struct HlSeparated {
    pub stuck_count: usize,
    pub crush_cause_count: usize,
    /// Whether the rounds or another budget of work ran out, so that bodies may overlap which
    /// there is room to part.
    pub is_cut_short: bool,
    pub lists: HlLists,
    pub reserved: [u64; 4],
}

impl HlSeparated {
    pub(crate) fn new(separated: &Separated, lists: HlLists) -> Self {
        Self {
            stuck_count: separated.stuck.len(),
            crush_cause_count: separated.crush_causes.len(),
            is_cut_short: separated.is_cut_short,
            lists,
            reserved: [0; _],
        }
    }
}

/// Two bodies.
#[repr(C)]
#[derive(Debug)]
pub struct HlBodyPair {
    pub a: HlBodyId,
    pub b: HlBodyId,
}

/// What came of a walker's step.
#[repr(C)]
#[derive(Debug)]
pub struct HlWalked {
    /// Where the body ended, all that it hit, and the sensors that it crossed.
    pub moved: HlMoved,
    /// The ground that it stands on, if any.
    pub floor: HlBodyHit,
    /// A wall or steep slope that it ran into, if any.
    pub wall: HlBodyHit,
    /// What it hit its head on, if anything.
    pub ceiling: HlBodyHit,
    /// How far its floor has moved under it since the last step.
    pub floor_motion: HlVec2,
    pub is_on_floor: bool,
    /// Whether it was caught with no room to get out. It has not moved then.
    pub is_crushed: bool,
    pub shoved_count: usize,
    pub reserved: [u64; 4],
}

impl HlWalked {
    pub(crate) fn new(walked: &Walked, lists: HlLists) -> Self {
        Self {
            moved: HlMoved::new(&walked.moved, lists),
            floor: walked.floor.into(),
            wall: walked.wall.into(),
            ceiling: walked.ceiling.into(),
            floor_motion: walked.floor_motion.into(),
            is_on_floor: walked.is_on_floor(),
            is_crushed: walked.is_crushed,
            shoved_count: walked.shoved.len(),
            reserved: [0; _],
        }
    }
}

unsafe fn moved_of(moved: *const HlMoved) -> Outcome<&'static Moved> {
    let lists = required("the HlMoved", moved)?.lists;
    lists.find(|report| match report {
        Report::Moved(moved) => Some(moved),
        Report::Pushed(pushed) => Some(&pushed.moved),
        Report::Walked(walked) => Some(&walked.moved),
        Report::Separated(_) => None,
    })
}

unsafe fn pushed_of(pushed: *const HlPushed) -> Outcome<&'static Pushed> {
    let lists = required("the HlPushed", pushed)?.moved.lists;
    lists.find(|report| match report {
        Report::Pushed(pushed) => Some(pushed),
        _ => None,
    })
}

unsafe fn separated_of(separated: *const HlSeparated) -> Outcome<&'static Separated> {
    let lists = required("the HlSeparated", separated)?.lists;
    lists.find(|report| match report {
        Report::Separated(separated) => Some(separated),
        _ => None,
    })
}

unsafe fn walked_of(walked: *const HlWalked) -> Outcome<&'static Walked> {
    let lists = required("the HlWalked", walked)?.moved.lists;
    lists.find(|report| match report {
        Report::Walked(walked) => Some(walked),
        _ => None,
    })
}

/// A velocity without the part that goes into what was hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_clip(
    moved: *const HlMoved,
    velocity: HlVec2,
    clipped: *mut HlVec2,
) -> HlStatus {
    answer(clipped, || Ok(moved_of(moved)?.clip(velocity)))
}

/// A velocity after bouncing off each thing that was hit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_reflect(
    moved: *const HlMoved,
    velocity: HlVec2,
    reflected: *mut HlVec2,
) -> HlStatus {
    answer(reflected, || Ok(moved_of(moved)?.reflect(velocity)))
}

/// The walls that changed the body's way, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_hits(
    moved: *const HlMoved,
    hits: *mut HlBodyHit,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(hits, capacity, count).fill(|| Ok(moved_of(moved)?.hits.iter().copied()))
}

/// The sensors that it overlapped at any moment, in the order that it reached them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_sensors(
    moved: *const HlMoved,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(moved_of(moved)?.sensors.iter().copied()))
}

/// The sensors that it went into and had not started in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_entered(
    moved: *const HlMoved,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(moved_of(moved)?.entered.iter().copied()))
}

/// The sensors that it was in at some moment and did not end in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_exited(
    moved: *const HlMoved,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(moved_of(moved)?.exited.iter().copied()))
}

/// The bodies that a push moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_pushed_shoved(
    pushed: *const HlPushed,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(pushed_of(pushed)?.shoved.iter().copied()))
}

/// Each body that a kinematic pusher left nowhere to go, with what blocked its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_pushed_crush_causes(
    pushed: *const HlPushed,
    crushes: *mut HlCrush,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(crushes, capacity, count).fill(|| Ok(&pushed_of(pushed)?.crush_causes))
}

/// The pairs that still overlap for want of room. With a limit on the rounds, only those of a body
/// and a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_separated_stuck(
    separated: *const HlSeparated,
    pairs: *mut HlBodyPair,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(pairs, capacity, count).fill_with(
        || Ok(&separated_of(separated)?.stuck),
        |&[a, b]| HlBodyPair {
            a: a.into(),
            b: b.into(),
        },
    )
}

/// What is in the way of those pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_separated_crush_causes(
    separated: *const HlSeparated,
    crushes: *mut HlCrush,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(crushes, capacity, count).fill(|| Ok(&separated_of(separated)?.crush_causes))
}

/// A velocity without its fall if on the floor, its rise if at a ceiling, and its run if at a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walked_clip(
    walked: *const HlWalked,
    velocity: HlVec2,
    clipped: *mut HlVec2,
) -> HlStatus {
    answer(clipped, || Ok(walked_of(walked)?.clip(velocity)))
}

/// The bodies that a pushing walker moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walked_shoved(
    walked: *const HlWalked,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut usize,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(walked_of(walked)?.shoved.iter().copied()))
}
