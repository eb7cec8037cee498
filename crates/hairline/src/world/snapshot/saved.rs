//! A world as plain numbers: what is serialised. Each f32 is its bits.
//!
//! Users store this form. A change to it needs a new version, and a way to read
//! the old one.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Snapshot;
use super::saved_encounters::SavedLog;
use crate::math::{Pose, side_number, stable_sort};
use crate::shape::{Geometry, SavedShape, Shape};
use crate::world::bodies::Bodies;
use crate::world::body::{Body, BodyKind, LINKS};
use crate::world::id::{BodyId, LEVEL, store_number};
use crate::world::pairs::{CachedContact, EventKind, PairRecord};
use crate::world::slot::Slot;

/// Version 2 is the same without attachments and encounters, and version 1 also
/// lacks [`IS_CRUSHED`] and [`WAS_DRIVEN`].
pub(super) const VERSION: u32 = 3;

pub(super) const FIRST_WITH_ATTACHMENTS: u32 = 3;

/// The flag for [`Slot::was_placed`].
pub(super) const WAS_PLACED: u8 = 8;

/// The flag of a crushed body, whose `remainder` is the direction of the crush.
pub(super) const IS_CRUSHED: u8 = 16;

/// The flag for [`Slot::was_driven`].
pub(super) const WAS_DRIVEN: u8 = 32;

/// A kind is saved as its place here.
pub(super) const KINDS: [BodyKind; 3] = [BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Movable];

/// The position, then cos and sin.
pub(super) type SavedPose = [[u32; 2]; 2];

/// A shape's place in the list, and a pose.
pub(super) type SavedPlacing = (u32, SavedPose);

/// A body, its owner and its offset.
pub(super) type SavedLink = (SavedId, SavedId, SavedPose);

