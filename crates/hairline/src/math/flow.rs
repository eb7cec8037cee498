//! Stops a search early.

use core::ops::ControlFlow;

/// A search by distance asks its visitor for the new limit. Nothing is within
/// this one, so it ends the search.
pub(crate) const STOP_SEARCH: f64 = -1.0;

/// Tells a search to stop if `condition` holds, and otherwise to go on.
#[inline]
pub(crate) fn break_if(condition: bool) -> ControlFlow<()> {
    if condition {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
