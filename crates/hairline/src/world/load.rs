//! From the saved form back to a world's state. Nothing in it is trusted.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::{String, ToString};
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::bodies::{Bodies, Slot, Store};
use super::body::{Body, BodyKind};
use super::error::WorldError;
use super::id::{BodyId, LEVEL, MAX_BODIES};
use super::index_set::IndexSet;
use super::layers::Layers;
use super::record::{Change, EventKind, Later, Meeting, Record};
use super::saved::{
    IS_CRUSHED, Saved, SavedBody, SavedId, SavedMeeting, SavedPlacing, SavedRecord, SavedStore,
    VERSION, WAS_DRIVEN, WAS_PLACED,
};
use crate::convex::Push;
use crate::math::{Pose, Relation, Vec2};
use crate::shape::{SIDES, SavedShape, Shape};

/// The most cells in all the grids of a snapshot: 512 MiB of them.
const MAX_CELLS: u64 = 1 << 28;

type Result<T> = core::result::Result<T, String>;
type State = (
    Bodies,
    IndexSet,
    BTreeMap<BodyId, u64>,
    Vec<Record>,
    Vec<Change>,
);

fn ensure(condition: bool, cause: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(cause.into()) }
}

fn id_of([index, generation]: SavedId) -> BodyId {
    BodyId { index, generation }
}

pub(super) fn load(saved: Saved) -> Result<State> {
    ensure(
        (1..=VERSION).contains(&saved.version),
        &format!(
            "its version is {}, and this Hairline reads versions 1 to {VERSION}",
            saved.version
        ),
    )?;
    let cells = saved
        .shapes
        .iter()
        .map(SavedShape::cells)
        .fold(0, u64::saturating_add);
    ensure(
        cells <= MAX_CELLS,
        &format!("its grids have more than {MAX_CELLS} cells, which is the limit"),
    )?;
    let shape = |(index, shape): (usize, SavedShape)| {
        shape
            .load()
            .map_err(|error| format!("shape {index}: {error}"))
    };
    let shapes = Shapes(
        saved
            .shapes
            .into_iter()
            .enumerate()
            .map(shape)
            .collect::<Result<_>>()?,
    );

    let [movers, level] = saved.stores.map(|store| shapes.store(store));
    let mut bodies = Bodies {
        movers: movers?,
        level: Arc::new(level?),
        ..Bodies::default()
    };
    let count = |test: &dyn Fn(BodyId, &Body) -> bool| {
        bodies.iter().filter(|(id, body)| test(*id, body)).count()
    };
    let is_unfixed = |id: BodyId, body: &Body| id.index >= LEVEL && body.kind != BodyKind::Fixed;
    (bodies.len, bodies.sensors, bodies.unfixed) = (
        count(&|_, _| true),
        count(&|_, body| body.is_sensor()),
        count(&is_unfixed),
    );
    for [a, b] in saved.ignored.into_iter().map(|pair| pair.map(id_of)) {
        ensure(
            bodies.get(a).and(bodies.get(b)).is_ok(),
            "an ignored pair names a missing body",
        )?;
        bodies.ignored.extend([[a, b], [b, a]]);
    }
    let mut changed = IndexSet::default();
    for index in saved.changed {
        ensure(bodies.slot(index).is_some(), "a changed body is missing")?;
        bodies.store_mut(index).place(index & !LEVEL);
        changed.insert(index);
    }

    let records = saved
        .contacts
        .into_iter()
        .map(|record| shapes.record(record, &bodies))
        .collect::<Result<Vec<_>>>()?;
    let event = |(began, tags, record)| {
        Ok(Change {
            kind: if began {
                EventKind::Began
            } else {
                EventKind::Ended
            },
            tags,
            record: shapes.record(record, &bodies)?,
        })
    };
    let events = saved
        .events
        .into_iter()
        .map(event)
        .collect::<Result<Vec<_>>>()?;
    ensure(
        records.is_sorted_by(|a, b| a.key() < b.key())
            && events.is_sorted_by_key(|event| event.record.key()),
        "its pairs are out of order",
    )?;
    Ok((
        bodies,
        changed,
        saved
            .departed
            .into_iter()
            .map(|(id, tag)| (id_of(id), tag))
            .collect(),
        records,
        events,
    ))
}

