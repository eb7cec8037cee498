//! What the tests share.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hairline::prelude::*;

pub const ALL: &SpatialQueryFilter = &SpatialQueryFilter::ALL;

/// The length of a fixed step, in seconds.
pub const STEP: f32 = 1.0 / 64.0;

/// An app in which each `update` is one fixed step.
pub fn app() -> App {
    app_with(HairlinePlugin::default())
}

pub fn app_with<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .add_plugins(plugins);
    let step = Time::<Fixed>::default().timestep();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(step));
    // The first has no fixed step.
    app.update();
    app
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

pub fn square() -> Collider {
    Collider::rectangle(16.0, 16.0)
}

/// A fixed floor whose top is at y = 0.
pub fn floor() -> impl Bundle {
    (
        Collider::rectangle(1000.0, 16.0),
        BodyKind::Fixed,
        at(0.0, -8.0),
    )
}

pub trait Stage {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_>;
    fn transform(&mut self, entity: Entity) -> Mut<'_, Transform>;
    fn position(&self, entity: Entity) -> Vec2;
    fn colliding(&self, entity: Entity) -> Vec<Entity>;
    fn messages<M: Message>(&mut self) -> Vec<M>;
    fn ask<T: 'static>(
        &mut self,
        question: impl Fn(SpatialQuery) -> T + Send + Sync + 'static,
    ) -> T;
    fn act<T: 'static>(&mut self, action: impl Fn(MoveAndSlide) -> T + Send + Sync + 'static) -> T;

    fn at_point(&mut self, x: f32, y: f32) -> Vec<Entity> {
        self.ask(move |spatial| spatial.at_point(vec2(x, y), ALL))
    }
}

impl Stage for App {
    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    fn transform(&mut self, entity: Entity) -> Mut<'_, Transform> {
        self.world_mut().get_mut(entity).unwrap()
    }

    fn position(&self, entity: Entity) -> Vec2 {
        self.world()
            .get::<Transform>(entity)
            .unwrap()
            .translation
            .truncate()
    }

    fn colliding(&self, entity: Entity) -> Vec<Entity> {
        let list = self.world().get::<CollidingEntities>(entity).unwrap();
        list.iter().copied().collect()
    }

    /// Those that have come since the last call.
    fn messages<M: Message>(&mut self) -> Vec<M> {
        self.world_mut()
            .resource_mut::<Messages<M>>()
            .drain()
            .collect()
    }

    fn ask<T: 'static>(
        &mut self,
        question: impl Fn(SpatialQuery) -> T + Send + Sync + 'static,
    ) -> T {
        let system = move |spatial: SpatialQuery| Some(question(spatial));
        let answer: Option<T> = self.world_mut().run_system_once(system).unwrap();
        answer.unwrap()
    }

    fn act<T: 'static>(&mut self, action: impl Fn(MoveAndSlide) -> T + Send + Sync + 'static) -> T {
        let system = move |mover: MoveAndSlide| Some(action(mover));
        let answer: Option<T> = self.world_mut().run_system_once(system).unwrap();
        answer.unwrap()
    }
}

#[track_caller]
pub fn assert_near(actual: Vec2, expected: Vec2) {
    assert!(
        actual.distance(expected) < 1e-3,
        "{actual} is not {expected}"
    );
}
