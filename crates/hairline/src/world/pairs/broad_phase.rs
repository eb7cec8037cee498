//! The broad phase: finds the pairs of bodies whose boxes meet, and of which at
//! least one has changed.
//!
//! The bodies that were inserted as fixed are the *level*, and the rest are
//! *dynamic*. Their boxes are in BVHs, in which the paths to changed boxes are
//! marked. A search of two trees follows only marked paths, so bodies
//! at rest cost nothing.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicUsize, Ordering};

use crate::index::{ChangedPairs, NodePair, Workers};
use crate::world::bodies::Bodies;
use crate::world::id::LEVEL;
use crate::world::index_set::IndexSet;

/// A search is cut into this many tasks for each thread, so that the threads
/// finish together however uneven the tasks are.
const TASKS_PER_THREAD: usize = 128;

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    /// One for each thread.
    pub(super) searchers: Vec<Searcher>,
    /// The pairs of nodes that the threads take in turn.
    tasks: Vec<NodePair>,
}

/// Aligned so that two threads never write to one cache line.
#[derive(Debug, Default)]
#[repr(align(128))]
pub(super) struct Searcher {
    pending: Vec<NodePair>,
    /// The indices of each pair that it has found, the lower first.
    pub candidates: Vec<[u32; 2]>,
}

impl BroadPhase {
    /// Leaves the candidates with the searchers, in no order. The caller has
    /// still to [finish](Self::finish) the update.
    pub fn find_candidates(&mut self, bodies: &mut Bodies, threads: usize) {
        self.searchers.resize_with(threads, Searcher::default);
        for searcher in &mut self.searchers {
            searcher.candidates.clear();
        }
        // Clones share the level's tree, so it is not written unless it has to
        // be.
        if bodies.level_boxes.has_changes() {
            bodies.boxes_mut(LEVEL).refit();
        }
        bodies.dynamic_boxes.main.refit();
        bodies.dynamic_boxes.active.refit();

        let main = &bodies.dynamic_boxes.main.tree;
        let active = &bodies.dynamic_boxes.active.tree;
        let level = &bodies.level_boxes.tree;
        for trees in [[main, main], [main, active], [active, active]] {
            let id_offsets = [0, 0];
            self.search(ChangedPairs { trees, id_offsets });
        }
        for trees in [[main, level], [active, level]] {
            let id_offsets = [0, LEVEL];
            self.search(ChangedPairs { trees, id_offsets });
        }
        // Two fixed bodies are never a pair. So the level can only meet itself
        // if `set_kind` has since made one of its bodies kinematic or movable.
        if bodies.unfixed_in_level > 0 {
            self.search(ChangedPairs {
                trees: [level, level],
                id_offsets: [LEVEL, LEVEL],
            });
        }
    }

    /// Marks every box as unchanged, and keeps the trees in shape.
    pub fn finish(bodies: &mut Bodies, changed: &IndexSet, changed_before: &IndexSet) {
        bodies.dynamic_boxes.finish_update(changed, changed_before);
        if bodies.level_boxes.has_changes() {
            bodies.boxes_mut(LEVEL).clear_marks();
        }
    }

    fn search(&mut self, search: ChangedPairs) {
        self.tasks.clear();
        self.tasks.extend(search.roots());
        let threads = self.searchers.len();
        if threads > 1 {
            let found = &mut self.searchers[0].candidates;
            search.fan_out(&mut self.tasks, found, TASKS_PER_THREAD * threads);
        }

        let tasks = &self.tasks;
        let next_task = AtomicUsize::new(0);
        Workers::each(self.searchers.iter_mut().take(tasks.len()), |searcher| {
            while let Some(&task) = tasks.get(next_task.fetch_add(1, Ordering::Relaxed)) {
                searcher.pending.push(task);
                search.finish(&mut searcher.pending, &mut searcher.candidates);
            }
        });
    }
}
