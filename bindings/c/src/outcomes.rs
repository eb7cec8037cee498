//! What a move met
//!
//! The result of a move is a plain struct, with the length of each of its lists. The lists
//! themselves wait in the world, so a call here that reads one is a use of that world. It keeps
//! those of its last 1,024 moves, or of as many as it has bodies if that is more. Older ones give
//! HL_ERROR_STALE_HANDLE.

use hairline::{BodyId, Clipping, Crush, Moved, Pushed, Separated, Turned, Walked};

use crate::body::HlBodyId;
use crate::failure::{Failure, Outcome};
use crate::list::{Buffer, HlCount};
use crate::math::{HlPose, HlVec2};
use crate::pointers::{answer, required};
use crate::queries::HlBodyHit;
use crate::reports::Report;
use crate::status::HlStatus;
use crate::world::{HlWorld, WORLDS, WorldEntry};

/// Where the lists of a result are. It is for the library to read.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct HlLists {
    pub world: *const HlWorld,
    pub serial: u64,
}

impl HlLists {
    unsafe fn report(self) -> Outcome<&'static Report> {
        let report = WORLDS.get(self.world)?.reports.get(self.serial);
        report.ok_or_else(|| {
            let message =
                "the world has made too many moves since, and has dropped this one's lists";
            Failure::new(HlStatus::HlErrorStaleHandle, message)
        })
    }
}

/// A result of the library's that has lists.
pub(crate) trait Listed: Sized {
    type Plain;

    fn split(self, lists: HlLists) -> (Self::Plain, Report);
}

/// Takes the results of one call, and keeps their lists in its world.
pub(crate) struct Keeper<'a> {
    world: *const HlWorld,
    entry: &'a mut WorldEntry,
}

impl<'a> Keeper<'a> {
    pub fn new(world: *const HlWorld, entry: &'a mut WorldEntry) -> Self {
        entry.reports.drop_oldest(entry.world.len());
        Self { world, entry }
    }

