//! When the bodies that a push reaches count as a heap, and how much work it
//! may spend on them.
//!
//! The numbers are set by the benchmark's `heaps` rows, so that a movable
//! pusher takes about a millisecond at most.

/// What a shove in a heap costs, and one that is only a rounding long. Crates
/// that were packed an ulp deep in each other need many of those.
const SHOVE_COST: u32 = 8;
const ROUNDING_SHOVE_COST: u32 = 1;

/// What it costs to look for a body's way out of several others.
const SEARCH_COST: u32 = 64 * SHOVE_COST;

/// After this much, a heap is moved as one. Until then its bodies scatter,
/// which looks better.
const COST_BEFORE_MOVING: u32 = 16 * SHOVE_COST;

/// The limits for a movable pusher, which carries on in the next frame.
const MAX_COST: u32 = 96 * SHOVE_COST;
const MAX_SWEEPS: u32 = 256;

/// A kinematic pusher has to take its substep back, so it gets more.
const MAX_DRIVEN_COST: u32 = 192 * SHOVE_COST;
const MAX_DRIVEN_SWEEPS: u32 = 4096;

pub(in crate::motion) struct HeapBudget {
    cost: u32,
    max_cost: u32,
    /// Moving a heap as one takes a sweep for each of its bodies, as a rule.
    pub sweeps_left: u32,
}

impl Default for HeapBudget {
    fn default() -> Self {
        Self {
            cost: 0,
            max_cost: MAX_COST,
            sweeps_left: MAX_SWEEPS,
        }
    }
}

impl HeapBudget {
    pub const DRIVEN: Self = Self {
        cost: 0,
        max_cost: MAX_DRIVEN_COST,
        sweeps_left: MAX_DRIVEN_SWEEPS,
    };

    /// Charges a shove that has so many `forks` before it in its chain. A fork
    /// is a shoved body with two others in its way.
    pub fn count_shove(&mut self, forks: u32, is_rounding: bool) {
        self.cost += match (forks, is_rounding) {
            // A row is free, however long.
            (0, _) => 0,
            // So is a stack, in which rounding has a body shove both
            // neighbours.
            (1, true) => 0,
            (_, true) => ROUNDING_SHOVE_COST,
            (_, false) => SHOVE_COST,
        };
    }

    pub fn count_search(&mut self) {
        self.cost += SEARCH_COST;
    }

    pub fn has_met_a_heap(&self) -> bool {
        self.cost >= COST_BEFORE_MOVING
    }

    pub fn is_spent(&self) -> bool {
        self.cost >= self.max_cost
    }
}
