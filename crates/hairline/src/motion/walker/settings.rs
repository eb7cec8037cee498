//! A walker's settings, and what it remembers from step to step.

use super::drop::Dropping;
use super::limits::MaxSlope;
use super::ride::Support;
use crate::math::Vec2;
use crate::world::BodyId;

/// Steep enough for tiles at 45°, and not for those at 2 in 1.
const DEFAULT_SLOPE_DEGREES: f32 = 50.0;

/// Moves a body as a platformer's character: it stands still on slopes, follows
/// the ground, climbs steps and rides platforms. Gravity and jumping stay with
/// the game.
///
/// ```
/// use hairline::{Body, Shape, Vec2, Walker, World};
///
/// let mut world = World::new();
/// world.insert(Body::fixed(Shape::rect(320.0, 16.0)?).at([160.0, 200.0]))?;
/// let player = Body::new(Shape::rect(12.0, 16.0)?).at([40.0, 100.0]);
/// let player = world.insert(player)?;
/// let up = [0.0, -1.0]; // y is down
/// let mut walker = Walker::new(player, up).with_step_height(4.0);
///
/// let mut velocity = Vec2::ZERO;
/// for _frame in 0..60 {
///     velocity = Vec2::new(2.0, velocity.y + 0.5);
///     velocity = walker.step(&mut world, velocity)?.clip(velocity);
/// }
/// assert!(walker.is_on_floor());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A setting that is out of range is refused by the next step.
///
/// It is a plain value, so a game that rolls back saves it along with the
/// world. Its `serde` form is stable: a walker that is saved beside a snapshot
/// loads in every later release.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Walker {
    pub(super) body: BodyId,
    pub(super) up: Vec2,
    pub(super) max_slope: MaxSlope,
    pub(super) step_height: f32,
    pub(super) corner_correction: f32,
    pub(super) snaps: bool,
    pub(super) pushes: bool,
    /// Whether the next step that goes down is to drop through the floor.
    pub(super) wants_to_drop: bool,
    /// `None` in the air.
    pub(super) support: Option<Support>,
    pub(super) dropping: Dropping,
}

impl Walker {
    /// A walker for a body. `up` is the direction against gravity:
    /// `[0.0, -1.0]` if y is down. It walks on slopes of up to 50°, follows
    /// them down, and climbs no steps.
    pub fn new(body: BodyId, up: impl Into<[f32; 2]>) -> Self {
        Self {
            body,
            up: Vec2::of(up),
            max_slope: MaxSlope::new(DEFAULT_SLOPE_DEGREES.to_radians()),
            step_height: 0.0,
            corner_correction: 0.0,
            snaps: true,
            pushes: false,
            wants_to_drop: false,
            support: None,
            dropping: Dropping::default(),
        }
    }

    /// Sets the steepest slope that counts as floor, in radians, below a
    /// quarter turn.
    #[must_use]
    pub fn with_max_slope(self, radians: f32) -> Self {
        Self {
            max_slope: MaxSlope::new(radians),
            ..self
        }
    }

    /// Sets the highest ledge that it steps up, or down, without leaving the
    /// ground.
    #[must_use]
    pub fn with_step_height(self, height: f32) -> Self {
        Self {
            step_height: height,
            ..self
        }
    }

    /// Lets a jump slip round the corner of a ceiling, by moving up to this far
    /// sideways: see
    /// [`MoveOptions::with_corner_correction`](crate::MoveOptions::with_corner_correction).
    #[must_use]
    pub fn with_corner_correction(self, distance: f32) -> Self {
        Self {
            corner_correction: distance,
            ..self
        }
    }

    /// Lets it fly off the tops of slopes, and not follow the ground down.
    #[must_use]
    pub fn without_snapping(self) -> Self {
        Self {
            snaps: false,
            ..self
        }
    }

    /// Lets it shove the movable bodies that it walks into, in chains, as
    /// [`World::push`](crate::World::push) does. They do not fall by
    /// themselves: give each a walker of its own, or
    /// [`slide`](crate::World::slide) it down.
    #[must_use]
    pub fn pushing(self) -> Self {
        Self {
            pushes: true,
            ..self
        }
    }

    /// The body that it moves.
    pub fn body(&self) -> BodyId {
        self.body
    }

    /// Whether the last step ended on the floor.
    pub fn is_on_floor(&self) -> bool {
        self.support.is_some()
    }

    /// Changes the direction against gravity.
    pub fn set_up_direction(&mut self, up: impl Into<[f32; 2]>) {
        self.up = Vec2::of(up);
    }

    /// The direction against gravity, as it was given.
    pub fn up_direction(&self) -> Vec2 {
        self.up
    }

    /// The steepest slope that counts as floor, in radians.
    pub fn max_slope(&self) -> f32 {
        self.max_slope.radians
    }

    /// Changes the [steepest slope](Self::with_max_slope).
    pub fn set_max_slope(&mut self, radians: f32) {
        self.max_slope = MaxSlope::new(radians);
    }

    /// The highest ledge that it steps up or down.
    pub fn step_height(&self) -> f32 {
        self.step_height
    }

    /// Changes the [step height](Self::with_step_height).
    pub fn set_step_height(&mut self, height: f32) {
        self.step_height = height;
    }

    /// How far a jump may be moved aside at a ceiling's corner.
    pub fn corner_correction(&self) -> f32 {
        self.corner_correction
    }

    /// Changes the [corner correction](Self::with_corner_correction).
    pub fn set_corner_correction(&mut self, distance: f32) {
        self.corner_correction = distance;
    }

    /// Whether it follows the ground down.
    pub fn is_snapping(&self) -> bool {
        self.snaps
    }

    /// Makes it follow the ground down, or [not](Self::without_snapping).
    pub fn set_snapping(&mut self, is_snapping: bool) {
        self.snaps = is_snapping;
    }

    /// Whether it shoves what it walks into.
    pub fn is_pushing(&self) -> bool {
        self.pushes
    }

    /// Makes it [shove](Self::pushing) what it walks into, or not.
    pub fn set_pushing(&mut self, is_pushing: bool) {
        self.pushes = is_pushing;
    }

    /// Makes it fall through the one-way platform that it stands on, with the
    /// next step that goes down.
    pub fn drop_through(&mut self) {
        self.wants_to_drop = self.is_on_floor();
    }
}