/// An index and a generation.
pub(super) type SavedId = [u32; 2];

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct Saved {
    pub version: u32,
    /// Each distinct shape once.
    pub shapes: Vec<SavedShape>,
    /// The bodies that were inserted as movable or kinematic, and those
    /// inserted as fixed.
    pub stores: [SavedStore; 2],
    pub ignored: Vec<[SavedId; 2]>,
    pub changed: Vec<u32>,
    pub departed: Vec<(SavedId, u64)>,
    pub contacts: Vec<SavedRecord>,
    /// Whether it began, the two tags and the pair.
    pub events: Vec<(bool, [u64; 2], SavedRecord)>,
    #[serde(default)]
    pub attachments: Vec<SavedLink>,
    /// Those that the last update listed, and those since.
    #[serde(default)]
    pub encounters: [SavedLog; 2],
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct SavedStore {
    /// Each slot's generation and body.
    pub slots: Vec<(u32, Option<SavedBody>)>,
    pub free: Vec<u32>,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct SavedBody {
    pub placing: SavedPlacing,
    pub remainder: [u32; 2],
    /// Its place in [`KINDS`].
    pub kind: u8,
    /// 1 for a sensor, 2 for disabled, 4 for resisting, [`WAS_PLACED`],
    /// [`IS_CRUSHED`] and [`WAS_DRIVEN`].
    pub flags: u8,
    pub solid_side: u8,
    pub layers: u32,
    pub mask: u32,
    pub tag: u64,
    pub weight: u32,
}

#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct SavedRecord {
    pub ids: [SavedId; 2],
    pub is_sensor: bool,
    pub meeting: SavedMeeting,
}

#[derive(serde::Serialize, serde::Deserialize)]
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

/// Numbers shapes by their contents, so that it does not matter which are
/// shared, and saves what holds them.
#[derive(Default)]
struct Saver {
    /// Spares saving a shape again for each body that shares it.
    numbers_by_address: BTreeMap<*const Geometry, u32>,
    numbers_by_contents: BTreeMap<SavedShape, u32>,
}

impl Saver {
    fn shape_number(&mut self, shape: &Shape) -> u32 {
        let address = Arc::as_ptr(&shape.0);
        if let Some(&number) = self.numbers_by_address.get(&address) {
            return number;
        }
        let next = self.numbers_by_contents.len() as u32;
        let saved = SavedShape::new(shape);
        let number = *self.numbers_by_contents.entry(saved).or_insert(next);
        self.numbers_by_address.insert(address, number);
        number
    }

    /// The shapes in the order of their numbers.
    fn into_shapes(self) -> Vec<SavedShape> {
        let mut shapes: Vec<_> = self.numbers_by_contents.into_iter().collect();
        stable_sort(&mut shapes, |a, b| a.1.cmp(&b.1));
        shapes.into_iter().map(|(shape, _)| shape).collect()
    }

    fn placing(&mut self, shape: &Shape, pose: Pose) -> SavedPlacing {
        (self.shape_number(shape), saved_pose(pose))
    }

    /// The store whose indices start at `base`.
    fn store(&mut self, bodies: &Bodies, base: u32) -> SavedStore {
        let mut slots = Vec::new();
        for slot in (base..).map_while(|index| bodies.slot(index)) {
            let body = slot.body.as_ref().map(|body| self.body(body, slot));
            slots.push((slot.generation, body));
        }
        SavedStore {
            slots,
            free: bodies.free[store_number(base)].to_vec(),
        }
    }

    fn body(&mut self, body: &Body, slot: &Slot) -> SavedBody {
        SavedBody {
            placing: self.placing(&body.shape, body.pose),
            remainder: slot.leftover.to_bits(),
            kind: kind_number(body.kind),
            flags: (body.flags & !LINKS)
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

    fn record(&mut self, record: &PairRecord) -> SavedRecord {
        let meeting = if let CachedContact::Unions { lazy, .. } = &record.contact {
            let [(a, pose_a), (b, pose_b)] = &lazy.shapes;
            SavedMeeting::Unions {
                placings: [self.placing(a, *pose_a), self.placing(b, *pose_b)],
                overlaps: record.contact.overlaps(),
            }
        } else {
            let contact = record.contact.contact(false);
            SavedMeeting::Convex {
                normal: contact.normal.to_bits(),
                depth: contact.depth.to_bits(),
            }
        };
        SavedRecord {
            ids: [BodyId::to_pair(record.a), BodyId::to_pair(record.b)],
            is_sensor: record.contact.is_sensor(),
            meeting,
        }
    }
}

fn kind_number(kind: BodyKind) -> u8 {
    KINDS.iter().take_while(|&&other| other != kind).count() as u8
}

fn saved_pose(pose: Pose) -> SavedPose {
    [pose.position().to_bits(), pose.direction().to_bits()]
}

impl Saved {
    pub fn new(snapshot: &Snapshot) -> Self {
        let bodies = &snapshot.bodies;
        let mut saver = Saver::default();
        let stores = [0, LEVEL].map(|base| saver.store(bodies, base));

        let mut contacts = Vec::with_capacity(snapshot.records.len());
        for record in &snapshot.records {
            contacts.push(saver.record(record));
        }
        let mut events = Vec::with_capacity(snapshot.events.len());
        for event in &snapshot.events {
            let began = event.kind == EventKind::Began;
            events.push((began, event.tags, saver.record(&event.pair)));
        }

        // Each pair is kept both ways round, and saved once.
        let mut ignored = Vec::new();
        for &[a, b] in &bodies.ignored {
            if a <= b {
                ignored.push([BodyId::to_pair(a), BodyId::to_pair(b)]);
            }
        }
        let mut changed: Vec<u32> = snapshot.changed.iter().collect();
        changed.sort_unstable();
        let mut departed = Vec::new();
        for (&id, &tag) in &snapshot.departed {
            departed.push((BodyId::to_pair(id), tag));
        }
        let mut attachments = Vec::new();
        for (&id, link) in &bodies.attachments.links {
            attachments.push((
                BodyId::to_pair(id),
                BodyId::to_pair(link.owner),
                saved_pose(link.offset),
            ));
        }

        Self {
            version: VERSION,
            shapes: saver.into_shapes(),
            stores,
            ignored,
            changed,
            departed,
            contacts,
            events,
            attachments,
            encounters: [&snapshot.encounters.log, &snapshot.new_encounters].map(SavedLog::new),
        }
    }
}
