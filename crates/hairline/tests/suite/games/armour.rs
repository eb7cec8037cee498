//! The bodies that actors carry.

use hairline::{Body, BodyId, World};
use hairline_oracle::rough::Vector;

use super::rules::{Verdict, ensure};
use super::scene::{Form, Game};

/// Each attached body, with its owner and its offset.
pub struct Armour(Vec<(BodyId, BodyId, Vector)>);

impl Armour {
    /// Gives each armed actor a solid shield, and a sensor on that. A shield
    /// passes through all but its owner, so it is only being attached that
    /// keeps it from blocking every move.
    pub fn new(world: &mut World, game: &Game, actors: &[BodyId]) -> Self {
        let view = &game.view;
        let shape = view.shape(Form::Box(6.0, 6.0));
        let offset = [2.0 * view.scale * view.signs[0], view.scale * view.signs[1]];
        let mut links = Vec::new();
        for (_, &owner) in game
            .actors
            .iter()
            .zip(actors)
            .filter(|(actor, _)| actor.extras.is_armed)
        {
            let others: Vec<BodyId> = world
                .bodies()
                .map(|(id, _)| id)
                .filter(|&id| id != owner)
                .collect();
            let shield = world.insert(Body::new(shape.clone())).unwrap();
            for other in others {
                world.set_ignored(shield, other, true).unwrap();
            }
            let spike = world.insert(Body::new(shape.clone()).sensor()).unwrap();
            for [id, owner] in [[shield, owner], [spike, shield]] {
                world.attach(id, owner, offset).unwrap();
                links.push((id, owner, Vector::of(offset)));
            }
        }
        Self(links)
    }

    pub fn check(&self, world: &World, slack: f64) -> Verdict {
        for &(id, owner, offset) in &self.0 {
            let [own, of_owner] = [id, owner].map(|id| world.body(id).unwrap().pose());
            let expected =
                Vector::of(of_owner.position()) + offset.rotated(Vector::of(of_owner.direction()));
            let is_in_place = (Vector::of(own.position()) - expected).length() <= slack
                && own.direction() == of_owner.direction();
            ensure!(7, is_in_place, "{id} has not followed its owner");
        }
        Ok(())
    }
}
