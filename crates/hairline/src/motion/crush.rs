use crate::world::BodyId;

/// A body that overlaps another and has no room to get out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crush {
    /// The body that is caught.
    pub body: BodyId,
    /// The body that it overlaps, or a kinematic one that has just passed
    /// through it.
    pub pressed_by: BodyId,
    /// What is in the way and does not yield. It may be at the far end of a row
    /// of crates, and it is `pressed_by` again if one body holds it from both
    /// sides, as a level's floor and roof can.
    pub blocked_by: BodyId,
}
