//! Stops a search early.

use core::ops::ControlFlow;

/// Tells a search to stop if `condition` holds, and otherwise to go on.
#[inline]
pub(crate) fn break_if(condition: bool) -> ControlFlow<()> {
    if condition {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}