    pub fn keep<T: Listed>(&mut self, result: T) -> T::Plain {
        let (plain, report) = result.split(HlLists {
            world: self.world,
            serial: self.entry.reports.next_serial(),
        });
        self.entry.reports.push(report);
        plain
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

impl Listed for Moved {
    type Plain = HlMoved;

    fn split(self, lists: HlLists) -> (HlMoved, Report) {
        let plain = HlMoved {
            position: self.position.into(),
            corrected_by: self.corrected_by.unwrap_or_default().into(),
            freed_by: self.freed_by.unwrap_or_default().into(),
            was_corrected: self.corrected_by.is_some(),
            was_freed: self.freed_by.is_some(),
            is_cut_short: self.is_cut_short,
            crush: self.crush.as_ref().map(HlCrush::from).unwrap_or_default(),
            hit_count: self.hits.len(),
            sensor_count: self.sensors.len(),
            entered_count: self.entered.len(),
            exited_count: self.exited.len(),
            lists,
            reserved: [0; _],
        };
        (plain, self.into())
    }
}

/// What came of a push.
#[repr(C)]
#[derive(Debug)]
pub struct HlPushed {
    /// The pusher's own move. Its hits are the bodies that held it back.
    pub moved: HlMoved,
    pub shoved_count: usize,
    pub crush_cause_count: usize,
    pub reserved: [u64; 4],
}

impl Listed for Pushed {
    type Plain = HlPushed;

    fn split(self, lists: HlLists) -> (HlPushed, Report) {
        let (moved, mut report) = self.moved.split(lists);
        let plain = HlPushed {
            moved,
            shoved_count: self.shoved.len(),
            crush_cause_count: self.crush_causes.len(),
            reserved: [0; _],
        };
        report.shoved = self.shoved;
        report.crush_causes = self.crush_causes;
        (plain, report)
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

impl Listed for Separated {
    type Plain = HlSeparated;

    fn split(self, lists: HlLists) -> (HlSeparated, Report) {
        let plain = HlSeparated {
            stuck_count: self.stuck.len(),
            crush_cause_count: self.crush_causes.len(),
            is_cut_short: self.is_cut_short,
            lists,
            reserved: [0; _],
        };
        let report = Report {
            stuck: self.stuck,
            crush_causes: self.crush_causes,
            ..Report::default()
        };
        (plain, report)
    }
}

/// Two bodies.
#[repr(C)]
#[derive(Debug)]
pub struct HlBodyPair {
    pub a: HlBodyId,
    pub b: HlBodyId,
}

impl From<&[BodyId; 2]> for HlBodyPair {
    fn from(&[a, b]: &[BodyId; 2]) -> Self {
        Self {
            a: a.into(),
            b: b.into(),
        }
    }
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
    /// The direction against gravity, as a unit vector.
    pub up: HlVec2,
    pub is_on_floor: bool,
    /// Whether it was caught with no room to get out. It has not moved then.
    pub is_crushed: bool,
    pub shoved_count: usize,
    pub reserved: [u64; 4],
}

impl Listed for Walked {
    type Plain = HlWalked;

    fn split(self, lists: HlLists) -> (HlWalked, Report) {
        let clipping = self.clipping();
        let (moved, mut report) = self.moved.split(lists);
        let plain = HlWalked {
            moved,
            floor: self.floor.into(),
            wall: self.wall.into(),
            ceiling: self.ceiling.into(),
            floor_motion: self.floor_motion.into(),
            up: clipping.up.into(),
            is_on_floor: clipping.is_on_floor,
            is_crushed: self.is_crushed,
            shoved_count: self.shoved.len(),
            reserved: [0; _],
        };
        report.shoved = self.shoved;
        (plain, report)
    }
}

impl HlWalked {
    /// It goes by the ids, since any number is valid for those.
    fn clipping(&self) -> Clipping {
        let is_at_wall = self.wall.body.optional().is_some();
        Clipping {
            up: self.up.into(),
            is_on_floor: self.floor.body.optional().is_some(),
            is_at_ceiling: self.ceiling.body.optional().is_some(),
            wall_normal: is_at_wall.then(|| self.wall.hit.normal.into()),
        }
    }
}

unsafe fn moved_of(moved: *const HlMoved) -> Outcome<&'static Moved> {
    Ok(&required("the HlMoved", moved)?.lists.report()?.moved)
}

unsafe fn pushed_of(pushed: *const HlPushed) -> Outcome<&'static Report> {
    required("the HlPushed", pushed)?.moved.lists.report()
}

unsafe fn separated_of(separated: *const HlSeparated) -> Outcome<&'static Report> {
    required("the HlSeparated", separated)?.lists.report()
}

unsafe fn walked_of(walked: *const HlWalked) -> Outcome<&'static Report> {
    required("the HlWalked", walked)?.moved.lists.report()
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
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(hits, capacity, count).fill(|| Ok(moved_of(moved)?.hits.iter().copied()))
}

/// The sensors that it overlapped at any moment, in the order that it reached them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_sensors(
    moved: *const HlMoved,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(moved_of(moved)?.sensors.iter().copied()))
}

/// The sensors that it went into and had not started in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_entered(
    moved: *const HlMoved,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(moved_of(moved)?.entered.iter().copied()))
}

/// The sensors that it was in at some moment and did not end in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_moved_exited(
    moved: *const HlMoved,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(moved_of(moved)?.exited.iter().copied()))
}

/// The bodies that a push moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_pushed_shoved(
    pushed: *const HlPushed,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(pushed_of(pushed)?.shoved.iter().copied()))
}

/// Each body that a kinematic pusher left nowhere to go, with what blocked its way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_pushed_crush_causes(
    pushed: *const HlPushed,
    crushes: *mut HlCrush,
    capacity: usize,
    count: *mut HlCount,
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
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(pairs, capacity, count).fill(|| Ok(&separated_of(separated)?.stuck))
}

/// What is in the way of those pairs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_separated_crush_causes(
    separated: *const HlSeparated,
    crushes: *mut HlCrush,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(crushes, capacity, count).fill(|| Ok(&separated_of(separated)?.crush_causes))
}

/// A velocity without its fall if on the floor, its rise if at a ceiling, and its run if at a wall.
/// It reads no list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walked_clip(
    walked: *const HlWalked,
    velocity: HlVec2,
    clipped: *mut HlVec2,
) -> HlStatus {
    answer(clipped, || {
        let clipping = required("the HlWalked", walked)?.clipping();
        Ok(clipping.clip(velocity.into()))
    })
}

/// The bodies that a pushing walker moved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_walked_shoved(
    walked: *const HlWalked,
    ids: *mut HlBodyId,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(ids, capacity, count).fill(|| Ok(walked_of(walked)?.shoved.iter().copied()))
}
