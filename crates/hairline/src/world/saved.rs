//! A world as plain numbers: what is serialised, and what is hashed. Each f32 is its bits.
//!
//! Users store this form. A change to it needs a new version, and a way to read the old one.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::bodies::{Bodies, Slot};
use super::body::Body;
use super::id::BodyId;
use super::index_set::IndexSet;
use super::record::{Change, EventKind, Meeting, Record};
use crate::math::Pose;
use crate::shape::{Geometry, SavedShape, Shape, side_number};

/// Version 1 is the same without [`IS_CRUSHED`] and [`WAS_DRIVEN`].
pub(super) const VERSION: u32 = 2;

/// The flag for [`Slot::was_placed`].
pub(super) const WAS_PLACED: u8 = 8;

/// The flag of a crushed body, whose `remainder` is the direction of the crush.
pub(super) const IS_CRUSHED: u8 = 16;

/// The flag for [`Slot::was_driven`].
pub(super) const WAS_DRIVEN: u8 = 32;

/// A shape's place in the list, and a pose: position, then cos and sin.
pub(super) type SavedPlacing = (u32, [[u32; 2]; 2]);

/// An index and a generation.
pub(super) type SavedId = [u32; 2];

#[derive(Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Saved {
    pub version: u32,
    /// Each distinct shape once.
    pub shapes: Vec<SavedShape>,
    /// The bodies that were inserted as movable or kinematic, and those inserted as fixed.
    pub stores: [SavedStore; 2],
    pub ignored: Vec<[SavedId; 2]>,
    pub changed: Vec<u32>,
    pub departed: Vec<(SavedId, u64)>,
    pub contacts: Vec<SavedRecord>,
    /// Whether it began, the two tags and the pair.
    pub events: Vec<(bool, [u64; 2], SavedRecord)>,
}

#[derive(Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedStore {
    /// Each slot's generation and body.
    pub slots: Vec<(u32, Option<SavedBody>)>,
    pub free: Vec<u32>,
}

#[derive(Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedBody {
    pub placing: SavedPlacing,
    pub remainder: [u32; 2],
    /// Fixed, kinematic, movable.
    pub kind: u8,
    /// 1 for a sensor, 2 for disabled, 4 for resisting, [`WAS_PLACED`], [`IS_CRUSHED`] and [`WAS_DRIVEN`].
    pub flags: u8,
    pub solid_side: u8,
    pub layers: u32,
    pub mask: u32,
    pub tag: u64,
    pub weight: u32,
}

#[derive(Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedRecord {
    pub ids: [SavedId; 2],
    pub is_sensor: bool,
    pub meeting: SavedMeeting,
}

#[derive(Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum SavedMeeting {
    Convex {
        normal: [u32; 2],
        depth: u32,
    },
    Unions {
        placings: [SavedPlacing; 2],
        overlaps: bool,
    },
}

/// Numbers shapes by their contents, so that it does not matter which are shared.
#[derive(Default)]
struct Shapes {
    by_address: BTreeMap<*const Geometry, u32>,
    by_contents: BTreeMap<SavedShape, u32>,
}

impl Shapes {
    fn placing(&mut self, shape: &Shape, pose: Pose) -> SavedPlacing {
        let next = self.by_contents.len() as u32;
        let number = self
            .by_address
            .entry(Arc::as_ptr(&shape.0))
            .or_insert_with(|| {
                *self
                    .by_contents
                    .entry(SavedShape::new(shape))
                    .or_insert(next)
            });
        (
            *number,
            [pose.position().to_bits(), pose.direction().to_bits()],
        )
    }

    fn body(&mut self, body: &Body, slot: &Slot) -> SavedBody {
        SavedBody {
            placing: self.placing(&body.shape, body.pose),
            remainder: slot.leftover.to_bits(),
            kind: body.kind as u8,
            flags: body.flags
                | (WAS_PLACED * u8::from(slot.was_placed))
                | (IS_CRUSHED * u8::from(slot.is_crushed))
                | (WAS_DRIVEN * u8::from(slot.was_driven)),
            solid_side: side_number(body.solid_side),
            layers: body.layers.bits(),
            mask: body.mask.bits(),
            tag: body.tag,
            weight: body.weight.to_bits(),
        }
    }

    fn record(&mut self, Record { a, b, meeting }: &Record) -> SavedRecord {
        let saved = match meeting {
            Meeting::Unions { later, .. } => SavedMeeting::Unions {
                placings: later
                    .shapes
                    .each_ref()
                    .map(|(shape, pose)| self.placing(shape, *pose)),
                overlaps: meeting.overlaps(),
            },
            _ => SavedMeeting::Convex {
                normal: meeting.contact(false).normal.to_bits(),
                depth: meeting.contact(false).depth.to_bits(),
            },
        };
        SavedRecord {
            ids: [a, b].map(saved_id),
            is_sensor: meeting.is_sensor(),
            meeting: saved,
        }
    }
}

fn saved_id(id: &BodyId) -> SavedId {
    [id.index, id.generation]
}

impl Saved {
    pub fn new(
        bodies: &Bodies,
        changed: &IndexSet,
        departed: &BTreeMap<BodyId, u64>,
        records: &[Record],
        events: &[Change],
    ) -> Self {
        let (mut shapes, mut changed) = (Shapes::default(), changed.iter().collect::<Vec<_>>());
        changed.sort_unstable();
        let stores = bodies.stores().map(|(store, _)| SavedStore {
            slots: store
                .slots
                .iter()
                .map(|slot| {
                    (
                        slot.generation,
                        slot.body.as_ref().map(|body| shapes.body(body, slot)),
                    )
                })
                .collect(),
            free: store.free.clone(),
        });
        let contacts = records.iter().map(|record| shapes.record(record)).collect();
        let events = events
            .iter()
            .map(|event| {
                (
                    event.kind == EventKind::Began,
                    event.tags,
                    shapes.record(&event.record),
                )
            })
            .collect();
        let mut shapes: Vec<_> = shapes.by_contents.into_iter().collect();
        shapes.sort_unstable_by_key(|(_, number)| *number);
        Self {
            version: VERSION,
            shapes: shapes.into_iter().map(|(shape, _)| shape).collect(),
            stores,
            ignored: bodies
                .ignored
                .iter()
                .filter(|[a, b]| a <= b)
                .map(|pair| pair.each_ref().map(saved_id))
                .collect(),
            changed,
            departed: departed
                .iter()
                .map(|(id, &tag)| (saved_id(id), tag))
                .collect(),
            contacts,
            events,
        }
    }
}
