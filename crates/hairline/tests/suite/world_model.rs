//! Long random lives of a world, against a list of bodies that tests everything
//! with everything.

use std::collections::{BTreeMap, BTreeSet};

use hairline::{
    Body, BodyId, BodyKind, Contact, EventKind, Filter, Layers, Placed, Pose, Rect, Relation,
    Shape, World,
};

use crate::common::*;

#[derive(Clone)]
struct Entry {
    shape: Shape,
    pose: Pose,
    is_fixed: bool,
    layers: u32,
    mask: u32,
    is_sensor: bool,
    is_enabled: bool,
}

#[derive(Default)]
struct Model {
    world: World,
    entries: BTreeMap<BodyId, Entry>,
    ignored: BTreeSet<[BodyId; 2]>,
    contacts: Vec<(BodyId, BodyId, Contact, bool)>,
    events_seen: usize,
}

fn any_shape(rng: &mut Rng) -> Shape {
    match rng.u32(..20) {
        0 => Twin::of(&random::concave(rng, 1.5)).shape,
        1 => Shape::rect(30.0, 0.1).unwrap(),
        2..8 => Shape::rect(1.0, 2.0).unwrap(),
        _ => Twin::of(&random::convex(rng, 1.0)).shape,
    }
}

fn any_pose(rng: &mut Rng, half: f32) -> Pose {
    let position = random::point(rng, half);
    if rng.bool() {
        position.map(f32::round).into()
    } else {
        Pose::new(position, between(rng, 0.0, 7.0))
    }
}

impl Model {
    fn any_id(&self, rng: &mut Rng) -> BodyId {
        *self
            .entries
            .keys()
            .nth(rng.usize(..self.entries.len()))
            .unwrap()
    }

    fn insert(&mut self, rng: &mut Rng, half: f32) {
        let shape = any_shape(rng);
        let pose = any_pose(rng, half);
        let is_fixed = rng.u32(..3) == 0;
        let make = if is_fixed { Body::fixed } else { Body::new };
        let id = self.world.insert(make(shape.clone()).at(pose)).unwrap();
        let entry = Entry {
            shape,
            pose,
            is_fixed,
            layers: 1,
            mask: !0,
            is_sensor: false,
            is_enabled: true,
        };
        assert!(self.entries.insert(id, entry).is_none());
    }

    fn change(&mut self, rng: &mut Rng, half: f32) {
        let id = self.any_id(rng);
        let other = self.any_id(rng);
        let world = &mut self.world;
        let entry = self.entries.get_mut(&id).unwrap();
        match rng.u32(..16) {
            0 => {
                entry.pose = any_pose(rng, half);
                world.set_pose(id, entry.pose)
            }
            1 => {
                entry.shape = any_shape(rng);
                world.set_shape(id, entry.shape.clone())
            }
            2 => {
                entry.layers = rng.u32(1..4);
                world.set_layers(id, Layers::from_bits(entry.layers))
            }
            3 => {
                entry.mask = rng.u32(1..4);
                world.set_mask(id, Layers::from_bits(entry.mask))
            }
            4 => {
                entry.is_sensor = rng.bool();
                world.set_sensor(id, entry.is_sensor)
            }
            5 => {
                entry.is_enabled = rng.u32(..4) > 0;
                world.set_enabled(id, entry.is_enabled)
            }
            6 => {
                entry.is_fixed = rng.bool();
                let kind = if entry.is_fixed {
                    BodyKind::Fixed
                } else {
                    BodyKind::Kinematic
                };
                world.set_kind(id, kind)
            }
            7 => {
                let other = world.contacts_of(id).next().map_or(other, |pair| pair.b);
                let pair = [id.min(other), id.max(other)];
                let was_ignored = self.ignored.remove(&pair);
                if !was_ignored {
                    self.ignored.insert(pair);
                }
                world.set_ignored(id, other, !was_ignored)
            }
            _ => {
                let position = entry.pose.position() + random::point(rng, 0.4).into();
                entry.pose = entry.pose.with_position(position);
                world.set_position(id, position)
            }
        }
        .unwrap();
    }

