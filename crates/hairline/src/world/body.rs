//! A body: a shape, its pose and its settings.

use super::layers::Layers;
use crate::convex::Convex;
use crate::math::{Facing, Pose, Vec2};
use crate::shape::{Placed, Shape};

/// Who moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BodyKind {
    /// Part of the level. Two fixed bodies are never reported as a pair.
    Fixed,
    /// Moved by the game and never pushed, like a lift.
    Kinematic,
    /// Moved by the game, and pushed by others.
    Movable,
}

/// A shape with a pose and settings, ready for
/// [`World::insert`](crate::World::insert).
///
/// ```
/// use hairline::{Body, Shape};
///
/// let coin = Body::fixed(Shape::circle(8.0)?)
///     .at([50.0, 50.0])
///     .sensor()
///     .with_tag(7);
/// assert!(coin.is_sensor());
/// # Ok::<(), hairline::ShapeError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub(crate) shape: Shape,
    pub(crate) pose: Pose,
    pub(super) layers: Layers,
    pub(super) mask: Layers,
    pub(super) tag: u64,
    pub(super) weight: f32,
    pub(super) kind: BodyKind,
    pub(super) flags: u8,
    pub(super) solid_side: Option<Facing>,
}

// The bits of a body's flags. Snapshots store them.
pub(super) const SENSOR: u8 = 1;
pub(super) const DISABLED: u8 = 2;
pub(super) const RESISTING: u8 = 4;

// These spare most bodies a look at the world's attachments. They are set only
// while the body is in a world, and are not saved.
pub(super) const ATTACHED: u8 = 64;
pub(super) const OWNER: u8 = 128;
pub(super) const LINKS: u8 = ATTACHED | OWNER;

impl Body {
    /// A movable body of weight 1, at the origin, on layer 0, that meets every
    /// layer.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            pose: Pose::IDENTITY,
            layers: Layers::DEFAULT,
            mask: Layers::ALL,
            tag: 0,
            weight: 1.0,
            kind: BodyKind::Movable,
            flags: 0,
            solid_side: None,
        }
    }

    /// A body that is part of the level.
    pub fn fixed(shape: Shape) -> Self {
        Self {
            kind: BodyKind::Fixed,
            ..Self::new(shape)
        }
    }

    /// A body that the game moves and nothing pushes.
    pub fn kinematic(shape: Shape) -> Self {
        Self {
            kind: BodyKind::Kinematic,
            ..Self::new(shape)
        }
    }

    /// Puts it at a position, or at a [`Pose`].
    #[must_use]
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self {
            pose: pose.into(),
            ..self
        }
    }

    /// Makes it a sensor, which reports contacts and events but is in nobody's
    /// way.
    #[must_use]
    pub fn sensor(self) -> Self {
        Self {
            flags: self.flags | SENSOR,
            ..self
        }
    }

    /// Makes a movable body resist: other movable bodies cannot push it.
    /// Kinematic ones still can.
    #[must_use]
    pub fn resisting(self) -> Self {
        Self {
            flags: self.flags | RESISTING,
            ..self
        }
    }

    /// Makes it a one-way platform, which only stops moves that come against
    /// its `solid_side`. The side turns with the body. Contacts still see the
    /// whole shape, and so do queries unless their filter is
    /// [`heeding_one_way`](crate::Filter::heeding_one_way).
    #[must_use]
    pub fn one_way(self, solid_side: Facing) -> Self {
        Self {
            solid_side: Some(solid_side),
            ..self
        }
    }

    /// Makes it start [disabled](crate::World::set_enabled).
    #[must_use]
    pub fn disabled(self) -> Self {
        Self {
            flags: self.flags | DISABLED,
            ..self
        }
    }

    /// Sets the layers that it is on.
    #[must_use]
    pub fn with_layers(self, layers: Layers) -> Self {
        Self { layers, ..self }
    }

    /// Sets the layers that it meets.
    #[must_use]
    pub fn with_mask(self, mask: Layers) -> Self {
        Self { mask, ..self }
    }

    /// Attaches a number of your own, such as an entity's id.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Sets its weight. When two movable bodies are parted, the heavier one
    /// moves less.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Its shape.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its position and angle.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Its position.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.pose.position()
    }

    /// Its shape at its pose, for pair queries.
    #[inline]
    pub fn placed(&self) -> Placed<'_> {
        self.shape.at(self.pose)
    }

    /// Fixed, kinematic or movable.
    #[inline]
    pub fn kind(&self) -> BodyKind {
        self.kind
    }

    /// The layers that it is on.
    pub fn layers(&self) -> Layers {
        self.layers
    }

    /// The layers that it meets.
    pub fn mask(&self) -> Layers {
        self.mask
    }

    /// Your number.
    pub fn tag(&self) -> u64 {
        self.tag
    }

    /// Its weight.
    pub fn weight(&self) -> f32 {
        self.weight
    }

    /// Whether it is a sensor.
    #[inline]
    pub fn is_sensor(&self) -> bool {
        self.flags & SENSOR != 0
    }

    /// Whether it [resists](Self::resisting).
    pub fn is_resisting(&self) -> bool {
        self.flags & RESISTING != 0
    }

    /// Its solid side, if it is [one-way](Self::one_way).
    #[inline]
    pub fn solid_side(&self) -> Option<Facing> {
        self.solid_side
    }

    /// Whether it takes part in pairs, queries and moves.
    #[inline]
    pub fn is_enabled(&self) -> bool {
        self.flags & DISABLED == 0
    }

    #[inline]
    pub(crate) fn is_attached(&self) -> bool {
        self.flags & ATTACHED != 0
    }

    /// The solid side of one of its parts, if the body or that tile is one-way.
    #[inline]
    pub(crate) fn solid_side_of(&self, part: &Convex) -> Option<Facing> {
        self.solid_side.or(part.solid_side())
    }

    /// Whether any body is attached to it.
    #[inline]
    pub(crate) fn is_owner(&self) -> bool {
        self.flags & OWNER != 0
    }

    /// Its kind as the moves of other bodies see it. Nothing shoves an attached
    /// body.
    #[inline]
    pub(crate) fn acting_kind(&self) -> BodyKind {
        if self.kind == BodyKind::Movable && self.is_attached() {
            BodyKind::Kinematic
        } else {
            self.kind
        }
    }

    pub(super) fn set_flag(&mut self, flag: u8, is_set: bool) {
        self.flags = if is_set {
            self.flags | flag
        } else {
            self.flags & !flag
        };
    }

    #[inline]
    pub(super) fn layers_meet(&self, other: &Self) -> bool {
        self.mask.intersects(other.layers) & other.mask.intersects(self.layers)
    }
}
