//! Events, encounters and contacts
//!
//! In each frame, move the bodies, call hl_world_update(), and read these lists. They stay as they
//! are until the next update, but for the contacts of bodies that are removed. Two fixed bodies are
//! never a pair.

use hairline::{ContactPair, Encounter, EncounterKind, Event, EventKind, Pair, World};

use crate::body::HlBodyId;
use crate::cast::HlHit;
use crate::failure::guard;
use crate::list::{Buffer, HlCount};
use crate::pair::{HlContact, HlRelation};
use crate::pointers::{Choice, answer};
use crate::status::HlStatus;
use crate::world::{HlWorld, live_id, world_mut, world_of};

/// What happened to an overlap.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlEventKind {
    Began = 0,
    Ended = 1,
}

impl Choice for HlEventKind {
    type Core = EventKind;
    const NAME: &str = "HlEventKind";
    const PAIRS: &[(Self, EventKind)] = &[
        (Self::Began, EventKind::Began),
        (Self::Ended, EventKind::Ended),
    ];
}

/// An overlap that began or ended. Either body may have been removed, and its tag outlives it.
#[repr(C)]
#[derive(Debug)]
pub struct HlEvent {
    pub kind: HlEventKind,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    /// The body that was asked about, or else the one that comes first.
    pub a: HlBodyId,
    pub b: HlBodyId,
    pub tag_a: u64,
    pub tag_b: u64,
    /// The contact with which the overlap began, or its last one. It moves `a` out of `b`.
    pub contact: HlContact,
    pub reserved: [u64; 2],
}

impl From<Event> for HlEvent {
    fn from(event: Event) -> Self {
        Self {
            kind: HlEventKind::of(event.kind),
            is_sensor: event.is_sensor,
            a: event.a.into(),
            b: event.b.into(),
            tag_a: event.tag_a,
            tag_b: event.tag_b,
            contact: Some(event.contact()).into(),
            reserved: [0; _],
        }
    }
}

/// What a moving body did to another.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub enum HlEncounterKind {
    /// It was stopped or deflected by it. A walker hits its floor at every step.
    Hit = 0,
    /// It shoved it, directly or through others.
    Shoved = 1,
    /// It is kinematic, and left it nowhere to go.
    Crushed = 2,
    /// It went into a sensor.
    Entered = 3,
    /// It came out of a sensor.
    Exited = 4,
}

impl Choice for HlEncounterKind {
    type Core = EncounterKind;
    const NAME: &str = "HlEncounterKind";
    const PAIRS: &[(Self, EncounterKind)] = &[
        (Self::Hit, EncounterKind::Hit),
        (Self::Shoved, EncounterKind::Shoved),
        (Self::Crushed, EncounterKind::Crushed),
        (Self::Entered, EncounterKind::Entered),
        (Self::Exited, EncounterKind::Exited),
    ];
}

/// Something that a move ran into. Either body may have been removed, and its tag outlives it.
#[repr(C)]
#[derive(Debug)]
pub struct HlEncounter {
    pub kind: HlEncounterKind,
    pub mover: HlBodyId,
    pub target: HlBodyId,
    pub mover_tag: u64,
    pub target_tag: u64,
    /// For HL_ENCOUNTER_KIND_HIT, where it was.
    pub hit: HlHit,
    pub reserved: [u64; 2],
}

impl From<Encounter> for HlEncounter {
    fn from(encounter: Encounter) -> Self {
        Self {
            kind: HlEncounterKind::of(encounter.kind),
            mover: encounter.mover.into(),
            target: encounter.target.into(),
            mover_tag: encounter.mover_tag,
            target_tag: encounter.target_tag,
            hit: encounter.hit.into(),
            reserved: [0; _],
        }
    }
}

/// Two bodies that touch or overlap, and the push that parts them.
#[repr(C)]
#[derive(Debug)]
pub struct HlContactPair {
    /// The body that was asked about, or else the one that comes first.
    pub a: HlBodyId,
    pub b: HlBodyId,
    /// It moves `a` out of `b`.
    pub contact: HlContact,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    pub reserved: [u64; 2],
}

impl From<ContactPair> for HlContactPair {
    fn from(pair: ContactPair) -> Self {
        Self {
            a: pair.a.into(),
            b: pair.b.into(),
            contact: Some(pair.contact).into(),
            is_sensor: pair.is_sensor,
            reserved: [0; _],
        }
    }
}

/// Two bodies that touch or overlap.
#[repr(C)]
#[derive(Debug)]
pub struct HlPair {
    /// The body that comes first.
    pub a: HlBodyId,
    pub b: HlBodyId,
    pub relation: HlRelation,
    /// Whether either is a sensor.
    pub is_sensor: bool,
    pub reserved: [u64; 2],
}

impl From<Pair> for HlPair {
    fn from(pair: Pair) -> Self {
        Self {
            a: pair.a.into(),
            b: pair.b.into(),
            relation: HlRelation::of(pair.relation),
            is_sensor: pair.is_sensor,
            reserved: [0; _],
        }
    }
}

/// Makes the lists below. Its cost follows the bodies that have changed since the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_update(world: *mut HlWorld) -> HlStatus {
    guard(|| world_mut(world).map(World::update))
}

/// The overlaps that began or ended. A move stops before it overlaps a solid body, so running into
/// one is no event: it is an encounter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_events(
    world: *const HlWorld,
    events: *mut HlEvent,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(events, capacity, count).fill(|| Ok(world_of(world)?.events()))
}

/// One body's events, with itself as `a`. It may have been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_events_of(
    world: *const HlWorld,
    id: HlBodyId,
    events: *mut HlEvent,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(events, capacity, count).fill(|| Ok(world_of(world)?.events_of(id.get()?)))
}

/// What every move ran into between the last two updates, in the order of the moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_encounters(
    world: *const HlWorld,
    encounters: *mut HlEncounter,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(encounters, capacity, count).fill(|| Ok(world_of(world)?.encounters()))
}

/// The encounters in which one body was the mover or the target. It may have been removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_encounters_of(
    world: *const HlWorld,
    id: HlBodyId,
    encounters: *mut HlEncounter,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(encounters, capacity, count).fill(|| Ok(world_of(world)?.encounters_of(id.get()?)))
}

/// Whether there were so many encounters between two updates that the oldest are missing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_has_dropped_encounters(
    world: *const HlWorld,
    has_dropped: *mut bool,
) -> HlStatus {
    answer(
        has_dropped,
        || Ok(world_of(world)?.has_dropped_encounters()),
    )
}

/// Every pair that touched or overlapped, with its push.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_contacts(
    world: *const HlWorld,
    contacts: *mut HlContactPair,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(contacts, capacity, count).fill(|| Ok(world_of(world)?.contacts()))
}

/// One body's contacts, with itself as `a`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_contacts_of(
    world: *const HlWorld,
    id: HlBodyId,
    contacts: *mut HlContactPair,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(contacts, capacity, count).fill(|| {
        let world = world_of(world)?;
        Ok(world.contacts_of(live_id(world, id)?))
    })
}

/// The same pairs as hl_world_contacts(), without the work of pushes for concave shapes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hl_world_pairs(
    world: *const HlWorld,
    pairs: *mut HlPair,
    capacity: usize,
    count: *mut HlCount,
) -> HlStatus {
    Buffer::new(pairs, capacity, count).fill(|| Ok(world_of(world)?.pairs()))
}
