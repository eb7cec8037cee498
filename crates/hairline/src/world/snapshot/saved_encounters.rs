//! A log of encounters as plain numbers. Each f32 is its bits.

use alloc::vec::Vec;

use crate::convex::PartId;
use crate::math::Vec2;
use crate::query::Hit;
use crate::world::encounter_log::{Encounter, EncounterKind, EncounterLog};
use crate::world::id::BodyId;

/// A kind is saved as its place here.
const KINDS: [EncounterKind; 5] = [
    EncounterKind::Hit,
    EncounterKind::Shoved,
    EncounterKind::Crushed,
    EncounterKind::Entered,
    EncounterKind::Exited,
];

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub(super) struct SavedLog {
    items: Vec<SavedEncounter>,
    has_dropped: bool,
}

#[derive(serde::Serialize, serde::Deserialize)]
struct SavedEncounter {
    kind: u8,
    /// The mover and the target, each as its index and its generation.
    ids: [[u32; 2]; 2],
    tags: [u64; 2],
    hit: Option<SavedHit>,
}

/// A move's hit never starts inside.
#[derive(serde::Serialize, serde::Deserialize)]
struct SavedHit {
    time: u32,
    normal: [u32; 2],
    point: [u32; 2],
    position: [u32; 2],
    /// The target's and the mover's, each as its member and its index.
    parts: [[u32; 2]; 2],
}

impl SavedLog {
    pub fn new(log: &EncounterLog) -> Self {
        Self {
            items: log.items.iter().map(SavedEncounter::new).collect(),
            has_dropped: log.has_dropped,
        }
    }

    /// `None` if an encounter is one that no move could have logged.
    pub fn load(self) -> Option<EncounterLog> {
        let items: Option<_> = self.items.into_iter().map(SavedEncounter::load).collect();
        Some(EncounterLog {
            items: items?,
            has_dropped: self.has_dropped,
        })
    }
}

impl SavedEncounter {
    fn new(encounter: &Encounter) -> Self {
        let kinds_before = KINDS.iter().take_while(|&&kind| kind != encounter.kind);
        Self {
            kind: kinds_before.count() as u8,
            ids: [encounter.mover, encounter.target].map(BodyId::to_pair),
            tags: [encounter.mover_tag, encounter.target_tag],
            hit: encounter.hit.map(SavedHit::new),
        }
    }

    fn load(self) -> Option<Encounter> {
        let kind = *KINDS.get(usize::from(self.kind))?;
        let [mover, target] = self.ids.map(BodyId::from_pair);
        let is_possible = mover != target && self.hit.is_some() == (kind == EncounterKind::Hit);
        is_possible.then_some(Encounter {
            kind,
            mover,
            target,
            mover_tag: self.tags[0],
            target_tag: self.tags[1],
            hit: self.hit.map(SavedHit::load),
        })
    }
}

impl SavedHit {
    fn new(hit: Hit) -> Self {
        debug_assert!(!hit.started_inside);
        Self {
            time: hit.time.to_bits(),
            normal: hit.normal.to_bits(),
            point: hit.point.to_bits(),
            position: hit.position.to_bits(),
            parts: [hit.part, hit.own_part].map(|part| [part.member, part.index]),
        }
    }

    fn load(self) -> Hit {
        let [part, own_part] = self.parts.map(|[member, index]| PartId { member, index });
        Hit {
            time: f32::from_bits(self.time),
            normal: Vec2::from_bits(self.normal),
            point: Vec2::from_bits(self.point),
            position: Vec2::from_bits(self.position),
            started_inside: false,
            part,
            own_part,
        }
    }
}