    /// Most bodies jostle and a few teleport, or the other way round. Some are
    /// listed twice.
    fn move_many(&mut self, rng: &mut Rng, half: f32) {
        let teleport_odds = [1, 30, 1000][rng.usize(..3)];
        let mut poses = Vec::new();
        for _ in 0..rng.usize(..2 * self.entries.len()) {
            let id = self.any_id(rng);
            let pose = &mut self.entries.get_mut(&id).unwrap().pose;
            *pose = match rng.u32(..teleport_odds) {
                0 => any_pose(rng, half),
                _ => pose.with_position(pose.position() + random::point(rng, 0.1).into()),
            };
            poses.push((id, *pose));
        }
        let hash = self.world.state_hash();
        let any = self.any_id(rng);
        for bad in [
            (any, [f32::NAN, 0.0].into()),
            (BodyId::from_bits(any.to_bits() + 1), Pose::IDENTITY),
        ] {
            assert!(
                self.world
                    .set_poses(poses.iter().copied().chain([bad]))
                    .is_err()
            );
        }
        assert_eq!(self.world.state_hash(), hash);
        self.world.set_poses(poses).unwrap();
    }

    fn can_meet(&self, a: BodyId, b: BodyId) -> bool {
        let first = &self.entries[&a];
        let second = &self.entries[&b];
        a != b
            && first.mask & second.layers != 0
            && second.mask & first.layers != 0
            && !self.ignored.contains(&[a.min(b), a.max(b)])
    }

    fn enabled(&self) -> impl Iterator<Item = (BodyId, &Entry, Placed<'_>)> {
        self.entries
            .iter()
            .filter(|(_, entry)| entry.is_enabled)
            .map(|(&id, entry)| (id, entry, entry.shape.at(entry.pose)))
    }

    fn check_queries(&self, rng: &mut Rng, half: f32) {
        let asker = self.any_id(rng);
        let except = [self.any_id(rng)];
        let is_strict = rng.bool();
        let filter = if is_strict {
            Filter::ALL
                .solid()
                .met_by(asker)
                .except(&except)
                .on(Layers::single(0))
        } else {
            Filter::ALL
        };
        let admitted = || {
            self.enabled().filter(|&(id, entry, _)| {
                !is_strict
                    || (!entry.is_sensor
                        && self.can_meet(asker, id)
                        && id != except[0]
                        && entry.layers & 1 == 1)
            })
        };
        let all = |test: &dyn Fn(Placed) -> bool| {
            admitted()
                .filter(|found| test(found.2))
                .map(|found| found.0)
                .collect::<Vec<_>>()
        };
        let shape = any_shape(rng);
        let pose = any_pose(rng, half);
        let world = &self.world;
        let probe = shape.at(pose);
        let corner = any_pose(rng, half).position();
        assert_eq!(
            world.at_point(corner, filter),
            all(&|body| body.contains(corner))
        );
        assert_eq!(
            world.overlapping(probe, filter),
            all(&|body| probe.overlaps(body))
        );
        assert_eq!(
            world.intersecting(probe, filter),
            all(&|body| probe.intersects(body))
        );
        assert_eq!(
            world.within(probe, 1.0, filter),
            all(&|body| probe.is_within(body, 1.0))
        );
        let area = Shape::rect_from_corners(corner, pose.position()).unwrap();
        assert_eq!(
            world.in_rect(Rect::from_corners(corner, pose.position()), filter),
            all(&|body| here(&area).intersects(body))
        );
        match (
            world.nearest(probe, filter),
            admitted()
                .map(|found| probe.distance(found.2))
                .reduce(f32::min),
        ) {
            (Some(nearest), Some(least)) => {
                assert_near(nearest.distance, least.into(), 1e-4);
                assert_near(
                    probe.distance(world.body(nearest.body).unwrap().placed()),
                    least.into(),
                    1e-4,
                );
            }
            (nearest, least) => assert!(nearest.is_none() && least.is_none()),
        }
    }

