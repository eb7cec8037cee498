//! Following transforms down the hierarchy.
//!
//! `GlobalTransform` is of no use here. It is a frame late, and its matrix
//! cannot be taken apart without rounding.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use super::edit::{Context, Settings, remove_body, update_body};
use super::platforms::Push;
use crate::bodies::{Bodies, Change};
use crate::fault::Fault;
use crate::placement::Placement;
use crate::settings::BodyKind;

#[derive(QueryData)]
struct Node {
    transform: Option<&'static Transform>,
    kind: Option<&'static BodyKind>,
    parent: Option<&'static ChildOf>,
    children: Option<&'static Children>,
}

/// The hierarchy, and the colliders in it.
#[derive(SystemParam)]
pub struct Tree<'w, 's> {
    nodes: Query<'w, 's, Node, Allow<Disabled>>,
    colliders: Query<'w, 's, Settings, With<Transform>>,
    ancestors: Local<'s, Vec<Entity>>,
    /// Entities that are yet to be visited, each with the context of its parent.
    stack: Local<'s, Vec<(Entity, Option<Context>)>>,
}

impl Tree<'_, '_> {
    pub fn contains(&self, entity: Entity) -> bool {
        self.nodes.contains(entity)
    }

    /// Updates the bodies of these entities and of all below them. It gives the
    /// moves that platforms have yet to make.
    pub fn update(&mut self, bodies: &mut Bodies, changed: &[Entity]) -> Vec<Push> {
        let mut pushes = Vec::new();
        for &entity in changed {
            if !has_changed(bodies, entity) {
                continue;
            }
            if let Err(fault) = self.find_ancestors(bodies, entity) {
                bodies.records.get_or_add(entity).change = Change::None;
                remove_body(bodies, entity);
                bodies.report(entity, fault);
                continue;
            }
            // One with a changed ancestor is reached from there, after its owner.
            if !self
                .ancestors
                .iter()
                .any(|&ancestor| has_changed(bodies, ancestor))
            {
                self.update_from(bodies, entity, &mut pushes);
            }
        }
        pushes
    }

    /// Lists an entity's ancestors, upwards. Each gets a record, so that its own
    /// changes are noticed.
    fn find_ancestors(&mut self, bodies: &mut Bodies, mut entity: Entity) -> Result<(), Fault> {
        self.ancestors.clear();
        while let Ok(node) = self.nodes.get(entity)
            && let Some(&ChildOf(parent)) = node.parent
            && self.contains(parent)
        {
            if self.ancestors.len() > bodies.records.capacity() {
                return Err(Fault::Loop);
            }
            bodies.records.get_or_add(parent);
            self.ancestors.push(parent);
            entity = parent;
        }
        Ok(())
    }

    fn update_from(&mut self, bodies: &mut Bodies, top: Entity, pushes: &mut Vec<Push>) {
        let mut parent = None;
        for &ancestor in self.ancestors.iter().rev() {
            parent = Some(for_children(
                bodies,
                ancestor,
                self.context_of(ancestor, parent),
            ));
        }

        self.stack.push((top, parent));
        while let Some((entity, parent)) = self.stack.pop() {
            let context = self.context_of(entity, parent);
            let change = std::mem::take(&mut bodies.records.get_or_add(entity).change);
            if let Ok(settings) = self.colliders.get(entity) {
                match update_body(bodies, &settings, change, context, parent) {
                    Ok(push) => pushes.extend(push),
                    Err(fault) => {
                        remove_body(bodies, entity);
                        bodies.report(entity, fault);
                    }
                }
            } else {
                remove_body(bodies, entity);
            }

            let Some(children) = self.nodes.get(entity).ok().and_then(|node| node.children) else {
                continue;
            };
            let context = Some(for_children(bodies, entity, context));
            for child in children.iter().rev() {
                // One with no record has no collider at or below it.
                if let Some(record) = bodies.records.get_mut(child) {
                    // It may have its kind from here.
                    record.change = record.change.max(change.min(Change::Settings));
                    self.stack.push((child, context));
                }
            }
        }
    }

    fn context_of(&self, entity: Entity, parent: Option<Context>) -> Context {
        let node = self.nodes.get(entity).ok();
        let transform = node.as_ref().and_then(|node| node.transform);
        let local = transform.map_or(Placement::IDENTITY, Placement::of);
        let kind = node.and_then(|node| node.kind).copied();
        match parent {
            Some(parent) => Context {
                placement: parent.placement.then(&local),
                owner: parent.owner,
                kind: kind.unwrap_or(parent.kind),
            },
            None => Context {
                placement: local,
                owner: None,
                kind: kind.unwrap_or_default(),
            },
        }
    }
}

fn has_changed(bodies: &Bodies, entity: Entity) -> bool {
    let record = bodies.records.get(entity);
    record.is_some_and(|record| record.change != Change::None)
}

/// The context that an entity's children start from. If it has a body, they are
/// attached to that, and so do not depend on where it is.
fn for_children(bodies: &Bodies, entity: Entity, own: Context) -> Context {
    let Some(link) = bodies.records.link(entity) else {
        return own;
    };
    let placement = Placement {
        position: Vec2::ZERO - link.shift,
        rotation: Vec2::X,
        stretch: own.placement.stretch,
    };
    Context {
        placement,
        owner: Some(link.id),
        kind: own.kind,
    }
}