struct Shapes(Vec<Shape>);

impl Shapes {
    fn placing(&self, (number, [position, rotation]): SavedPlacing) -> Result<(Shape, Pose)> {
        let (shape, rotation) = (
            self.0.get(number as usize).ok_or("a shape is missing")?,
            Vec2::from_bits(rotation),
        );
        let pose = WorldError::check_pose(Pose::from_cos_sin(
            Vec2::from_bits(position),
            rotation.x,
            rotation.y,
        ));
        Ok((shape.clone(), pose.map_err(|error| error.to_string())?))
    }

    fn body(&self, saved: SavedBody) -> Result<(Body, Vec2)> {
        let ((shape, pose), remainder) = (
            self.placing(saved.placing)?,
            Vec2::from_bits(saved.remainder),
        );
        let kind = *[BodyKind::Fixed, BodyKind::Kinematic, BodyKind::Movable]
            .get(usize::from(saved.kind))
            .ok_or("a body's kind is unknown")?;
        let solid_side = *SIDES
            .get(usize::from(saved.solid_side))
            .ok_or("a body's solid side is unknown")?;
        let weight = WorldError::check_weight(f32::from_bits(saved.weight))
            .map_err(|error| error.to_string())?;
        // Both bounds are loose. They only keep out numbers that no move could have left.
        let longest = if saved.flags & IS_CRUSHED != 0 {
            2.0
        } else {
            64.0 * pose.ulp()
        };
        ensure(
            saved.flags < 2 * WAS_DRIVEN && f64::from(remainder.length()) <= longest,
            "a body's flags or remainder are out of range",
        )?;
        let (layers, mask) = (
            Layers::from_bits(saved.layers),
            Layers::from_bits(saved.mask),
        );
        Ok((
            Body {
                shape,
                pose,
                layers,
                mask,
                tag: saved.tag,
                weight,
                kind,
                flags: saved.flags & !(WAS_PLACED | IS_CRUSHED | WAS_DRIVEN),
                solid_side,
            },
            remainder,
        ))
    }

    fn store(&self, SavedStore { slots, free }: SavedStore) -> Result<Store> {
        ensure(slots.len() <= MAX_BODIES, "it has too many bodies")?;
        let (mut store, mut seen) = (
            Store {
                free,
                ..Store::default()
            },
            BTreeSet::new(),
        );
        for (number, (generation, body)) in (0..).zip(slots) {
            let flags = body.as_ref().map_or(0, |body| body.flags);
            let (body, remainder) = body.map(|body| self.body(body)).transpose()?.unzip();
            store.slots.push(Slot {
                body,
                leftover: remainder.unwrap_or_default(),
                is_crushed: flags & IS_CRUSHED != 0,
                was_placed: flags & WAS_PLACED != 0,
                was_driven: flags & WAS_DRIVEN != 0,
                generation,
            });
            store.place(number);
        }
        store.boxes.refit();
        store.boxes.settle();
        let is_vacant = |&number: &u32| {
            store
                .slots
                .get(number as usize)
                .is_some_and(|slot| slot.body.is_none())
                && seen.insert(number)
        };
        ensure(store.free.iter().all(is_vacant), "a free slot is not free").map(|()| store)
    }

    fn record(
        &self,
        SavedRecord {
            ids,
            is_sensor,
            meeting,
        }: SavedRecord,
        bodies: &Bodies,
    ) -> Result<Record> {
        let [a, b] = ids.map(id_of);
        ensure(
            a.index < b.index && bodies.slot(a.index).and(bodies.slot(b.index)).is_some(),
            "a pair names a missing body",
        )?;
        let meeting = match meeting {
            SavedMeeting::Convex { normal, depth } => Meeting::Convex {
                push: Push {
                    normal: Vec2::from_bits(normal),
                    depth: f32::from_bits(depth),
                },
                is_sensor,
            },
            SavedMeeting::Unions {
                placings: [first, second],
                overlaps,
            } => {
                let relation = if overlaps {
                    Relation::Overlapping
                } else {
                    Relation::Touching
                };
                Meeting::Unions {
                    later: Later::new([self.placing(first)?, self.placing(second)?]),
                    relation,
                    is_sensor,
                }
            }
        };
        Ok(Record { a, b, meeting })
    }
}
