//! From the saved form back to a snapshot. Nothing in it is trusted.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::Snapshot;
use super::saved::{
    IS_CRUSHED, KINDS, Saved, SavedBody, SavedId, SavedLink, SavedMeeting, SavedPlacing, SavedPose,
    SavedRecord, SavedStore, VERSION, WAS_DRIVEN, WAS_PLACED,
};
use crate::convex::Penetration;
use crate::math::tolerance::MAX_SAVED_REMAINDER_ULPS;
use crate::math::{Pose, Relation, SIDES, Vec2};
use crate::shape::{SavedShape, Shape};
use crate::world::attachments::{Link, MAX_DEPTH};
use crate::world::bodies::{Bodies, is_unfixed};
use crate::world::body::{Body, DISABLED, RESISTING, SENSOR};
use crate::world::encounter_log::IndexedLog;
use crate::world::error::WorldError;
use crate::world::id::{BodyId, LEVEL, store_number};
use crate::world::index_set::IndexSet;
use crate::world::layers::Layers;
use crate::world::pairs::{CachedContact, EventKind, EventRecord, LazyContact, PairRecord};
use crate::world::slot::Slot;

/// The most cells in all the grids of a snapshot: 512 MiB of them.
const MAX_CELLS: u64 = 1 << 28;

/// The longest direction of a crush. It is a unit vector, so this is loose.
const LONGEST_DIRECTION: f64 = 2.0;

const BODY_FLAGS: u8 = SENSOR | DISABLED | RESISTING;
const SLOT_FLAGS: u8 = WAS_PLACED | IS_CRUSHED | WAS_DRIVEN;

/// An error says what is wrong with the snapshot.
type Result<T> = core::result::Result<T, String>;

fn ensure(condition: bool, cause: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(cause.into()) }
}

fn load_pose(saved: SavedPose) -> Pose {
    let [position, rotation] = saved.map(Vec2::from_bits);
    Pose::from_cos_sin(position, rotation.x, rotation.y)
}

pub(super) fn load(saved: Saved) -> Result<Snapshot> {
    let version = saved.version;
    if !(1..=VERSION).contains(&version) {
        return Err(format!(
            "its version is {version}, and this Hairline reads versions 1 to {VERSION}"
        ));
    }
    let loader = Loader::new(saved.shapes)?;
    let mut bodies = loader.bodies(saved.stores, saved.ignored)?;
    link(&mut bodies, saved.attachments)?;

    let mut changed = IndexSet::default();
    for index in saved.changed {
        ensure(bodies.slot(index).is_some(), "a changed body is missing")?;
        changed.insert(index);
    }
    let mut departed = BTreeMap::new();
    for (id, tag) in saved.departed {
        departed.insert(BodyId::from_pair(id), tag);
    }

    let mut records = Vec::with_capacity(saved.contacts.len());
    for record in saved.contacts {
        records.push(loader.record(record, &bodies)?);
    }
    let mut events = Vec::with_capacity(saved.events.len());
    for (began, tags, record) in saved.events {
        let kind = if began {
            EventKind::Began
        } else {
            EventKind::Ended
        };
        let pair = loader.record(record, &bodies)?;
        events.push(EventRecord { kind, tags, pair });
    }
    // Two events may have the same slots, if a body took another's place.
    let are_in_order = records.is_sorted_by(|a, b| a.key() < b.key())
        && events.is_sorted_by_key(|event| event.pair.key());
    ensure(are_in_order, "its pairs are out of order")?;

    let [Some(mut listed), Some(new_encounters)] = saved.encounters.map(|log| log.load()) else {
        return Err("an encounter is not one that a move could have had".into());
    };
    let mut encounters = IndexedLog::default();
    encounters.take_from(&mut listed);

    Ok(Snapshot {
        bodies,
        changed,
        departed,
        records,
        events,
        new_encounters,
        encounters: Arc::new(encounters),
    })
}

fn link(bodies: &mut Bodies, links: Vec<SavedLink>) -> Result<()> {
    for (id, owner, offset) in links {
        let id = BodyId::from_pair(id);
        let owner = BodyId::from_pair(owner);
        let is_free = bodies.get(id).is_ok_and(|body| !body.is_attached());
        ensure(
            is_free && bodies.get(owner).is_ok(),
            "an attachment is repeated, or names a missing body",
        )?;
        let offset =
            WorldError::check_offset(load_pose(offset)).map_err(|error| error.to_string())?;
        bodies.link(id, Link { owner, offset });
    }
    for &id in bodies.attachments.links.keys() {
        let is_shallow = bodies.attachments.owners(id).nth(MAX_DEPTH).is_none();
        ensure(
            is_shallow,
            "its attachments make a loop, or too long a chain",
        )?;
    }
    Ok(())
}

/// The snapshot's shapes, with which it loads what refers to them.
struct Loader {
    shapes: Vec<Shape>,
}

impl Loader {
    fn new(saved: Vec<SavedShape>) -> Result<Self> {
        let cells = saved
            .iter()
            .map(SavedShape::cells)
            .fold(0, u64::saturating_add);
        if cells > MAX_CELLS {
            return Err(format!(
                "its grids have more than {MAX_CELLS} cells, which is the limit"
            ));
        }
        let mut shapes = Vec::with_capacity(saved.len());
        for (index, shape) in saved.into_iter().enumerate() {
            shapes.push(
                shape
                    .load()
                    .map_err(|error| format!("shape {index}: {error}"))?,
            );
        }
        Ok(Self { shapes })
    }

