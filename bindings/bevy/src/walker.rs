//! The platformer's character.

use bevy_ecs::prelude::*;
use bevy_math::Vec2;
use bevy_time::Time;
use hairline::{BodyId, WorldError};

use crate::bodies::{Bodies, CollisionWorld};
use crate::moves::attempt;
use crate::results::Walked;

/// Moves an entity with a [`Collider`](crate::Collider) as a platformer's character:
/// it stands still on slopes, follows the ground, climbs steps and rides platforms.
///
/// Set its `velocity`, gravity and jumps included. The plugin moves it by that in
/// each step, and takes from the velocity what goes into a floor, wall or ceiling.
/// Every field can be changed at any time.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct Walker {
    /// In units a second. On the floor, the run is measured along the ground.
    pub velocity: Vec2,
    /// The direction against gravity. The default is +y.
    pub up_direction: Vec2,
    /// The steepest slope that counts as floor, in radians. The default is 50°.
    pub max_slope: f32,
    /// The highest ledge that it steps up or down. The default is 0.
    pub step_height: f32,
    /// How far a jump may be moved aside at a ceiling's corner. The default is 0.
    pub corner_correction: f32,
    /// Whether it follows the ground down, which is the default, or flies off the
    /// tops of slopes.
    pub is_snapping: bool,
    /// Whether it shoves the movable colliders that it walks into. They do not
    /// fall by themselves, so give each a walker of its own.
    pub is_pushing: bool,
    /// What the library remembers between steps, such as the floor that it rides.
    memory: Option<hairline::Walker>,
    is_dropping: bool,
    last_step: Option<Walked>,
}

impl Default for Walker {
    fn default() -> Self {
        let usual = hairline::Walker::new(BodyId::from_bits(0), Vec2::Y);
        Self {
            velocity: Vec2::ZERO,
            up_direction: Vec2::Y,
            max_slope: usual.max_slope(),
            step_height: usual.step_height(),
            corner_correction: usual.corner_correction(),
            is_snapping: usual.is_snapping(),
            is_pushing: usual.is_pushing(),
            memory: None,
            is_dropping: false,
            last_step: None,
        }
    }
}

impl Walker {
    /// Sets [`max_slope`](Self::max_slope).
    #[must_use]
    pub fn with_max_slope(mut self, radians: f32) -> Self {
        self.max_slope = radians;
        self
    }

    /// Sets [`step_height`](Self::step_height).
    #[must_use]
    pub fn with_step_height(mut self, height: f32) -> Self {
        self.step_height = height;
        self
    }

    /// Sets [`corner_correction`](Self::corner_correction).
    #[must_use]
    pub fn with_corner_correction(mut self, distance: f32) -> Self {
        self.corner_correction = distance;
        self
    }

    /// Sets [`is_pushing`](Self::is_pushing).
    #[must_use]
    pub fn pushing(mut self) -> Self {
        self.is_pushing = true;
        self
    }

    /// Whether the last step ended on the floor.
    pub fn is_on_floor(&self) -> bool {
        self.last_step().is_some_and(|step| step.floor.is_some())
    }

    /// What came of the last step, if it could be made.
    pub fn last_step(&self) -> Option<&Walked> {
        self.last_step.as_ref()
    }

    /// Makes the next step down fall through the one-way platform underfoot.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    fn step(
        &mut self,
        bodies: &mut Bodies,
        id: BodyId,
        seconds: f32,
    ) -> Result<Walked, WorldError> {
        // An entity gets a new body if it has been without one.
        self.memory.take_if(|memory| memory.body() != id);
        let walker = self
            .memory
            .get_or_insert(hairline::Walker::new(id, self.up_direction));
        if walker.up_direction().to::<Vec2>() != self.up_direction {
            walker.set_up_direction(self.up_direction);
        }
        walker.set_max_slope(self.max_slope);
        walker.set_step_height(self.step_height);
        walker.set_corner_correction(self.corner_correction);
        walker.set_snapping(self.is_snapping);
        walker.set_pushing(self.is_pushing);
        if std::mem::take(&mut self.is_dropping) {
            walker.drop_through();
        }

        let walked = walker.step(&mut bodies.world, self.velocity * seconds)?;
        self.velocity = walked.clip(self.velocity).to();
        bodies.mark_unsaved(&[id]);
        bodies.mark_unsaved(&walked.shoved);
        Ok(Walked::of(bodies, bodies.entity_of(id), &walked))
    }
}

/// A walker's place in the order of steps.
struct Turn<'a> {
    height: f32,
    id: Option<BodyId>,
    entity: Entity,
    walker: Mut<'a, Walker>,
}

/// Steps the walkers from the lowest up, so that none lags behind one that it
/// stands on. Those at one height go in the order of their bodies.
pub(crate) fn step_walkers(
    mut walkers: Query<(Entity, &mut Walker)>,
    world: Res<CollisionWorld>,
    time: Res<Time>,
) {
    let bodies = &mut *world.write();
    let mut order = Vec::new();
    for (entity, walker) in &mut walkers {
        let id = bodies.id_of(entity);
        let height = id.map_or(0.0, |id| height_of_feet(bodies, id, walker.up_direction));
        order.push(Turn {
            height,
            id,
            entity,
            walker,
        });
    }
    order.sort_unstable_by(|a, b| a.height.total_cmp(&b.height).then(a.id.cmp(&b.id)));

    for Turn {
        entity, mut walker, ..
    } in order
    {
        let step = |bodies: &mut Bodies, id| walker.step(bodies, id, time.delta_secs());
        walker.last_step = attempt(bodies, entity, step);
    }
}

fn height_of_feet(bodies: &Bodies, id: BodyId, up: Vec2) -> f32 {
    let Ok(body) = bodies.world.body(id) else {
        return 0.0;
    };
    let up = up.normalize_or_zero();
    let corners = body.placed().bounds().corners();
    corners
        .into_iter()
        .map(|corner| corner.dot(up))
        .fold(f32::INFINITY, f32::min)
}
