//! The components that say how a collider behaves.
//!
//! They are immutable, so a change is an `insert`, which the plugin hears of. It
//! then never has to look through them.

use bevy_ecs::prelude::*;
use hairline::{Facing, Layers};

/// Who moves a collider. Without this component, a collider has the kind of its
/// nearest ancestor that has one, or else is movable.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[component(immutable)]
#[doc(alias = "RigidBody")]
pub enum BodyKind {
    /// Part of the level. Nothing pushes it, and two of them send no events.
    #[doc(alias = "Static")]
    Fixed,
    /// Like a lift: nothing pushes it, and a change of its `Transform` pushes
    /// and carries others. A jump of more than its own diagonal only places it.
    Kinematic,
    /// Others can push it.
    #[default]
    Movable,
}

impl From<BodyKind> for hairline::BodyKind {
    fn from(kind: BodyKind) -> Self {
        match kind {
            BodyKind::Fixed => Self::Fixed,
            BodyKind::Kinematic => Self::Kinematic,
            BodyKind::Movable => Self::Movable,
        }
    }
}

impl From<hairline::BodyKind> for BodyKind {
    fn from(kind: hairline::BodyKind) -> Self {
        match kind {
            hairline::BodyKind::Fixed => Self::Fixed,
            hairline::BodyKind::Kinematic => Self::Kinematic,
            hairline::BodyKind::Movable => Self::Movable,
        }
    }
}

/// Makes a collider send events and be in nobody's way. Walls still stop its own moves.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct Sensor;

/// Which colliders meet. Two do if each one's `filters` hold a layer of the
/// other's `memberships`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[component(immutable)]
pub struct CollisionLayers {
    /// The layers that it is on. The default is layer 0.
    pub memberships: Layers,
    /// The layers that it meets. The default is all of them.
    pub filters: Layers,
}

impl CollisionLayers {
    /// On the first layers, and meeting the second.
    pub const fn new(memberships: Layers, filters: Layers) -> Self {
        Self {
            memberships,
            filters,
        }
    }
}

impl Default for CollisionLayers {
    fn default() -> Self {
        Self::new(Layers::DEFAULT, Layers::ALL)
    }
}

/// Makes a collider stop only the moves that come against this side of it. The
/// side turns and mirrors with the entity. The default is the top, `PlusY`.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[component(immutable)]
pub struct OneWay(pub Facing);

impl Default for OneWay {
    fn default() -> Self {
        Self(Facing::PlusY)
    }
}

/// Keeps other movable colliders from pushing this one. Kinematic ones still can.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct Resisting;

/// Of two movable colliders that are separated, the heavier moves less.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[component(immutable)]
pub struct Weight(pub f32);

impl Default for Weight {
    fn default() -> Self {
        Self(1.0)
    }
}

/// Makes a collider meet nothing, and hides it from queries. Those of its
/// children stay as they are.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct ColliderDisabled;

/// The entities that this one passes through, such as the ship that fired it.
/// One of a pair naming the other is enough. Name each hit box too.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[component(immutable)]
pub struct IgnoredColliders(#[entities] pub Vec<Entity>);
