//! Following transforms down the hierarchy.
//!
//! `GlobalTransform` is of no use here. It is a frame late, and its matrix
//! cannot be taken apart without rounding.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec2;
use bevy_transform::components::Transform;

use super::edit::{Frame, Push, Settings, remove_body, update_body};
use crate::bodies::{Bodies, Change};
use crate::fault::{Fault, MAX_ANCESTORS};
use crate::placement::Placement;

type Node = (
    Option<&'static Transform>,
    Option<&'static ChildOf>,
    Option<&'static Children>,
);

/// The hierarchy, and the colliders in it.
#[derive(SystemParam)]
pub struct Tree<'w, 's> {
    nodes: Query<'w, 's, Node, Allow<Disabled>>,
    colliders: Query<'w, 's, Settings, With<Transform>>,
    ancestors: Local<'s, Vec<Entity>>,
    /// Entities that are yet to be visited, each with the frame of its parent.
    stack: Local<'s, Vec<(Entity, Option<Frame>)>>,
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
        while let Ok((_, Some(&ChildOf(parent)), _)) = self.nodes.get(entity)
            && self.contains(parent)
        {
            if self.ancestors.len() == MAX_ANCESTORS {
                return Err(Fault::TooDeep);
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
                self.frame_of(ancestor, parent),
            ));
        }

        self.stack.push((top, parent));
        while let Some((entity, parent)) = self.stack.pop() {
            let Ok((_, _, children)) = self.nodes.get(entity) else {
                continue;
            };
            let frame = self.frame_of(entity, parent);
            let change = std::mem::take(&mut bodies.records.get_or_add(entity).change);
            if let Ok(settings) = self.colliders.get(entity) {
                match update_body(bodies, &settings, change, frame, parent) {
                    Ok(push) => pushes.extend(push),
                    Err(fault) => {
                        remove_body(bodies, entity);
                        bodies.report(entity, fault);
                    }
                }
            } else {
                remove_body(bodies, entity);
            }

            if let Some(children) = children {
                let frame = Some(for_children(bodies, entity, frame));
                self.stack
                    .extend(children.iter().rev().map(|child| (child, frame)));
            }
        }
    }

    /// Where an entity is, in the coordinates that its parent's frame is in.
    fn frame_of(&self, entity: Entity, parent: Option<Frame>) -> Frame {
        let local = match self.nodes.get(entity) {
            Ok((Some(transform), ..)) => Placement::of(transform),
            _ => Placement::IDENTITY,
        };
        match parent {
            Some(parent) => Frame {
                placement: parent.placement.then(&local),
                owner: parent.owner,
            },
            None => Frame {
                placement: local,
                owner: None,
            },
        }
    }
}

fn has_changed(bodies: &Bodies, entity: Entity) -> bool {
    let record = bodies.records.get(entity);
    record.is_some_and(|record| record.change != Change::None)
}

/// The frame that an entity's children start from. If it has a body, they are
/// attached to that, and so do not depend on where it is.
fn for_children(bodies: &Bodies, entity: Entity, own: Frame) -> Frame {
    let Some(link) = bodies.records.link(entity) else {
        return own;
    };
    let placement = Placement {
        position: Vec2::ZERO - link.shift,
        rotation: Vec2::X,
        stretch: own.placement.stretch,
    };
    Frame {
        placement,
        owner: Some(link.id),
    }
}