    fn bodies(&self, stores: [SavedStore; 2], ignored: Vec<[SavedId; 2]>) -> Result<Bodies> {
        let [dynamic, level] = stores;
        let mut bodies = Bodies::default();
        self.fill_store(&mut bodies, 0, dynamic)?;
        self.fill_store(&mut bodies, LEVEL, level)?;
        for index in 0..bodies.dynamic.len() as u32 {
            bodies.update_box(index);
        }
        bodies.dynamic_boxes.main.refit();
        bodies.dynamic_boxes.main.clear_marks();

        bodies.len = bodies.iter().count();
        bodies.sensors = bodies.iter().filter(|(_, body)| body.is_sensor()).count();
        bodies.unfixed_in_level = bodies
            .iter()
            .filter(|(id, body)| is_unfixed(*id, body.kind))
            .count();
        for pair in ignored {
            let [a, b] = pair.map(BodyId::from_pair);
            let are_present = bodies.get(a).is_ok() && bodies.get(b).is_ok();
            ensure(are_present, "an ignored pair names a missing body")?;
            bodies.ignored.extend([[a, b], [b, a]]);
        }
        Ok(bodies)
    }

    /// Fills the store whose indices start at `base`.
    fn fill_store(&self, bodies: &mut Bodies, base: u32, saved: SavedStore) -> Result<()> {
        let count = saved.slots.len();
        for (generation, body) in saved.slots {
            let slot = match body {
                Some(body) => self.slot(body, generation)?,
                None => Slot::vacant(generation),
            };
            bodies
                .push_slot(base, slot)
                .map_err(|_| "it has too many bodies")?;
        }
        let mut seen = BTreeSet::new();
        for &number in &saved.free {
            let is_vacant = (number as usize) < count && bodies.at(base + number).is_none();
            ensure(is_vacant && seen.insert(number), "a free slot is not free")?;
        }
        bodies.free[store_number(base)] = Arc::new(saved.free);
        Ok(())
    }

    fn slot(&self, saved: SavedBody, generation: u32) -> Result<Slot> {
        let body = self.body(&saved)?;
        let leftover = Vec2::from_bits(saved.remainder);
        let is_crushed = saved.flags & IS_CRUSHED != 0;
        let longest = if is_crushed {
            LONGEST_DIRECTION
        } else {
            MAX_SAVED_REMAINDER_ULPS * body.pose.ulp()
        };
        let are_flags_known = saved.flags & !(BODY_FLAGS | SLOT_FLAGS) == 0;
        ensure(
            are_flags_known && f64::from(leftover.length()) <= longest,
            "a body's flags or remainder are out of range",
        )?;
        Ok(Slot {
            body: Some(body),
            leftover,
            is_crushed,
            was_placed: saved.flags & WAS_PLACED != 0,
            was_driven: saved.flags & WAS_DRIVEN != 0,
            generation,
        })
    }

    fn body(&self, saved: &SavedBody) -> Result<Body> {
        let (shape, pose) = self.placing(saved.placing)?;
        let kind = KINDS.get(usize::from(saved.kind));
        let kind = *kind.ok_or("a body's kind is unknown")?;
        let solid_side = SIDES.get(usize::from(saved.solid_side));
        let solid_side = *solid_side.ok_or("a body's solid side is unknown")?;
        let weight = f32::from_bits(saved.weight);
        WorldError::check_weight(weight).map_err(|error| error.to_string())?;
        Ok(Body {
            shape,
            pose,
            layers: Layers::from_bits(saved.layers),
            mask: Layers::from_bits(saved.mask),
            tag: saved.tag,
            weight,
            kind,
            flags: saved.flags & BODY_FLAGS,
            solid_side,
        })
    }

    fn placing(&self, saved: SavedPlacing) -> Result<(Shape, Pose)> {
        let (number, pose) = saved;
        let shape = self
            .shapes
            .get(number as usize)
            .ok_or("a shape is missing")?;
        let pose = WorldError::check_pose(load_pose(pose)).map_err(|error| error.to_string())?;
        Ok((shape.clone(), pose))
    }

    fn record(&self, saved: SavedRecord, bodies: &Bodies) -> Result<PairRecord> {
        let [a, b] = saved.ids.map(BodyId::from_pair);
        let have_slots = bodies.slot(a.index).is_some() && bodies.slot(b.index).is_some();
        ensure(
            a.index < b.index && have_slots,
            "a pair names a missing body",
        )?;

        let is_sensor = saved.is_sensor;
        let contact = match saved.meeting {
            SavedMeeting::Convex { normal, depth } => CachedContact::Convex {
                penetration: Penetration {
                    normal: Vec2::from_bits(normal),
                    depth: f32::from_bits(depth),
                },
                is_sensor,
            },
            SavedMeeting::Unions { placings, overlaps } => CachedContact::Unions {
                lazy: LazyContact::new([self.placing(placings[0])?, self.placing(placings[1])?]),
                relation: if overlaps {
                    Relation::Overlapping
                } else {
                    Relation::Touching
                },
                is_sensor,
            },
        };
        Ok(PairRecord { a, b, contact })
    }
}
