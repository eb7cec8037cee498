//! Spawning a Tiled or LDtk level.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_math::{Mat2, Vec2};
use bevy_transform::components::Transform;
use hairline::Tile;
use hairline_scene::{Entry, Label, Marker, Scene};

use crate::collider::Collider;
use crate::placement::about_z;
use crate::settings::{
    BodyKind, ColliderDisabled, CollisionLayers, IgnoredColliders, OneWay, Resisting, Sensor,
    Weight,
};
use crate::stretch::{stretched, stretched_side};

/// From an editor's coordinates, which have y down, to Bevy's.
const FLIP: Mat2 = Mat2::from_diagonal(Vec2::new(1.0, -1.0));

/// A level that a [`Loader`](hairline_scene::Loader) has read. Each of its bodies and
/// markers becomes a child of the entity, with a [`LevelLabel`] and a `Name`.
///
/// The level stands as it does in its editor, with the editor's origin at the
/// entity. So it reaches towards +x and −y, and the rows of its grids count from the
/// bottom. To remove or replace the component despawns those children.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = spawn_children, on_discard = despawn_children)]
#[require(Transform)]
pub struct Level(Arc<Scene>);

impl Level {
    /// What was read, in the editor's coordinates. Its warnings are logged as it is
    /// spawned.
    pub fn scene(&self) -> &Scene {
        &self.0
    }
}

impl From<Scene> for Level {
    fn from(scene: Scene) -> Self {
        Self(Arc::new(scene))
    }
}

/// What a level's editor says about a thing. It dereferences to the `name`, `class`,
/// `layer` and `properties`.
///
/// It is added together with the rest, so observe that to give a thing its sprite.
#[derive(Component, Clone, Debug, PartialEq)]
pub struct LevelLabel {
    label: Label,
    tiles: BTreeMap<Tile, Label>,
}

impl LevelLabel {
    /// For a tile grid, the label of a tile that has a class or properties.
    pub fn of_tile(&self, tile: Tile) -> Option<&Label> {
        self.tiles.get(&tile)
    }
}

impl Deref for LevelLabel {
    type Target = Label;

    fn deref(&self) -> &Label {
        &self.label
    }
}

/// A point of a level, or an object that was not chosen to collide. The entity is at
/// its middle.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LevelMarker {
    /// The size of the box around it. A point's is zero.
    pub size: Vec2,
}

fn spawn_children(mut world: DeferredWorld, context: HookContext) {
    let root = context.entity;
    let Some(Level(scene)) = world.get::<Level>(root).cloned() else {
        return;
    };
    for warning in &scene.warnings {
        log::warn!("The level of entity {root}: {warning}");
    }

    let mut commands = world.commands();
    let mut entities = Vec::new();
    for entry in &scene.entries {
        entities.push(spawn_entry(&mut commands, root, entry));
    }
    for marker in &scene.markers {
        spawn_marker(&mut commands, root, marker);
    }
    let mut ignored: BTreeMap<Entity, Vec<Entity>> = BTreeMap::new();
    for &[a, b] in &scene.ignored {
        if let (Some(&a), Some(&b)) = (entities.get(a), entities.get(b)) {
            ignored.entry(a).or_default().push(b);
        }
    }
    for (entity, others) in ignored {
        commands.entity(entity).try_insert(IgnoredColliders(others));
    }
}

fn despawn_children(mut world: DeferredWorld, context: HookContext) {
    let children = world.get::<Children>(context.entity);
    for child in children.map_or(Vec::new(), |children| children.to_vec()) {
        if world.get::<LevelLabel>(child).is_some() {
            world.commands().entity(child).try_despawn();
        }
    }
}

fn labelled(label: &Label, tiles: BTreeMap<Tile, Label>) -> impl Bundle {
    let name = Name::new(label.name.clone());
    let label = label.clone();
    (name, LevelLabel { label, tiles })
}

fn spawn_entry(commands: &mut Commands, root: Entity, entry: &Entry) -> Entity {
    let body = &entry.body;
    let rotation = about_z(-body.pose().angle());
    let mut entity = commands.spawn((
        ChildOf(root),
        BodyKind::from(body.kind()),
        CollisionLayers::new(body.layers(), body.mask()),
        Weight(body.weight()),
    ));
    if let Some(side) = body.solid_side() {
        entity.insert(OneWay(stretched_side(side, FLIP)));
    }
    entity.insert_if(Sensor, || body.is_sensor());
    entity.insert_if(Resisting, || body.is_resisting());
    entity.insert_if(ColliderDisabled, || !body.is_enabled());

    // The shape is flipped, and not the entity, whose sprite would flip with it.
    match stretched(body.shape(), FLIP) {
        Ok(flipped) => {
            let origin = FLIP * body.pose().to_world(FLIP * flipped.shift).to::<Vec2>();
            let transform = Transform::from_translation(origin.extend(0.0)).with_rotation(rotation);
            entity.insert((Collider::from(flipped.shape), transform));
        }
        Err(fault) => log::error!("Entity {} {fault}", entity.id()),
    }
    // This comes last, so that its observers find the rest.
    entity
        .insert(labelled(&entry.label, entry.tiles.clone()))
        .id()
}

fn spawn_marker(commands: &mut Commands, root: Entity, marker: &Marker) {
    let position = FLIP * marker.position.to::<Vec2>();
    commands.spawn((
        ChildOf(root),
        Transform::from_translation(position.extend(0.0)),
        LevelMarker {
            size: marker.bounds.size().to(),
        },
        labelled(&marker.label, BTreeMap::new()),
    ));
}
