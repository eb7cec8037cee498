//! The hash of a world. It covers what a snapshot saves.

use alloc::vec::Vec;

use crate::math::{Digest, side_number};
use crate::world::bodies::Bodies;
use crate::world::encounter_log::EncounterLog;
use crate::world::pairs::{CachedContact, EventKind, PairRecord};
use crate::world::slot::Slot;
use crate::world::state::World;

impl World {
    /// A hash of everything that decides how the world goes on, to compare
    /// between players. Within one version it is the same on every target.
    ///
    /// Shapes, and the bodies that were inserted as fixed, are read only the
    /// first time and where they have changed.
    pub fn state_hash(&self) -> u64 {
        let mut changed: Vec<u32> = self.changed.iter().collect();
        changed.sort_unstable();
        Digest::of(|digest| {
            add_bodies(digest, &self.bodies);
            digest.add_all(changed, Digest::add);
            digest.add_all(&self.departed, |digest, (id, &tag)| {
                digest.add(id.to_bits());
                digest.add(tag);
            });
            digest.add_all(self.pairs.iter(), add_record);
            digest.add_all(&self.events.items, |digest, event| {
                digest.add(event.kind == EventKind::Began);
                digest.add_all(event.tags, Digest::add);
                add_record(digest, &event.pair);
            });
            add_log(digest, &self.encounters.log);
            add_log(digest, &self.new_encounters);
        })
    }
}

fn add_bodies(digest: &mut Digest, bodies: &Bodies) {
    digest.add_all(&bodies.dynamic, add_slot);
    bodies.level.add_to(digest, add_slot);
    for free in &bodies.free {
        digest.add_all(free.iter().copied(), Digest::add);
    }
    digest.add_all(bodies.ignored.iter().flatten(), |digest, id| {
        digest.add(id.to_bits())
    });
    digest.add_all(&bodies.attachments.links, |digest, (id, link)| {
        digest.add(id.to_bits());
        digest.add(link.owner.to_bits());
        digest.add_pose(link.offset);
    });
}

fn add_slot(digest: &mut Digest, slot: &Slot) {
    digest.add_two([slot.generation, slot.body.is_some().into()]);
    let Some(body) = &slot.body else {
        return;
    };
    let settings = [body.kind as u8, body.flags, side_number(body.solid_side), 0];
    let marks = [slot.was_placed, slot.is_crushed, slot.was_driven, false].map(u8::from);
    digest.add(body.shape.0.hash());
    digest.add_pose(body.pose);
    digest.add_point(slot.leftover);
    digest.add_two([settings, marks].map(u32::from_le_bytes));
    digest.add(body.weight.to_bits());
    digest.add_two([body.layers.bits(), body.mask.bits()]);
    digest.add(body.tag);
}

fn add_record(digest: &mut Digest, record: &PairRecord) {
    digest.add(record.a.to_bits());
    digest.add(record.b.to_bits());
    digest.add_two([record.contact.is_sensor(), record.contact.overlaps()].map(u32::from));
    if let CachedContact::Unions { lazy, .. } = &record.contact {
        for (shape, pose) in &lazy.shapes {
            digest.add(shape.0.hash());
            digest.add_pose(*pose);
        }
    } else {
        let contact = record.contact.contact(false);
        digest.add_point(contact.normal);
        digest.add(contact.depth.to_bits());
    }
}

fn add_log(digest: &mut Digest, log: &EncounterLog) {
    digest.add(log.has_dropped);
    digest.add_all(&log.items, |digest, encounter| {
        digest.add(encounter.kind as u64);
        digest.add(encounter.mover.to_bits());
        digest.add(encounter.target.to_bits());
        digest.add(encounter.mover_tag);
        digest.add(encounter.target_tag);
        if let Some(hit) = encounter.hit {
            digest.add(hit.time.to_bits());
            digest.add_all([hit.normal, hit.point, hit.position], Digest::add_point);
            digest.add(hit.part.to_bits());
            digest.add(hit.own_part.to_bits());
        }
    });
}
