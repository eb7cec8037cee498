//! Searching for changed components, by their ticks.

use bevy_ecs::change_detection::Tick;
use bevy_ecs::prelude::*;
use bevy_ecs::query::ArchetypeFilter;

/// The change ticks that are tested at once, with no branch. The compiler makes
/// a few vector instructions of them.
const TICKS_AT_ONCE: usize = 64;

/// A query that can be searched.
pub type Ticked<'w, 's, T, F> = Query<'w, 's, (Entity, Ref<'static, T>), F>;

/// The time between two syncs.
#[derive(Clone, Copy)]
pub struct TickRange {
    pub since: Tick,
    pub now: Tick,
}

impl TickRange {
    /// Bevy clamps old ticks, so an age never wraps.
    #[inline]
    fn contains(self, tick: Tick) -> bool {
        let age = |tick: Tick| self.now.get().wrapping_sub(tick.get());
        age(tick) < age(self.since)
    }

    /// It goes on after a find, so that it has no branch.
    #[inline]
    fn contains_any(self, ticks: &[Tick]) -> bool {
        ticks
            .iter()
            .fold(false, |any, &tick| any | self.contains(tick))
    }

    /// Visits the entities whose component has changed. It passes over the rest
    /// many times faster than the filter `Changed` does.
    #[inline]
    pub fn each_changed<T: Component, F: ArchetypeFilter>(
        self,
        query: &Ticked<T, F>,
        mut visit: impl FnMut(Entity, &T),
    ) {
        // That fails if the game has a sparse component that disables entities.
        let Ok(tables) = query.contiguous_iter() else {
            for (entity, value) in query {
                if self.contains(value.last_changed()) {
                    visit(entity, &value);
                }
            }
            return;
        };
        for (entities, values) in tables {
            let (values, ticks) = ContiguousRef::split(values);
            // That looks back to this system's last run, which is no later than `since`.
            if ticks.summary_tick_is_changed() == Some(false) {
                continue;
            }
            for (chunk, ticks) in ticks.changed().chunks(TICKS_AT_ONCE).enumerate() {
                if !self.contains_any(ticks) {
                    continue;
                }
                for (row, &tick) in (chunk * TICKS_AT_ONCE..).zip(ticks) {
                    if self.contains(tick) {
                        visit(entities[row], &values[row]);
                    }
                }
            }
        }
    }
}
