//! Drawing colliders with gizmos.

use bevy_app::{App, Plugin, PostUpdate};
use bevy_color::Color;
use bevy_ecs::prelude::*;
use bevy_gizmos::prelude::*;
use bevy_math::Vec2;
use bevy_reflect::Reflect;
use bevy_transform::TransformSystems;
use hairline::{Body, BodyKind, Sketch, Stroke, StrokeKind};

use crate::bodies::CollisionWorld;
use crate::plugin::{HairlineSystems, sync_colliders};

const FIXED_COLOR: Color = Color::srgb_u8(0x9d, 0xa7, 0xb9);
const KINEMATIC_COLOR: Color = Color::srgb_u8(0x2f, 0xa5, 0x8a);
const MOVABLE_COLOR: Color = Color::srgb_u8(0x3f, 0x8c, 0xf2);
const SENSOR_COLOR: Color = Color::srgb_u8(0xe0, 0xa5, 0x16);
const ONE_WAY_COLOR: Color = Color::srgb_u8(0xa9, 0x82, 0xd9);
const CONTACT_COLOR: Color = Color::srgb_u8(0xf0, 0x48, 0x3e);

/// Draws the outline of every collider that is not disabled, in a colour for its kind.
///
/// It needs [`HairlinePlugin`](crate::HairlinePlugin), and Bevy's `GizmoPlugin`, which
/// is among the default ones. Its settings are those of [`HairlineGizmos`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HairlineDebugPlugin {}

impl Plugin for HairlineDebugPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<HairlineGizmos>();
        let is_enabled = |store: Res<GizmoConfigStore>| store.config::<HairlineGizmos>().0.enabled;
        app.add_systems(
            PostUpdate,
            (sync_colliders, draw)
                .chain()
                .after(HairlineSystems::Detect)
                .before(TransformSystems::Propagate)
                .run_if(is_enabled),
        );
    }
}

/// The group of gizmos that [`HairlineDebugPlugin`] draws. Change it, or switch it
/// off, in the `GizmoConfigStore`.
#[derive(Clone, Debug, Reflect, GizmoConfigGroup)]
#[non_exhaustive]
pub struct HairlineGizmos {
    /// Also draws the convex parts of each collider.
    pub parts: bool,
    /// Also draws bounding boxes.
    pub bounds: bool,
    /// Also draws the contacts of the last step, with their pushes.
    pub contacts: bool,
    /// The radius of the mark for a point, in the world's units. The default is 1.
    pub point_radius: f32,
}

impl Default for HairlineGizmos {
    fn default() -> Self {
        Self {
            parts: false,
            bounds: false,
            contacts: false,
            point_radius: 1.0,
        }
    }
}

fn draw(world: Res<CollisionWorld>, mut gizmos: Gizmos<HairlineGizmos>) {
    let settings = gizmos.config_ext;
    let mut sketch = Sketch::new();
    if settings.parts {
        sketch = sketch.with_parts();
    }
    if settings.bounds {
        sketch = sketch.with_bounds();
    }
    if settings.contacts {
        sketch = sketch.with_contacts();
    }

    let world = &world.read().world;
    sketch.world(world, |stroke| {
        let color = color_of(world, &stroke);
        match (stroke.kind, stroke.points) {
            (StrokeKind::Fill, _) => {}
            (_, [point]) => {
                gizmos.circle_2d(point.to::<Vec2>(), settings.point_radius, color);
            }
            (_, points) => gizmos.linestrip_2d(points.iter().map(|point| point.to()), color),
        }
    });
}

fn color_of(world: &hairline::World, stroke: &Stroke) -> Color {
    let body = stroke.body.and_then(|id| world.body(id).ok());
    match (stroke.kind, body) {
        (StrokeKind::Contact | StrokeKind::Push, _) | (_, None) => CONTACT_COLOR,
        (_, Some(body)) => color_of_body(body),
    }
}

fn color_of_body(body: &Body) -> Color {
    match body.kind() {
        _ if body.is_sensor() => SENSOR_COLOR,
        _ if body.solid_side().is_some() => ONE_WAY_COLOR,
        BodyKind::Fixed => FIXED_COLOR,
        BodyKind::Kinematic => KINEMATIC_COLOR,
        BodyKind::Movable => MOVABLE_COLOR,
    }
}
