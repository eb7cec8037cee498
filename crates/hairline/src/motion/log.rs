//! Enters what a move ran into in the world's [encounters](World::encounters).

use alloc::collections::BTreeSet;

use super::moved::Moved;
use crate::world::{BodyId, EncounterKind, World};

impl World {
    #[inline]
    pub(super) fn log_move(&mut self, id: BodyId, moved: &Moved) {
        for hit in &moved.hits {
            self.log(EncounterKind::Hit, [id, hit.body], Some(hit.hit));
        }
        self.log_sensors(id, &moved.entered, &moved.exited);
    }

    #[inline]
    pub(super) fn log_sensors(&mut self, id: BodyId, entered: &[BodyId], exited: &[BodyId]) {
        for &sensor in entered {
            self.log(EncounterKind::Entered, [id, sensor], None);
        }
        for &sensor in exited {
            self.log(EncounterKind::Exited, [id, sensor], None);
        }
    }

    /// Logs the bodies that a pusher has `shoved`, and the `moves` that took
    /// them where they are.
    pub(super) fn log_shoves(
        &mut self,
        pusher: BodyId,
        shoved: &[BodyId],
        moves: &[(BodyId, Moved)],
    ) {
        for &id in shoved {
            self.log(EncounterKind::Shoved, [pusher, id], None);
        }
        // One push can shove a crate against the same wall many times over.
        let mut pairs = BTreeSet::new();
        for (id, moved) in moves {
            for hit in &moved.hits {
                if pairs.insert([*id, hit.body]) {
                    self.log(EncounterKind::Hit, [*id, hit.body], Some(hit.hit));
                }
            }
            self.log_sensors(*id, &moved.entered, &moved.exited);
        }
    }
}
