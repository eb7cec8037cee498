//! The lines that the debug plugin hands to the renderer.

use bevy::gizmos::GizmoPlugin;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy_hairline::prelude::*;

use crate::stage::*;

/// The points of the next frame's lines.
fn drawn(app: &mut App) -> Vec<Vec2> {
    app.update();
    let assets = app.world().resource::<Assets<GizmoAsset>>();
    let points = assets
        .iter()
        .flat_map(|(_, asset)| &asset.buffer().strip_positions);
    points
        .filter(|point| point.is_finite())
        .map(|point| point.truncate())
        .collect()
}

#[test]
fn outlines_are_drawn_where_entities_are_with_contacts_on_request() {
    let mut app = app_with((
        AssetPlugin::default(),
        MeshPlugin,
        GizmoPlugin,
        HairlinePlugin::default(),
        HairlineDebugPlugin::default(),
    ));
    let entity = app.spawn(square());
    app.spawn((Collider::rectangle(8.0, 8.0), at(110.0, 0.0)));
    app.add_systems(Update, move |mut all: Query<&mut Transform>| {
        all.get_mut(entity).unwrap().translation.x = 100.0
    });
    let plain = drawn(&mut app);
    assert!(plain.contains(&vec2(92.0, 8.0)) && plain.contains(&vec2(114.0, -4.0)));
    assert_eq!(plain.len(), 10);

    let mut store = app.world_mut().resource_mut::<GizmoConfigStore>();
    store.config_mut::<HairlineGizmos>().1.contacts = true;
    assert!(drawn(&mut app).len() > plain.len());

    let mut store = app.world_mut().resource_mut::<GizmoConfigStore>();
    store.config_mut::<HairlineGizmos>().0.enabled = false;
    app.update();
    app.update();
    assert_eq!(drawn(&mut app), []);
}
