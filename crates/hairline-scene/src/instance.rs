//! Putting a scene into a world, and taking it out again.

use hairline::{Body, BodyId, Vec2, World, WorldError};

use crate::scene::Scene;

/// The bodies that a scene has in a world.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// A handle for each of the scene's [`entries`](Scene::entries), in order.
    pub ids: Vec<BodyId>,
    /// How far they were moved. Add it to the position of a marker.
    pub offset: Vec2,
}

impl Scene {
    /// A world of the scene's bodies, and their handles in the order of
    /// [`entries`](Self::entries).
    pub fn to_world(&self) -> Result<(World, Vec<BodyId>), WorldError> {
        let mut world = World::new();
        let instance = self.insert_into(&mut world, Vec2::ZERO)?;
        Ok((world, instance.ids))
    }

    /// Adds the scene's bodies to a world, each moved by `offset`. If one is
    /// refused, none stays.
    ///
    /// ```
    /// use hairline::World;
    /// use hairline_scene::Scene;
    ///
    /// let room = Scene::from_json(r#"{"bodies": [{"shape": {"circle": 8}}]}"#)?;
    /// let mut world = World::new();
    /// let west = room.insert_into(&mut world, [0.0, 0.0])?;
    /// let east = room.insert_into(&mut world, [320.0, 0.0])?;
    /// west.remove_from(&mut world);
    /// assert_eq!(world.len(), 1);
    /// assert_eq!(world.body(east.ids[0])?.position().x, 320.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn insert_into(
        &self,
        world: &mut World,
        offset: impl Into<[f32; 2]>,
    ) -> Result<Instance, WorldError> {
        let mut instance = Instance {
            ids: Vec::with_capacity(self.entries.len()),
            offset: Vec2::from(offset.into()),
        };
        match self.fill(&mut instance, world) {
            Ok(()) => Ok(instance),
            Err(error) => {
                instance.remove_from(world);
                Err(error)
            }
        }
    }

    fn fill(&self, instance: &mut Instance, world: &mut World) -> Result<(), WorldError> {
        // A body that came and went would still change the world's hash and its next
        // handles. So each is tried in another world first.
        let mut trial = World::new();
        for entry in &self.entries {
            let id = trial.insert(moved_by(&entry.body, instance.offset))?;
            trial.remove(id)?;
        }
        for entry in &self.entries {
            let body = moved_by(&entry.body, instance.offset);
            instance.ids.push(world.insert(body)?);
        }
        for &[a, b] in &self.ignored {
            if let (Some(&a), Some(&b)) = (instance.ids.get(a), instance.ids.get(b)) {
                world.set_ignored(a, b, true)?;
            }
        }
        Ok(())
    }
}

fn moved_by(body: &Body, offset: Vec2) -> Body {
    let mut pose = body.pose();
    // Adding zero would turn -0 into 0, and so change a world's hash.
    if offset != Vec2::ZERO {
        pose = pose.with_position(pose.position() + offset);
    }
    body.clone().at(pose)
}

impl Instance {
    /// Removes those of the bodies that are still in the world, wherever they
    /// have gone since.
    pub fn remove_from(self, world: &mut World) {
        for id in self.ids {
            // A coin that has been picked up is gone already.
            let _ = world.remove(id);
        }
    }
}