    fn check_contacts(&self, rng: &mut Rng) {
        let listed: Vec<_> = self
            .world
            .contacts()
            .map(|pair| (pair.a, pair.b, pair.contact, pair.is_sensor))
            .collect();
        let present = self
            .contacts
            .iter()
            .filter(|(a, b, ..)| self.entries.contains_key(a) && self.entries.contains_key(b));
        assert_eq!(listed, present.copied().collect::<Vec<_>>());
        let relations = listed
            .iter()
            .map(|(a, b, contact, _)| (*a, *b, contact.relation()));
        assert!(
            self.world
                .pairs()
                .map(|pair| (pair.a, pair.b, pair.relation))
                .eq(relations)
        );
        let id = self.any_id(rng);
        let own = listed.iter().filter_map(|&(a, b, contact, _)| {
            if a == id {
                Some((b, contact.normal))
            } else {
                (b == id).then_some((a, -contact.normal))
            }
        });
        assert!(
            self.world
                .contacts_of(id)
                .map(|pair| (pair.b, pair.contact.normal))
                .eq(own)
        );
    }

    fn update(&mut self) {
        self.world.update();
        let mut contacts = Vec::new();
        for (a, first, placed_a) in self.enabled() {
            for (b, second, placed_b) in self
                .enabled()
                .filter(|(b, second, _)| a < *b && !(first.is_fixed && second.is_fixed))
            {
                let contact = placed_a.contact(placed_b).filter(|_| self.can_meet(a, b));
                contacts.extend(
                    contact.map(|contact| (a, b, contact, first.is_sensor || second.is_sensor)),
                );
            }
        }
        let overlaps = |list: &[(BodyId, BodyId, Contact, bool)]| -> BTreeSet<_> {
            list.iter()
                .filter(|pair| pair.2.relation() == Relation::Overlapping)
                .map(|pair| (pair.0, pair.1))
                .collect()
        };
        let before = overlaps(&self.contacts);
        let after = overlaps(&contacts);
        let expected: Vec<_> = before
            .symmetric_difference(&after)
            .map(|&(a, b)| (a, b, after.contains(&(a, b))))
            .collect();
        let mut events: Vec<_> = self
            .world
            .events()
            .map(|event| (event.a, event.b, event.kind == EventKind::Began))
            .collect();
        for &(a, b, _) in &events {
            let own = |id| {
                self.world
                    .events_of(id)
                    .find(|event| event.a == id && [a, b] == [id.min(event.b), id.max(event.b)])
                    .unwrap()
            };
            assert_eq!(own(a).contact().normal, -own(b).contact().normal);
            assert_eq!(
                self.world.events_of(b).count(),
                events
                    .iter()
                    .filter(|event| event.0 == b || event.1 == b)
                    .count()
            );
        }
        events.sort();
        assert_eq!(events, expected);
        (self.contacts, self.events_seen) = (contacts, self.events_seen + events.len());
    }
}

#[test]
fn a_world_matches_brute_force_at_every_step() {
    for seed in 0..cases(8) {
        let rng = &mut Rng::with_seed(seed);
        let mut model = Model::default();
        let (size, half) = [(4, 2.0), (20, 4.0), (90, 8.0), (250, 14.0)][seed as usize % 4];
        for step in 0..3000 {
            // Busy spells, quiet spells in which pairs settle, and spells in
            // which the world drains.
            let (wanted, changes, update_odds) =
                [(size, 6, 20), (size, 1, 12), (size / 8, 1, 40)][step / 500 % 3];
            if model.entries.len() <= wanted.max(1) || rng.u32(..8) == 0 {
                model.insert(rng, half);
            }
            if model.entries.len() > wanted.max(1) {
                let id = model.any_id(rng);
                assert_eq!(
                    model.world.remove(id).unwrap().pose(),
                    model.entries.remove(&id).unwrap().pose
                );
                model
                    .entries
                    .keys()
                    .next()
                    .is_none()
                    .then(|| model.insert(rng, half));
            }
            (0..changes).for_each(|_| model.change(rng, half));
            if changes > 1 && rng.u32(..15) == 0 {
                model.move_many(rng, half);
            }
            if rng.u32(..update_odds) == 0 {
                model.update();
            }
            model.check_contacts(rng);
            model.check_queries(rng, half);
        }
        assert!(
            model
                .world
                .bodies()
                .map(|(id, _)| id)
                .eq(model.entries.keys().copied())
        );
        assert!(model.events_seen > 30, "{}", model.events_seen);
    }
}
