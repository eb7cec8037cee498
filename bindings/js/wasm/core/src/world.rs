//! A world's bodies, its lists of what met, and its snapshots.

use alloc::vec::Vec;

use hairline::{Body, BodyId, BodyKind, Facing, Layers, Pose, Shape, Snapshot, Tile, World};
use hairline_wire::{Bytes, Items, Key, Object, Reply, Shared, Write, exports, with_objects};

use crate::arguments::NewBody;

/// A body, with its shape only if JavaScript does not have that one already.
struct Described {
    body: Body,
    /// The shape that JavaScript last knew the body to have, or 0.
    known_shape: Key,
}

impl Write for Described {
    fn write(self, reply: &mut Reply) {
        let body = self.body;
        let is_known = with_objects(|objects| match objects.get(self.known_shape) {
            Some(Object::Shape(known)) => known.shares_data_with(body.shape()),
            _ => false,
        });
        reply.write((!is_known).then(|| body.shape().clone()));
        reply.write((body.kind(), body.pose(), body.layers(), body.mask()));
        reply.write((body.tag(), body.weight()));
        reply.write((body.is_sensor(), body.is_resisting()));
        reply.write((body.solid_side(), body.is_enabled()));
    }
}

/// The contacts are many, so they go straight into the reply.
struct Contacts(Shared<World>);

impl Write for Contacts {
    fn write(self, reply: &mut Reply) {
        reply.write(Items(self.0.borrow().contacts()));
    }
}

exports!(
    fn world_new() {
        World::new()
    }

    fn world_insert(world: Shared<World>, body: NewBody) {
        world.borrow_mut().insert(body.0)?
    }

    fn world_remove(world: Shared<World>, id: BodyId, known_shape: Key) {
        let body = world.borrow_mut().remove(id)?;
        Described { body, known_shape }
    }

    fn world_body(world: Shared<World>, id: BodyId, known_shape: Key) {
        let body = world.borrow().body(id)?.clone();
        Described { body, known_shape }
    }

    fn world_clear(world: Shared<World>) {
        world.borrow_mut().clear()
    }

    fn world_contains(world: Shared<World>, id: BodyId) {
        world.borrow().contains(id)
    }

    fn world_ids(world: Shared<World>) {
        Vec::from_iter(world.borrow().bodies().map(|(id, _)| id))
    }

    fn world_len(world: Shared<World>) {
        world.borrow().len()
    }

    fn world_set_poses(world: Shared<World>, poses: Vec<(BodyId, Pose)>) {
        world.borrow_mut().set_poses(poses.iter().copied())?
    }

    fn world_set_shape(world: Shared<World>, id: BodyId, shape: Shape) {
        world.borrow_mut().set_shape(id, shape)?
    }

    fn world_set_kind(world: Shared<World>, id: BodyId, kind: BodyKind) {
        world.borrow_mut().set_kind(id, kind)?
    }

    fn world_set_weight(world: Shared<World>, id: BodyId, weight: f32) {
        world.borrow_mut().set_weight(id, weight)?
    }

    fn world_set_layers(world: Shared<World>, id: BodyId, layers: Layers) {
        world.borrow_mut().set_layers(id, layers)?
    }

    fn world_set_mask(world: Shared<World>, id: BodyId, mask: Layers) {
        world.borrow_mut().set_mask(id, mask)?
    }

    fn world_set_tag(world: Shared<World>, id: BodyId, tag: u64) {
        world.borrow_mut().set_tag(id, tag)?
    }

    fn world_set_sensor(world: Shared<World>, id: BodyId, is_sensor: bool) {
        world.borrow_mut().set_sensor(id, is_sensor)?
    }

    fn world_set_resisting(world: Shared<World>, id: BodyId, is_resisting: bool) {
        world.borrow_mut().set_resisting(id, is_resisting)?
    }

    fn world_set_one_way(world: Shared<World>, id: BodyId, solid_side: Option<Facing>) {
        world.borrow_mut().set_one_way(id, solid_side)?
    }

    fn world_set_tile(world: Shared<World>, id: BodyId, cell: [u32; 2], tile: Tile) {
        world.borrow_mut().set_tile(id, cell, tile)?
    }

    fn world_set_enabled(world: Shared<World>, id: BodyId, is_enabled: bool) {
        world.borrow_mut().set_enabled(id, is_enabled)?
    }

    fn world_set_ignored(world: Shared<World>, a: BodyId, b: BodyId, is_ignored: bool) {
        world.borrow_mut().set_ignored(a, b, is_ignored)?
    }

    fn world_is_ignored(world: Shared<World>, a: BodyId, b: BodyId) {
        world.borrow().is_ignored(a, b)
    }

    fn world_attach(world: Shared<World>, id: BodyId, owner: BodyId, offset: Pose) {
        world.borrow_mut().attach(id, owner, offset)?
    }

    fn world_detach(world: Shared<World>, id: BodyId) {
        world.borrow_mut().detach(id)?
    }

    fn world_owner_of(world: Shared<World>, id: BodyId) {
        world.borrow().owner_of(id)
    }

    fn world_attachments_of(world: Shared<World>, owner: BodyId) {
        Vec::from_iter(world.borrow().attachments_of(owner))
    }

    fn world_update(world: Shared<World>) {
        world.borrow_mut().update()
    }

    fn world_contacts(world: Shared<World>) {
        Contacts(world)
    }

    fn world_contacts_of(world: Shared<World>, id: BodyId) {
        Vec::from_iter(world.borrow().contacts_of(id))
    }

    fn world_pairs(world: Shared<World>) {
        Vec::from_iter(world.borrow().pairs())
    }

    fn world_events(world: Shared<World>) {
        Items(world.borrow().events())
    }

    fn world_events_of(world: Shared<World>, id: BodyId) {
        Items(world.borrow().events_of(id))
    }

    fn world_encounters(world: Shared<World>) {
        Items(world.borrow().encounters())
    }

    fn world_encounters_of(world: Shared<World>, id: BodyId) {
        Items(world.borrow().encounters_of(id))
    }

    fn world_has_dropped_encounters(world: Shared<World>) {
        world.borrow().has_dropped_encounters()
    }

    fn world_state_hash(world: Shared<World>) {
        let hash = world.borrow().state_hash();
        ((hash >> 32) as u32, hash as u32)
    }

    fn world_snapshot(world: Shared<World>) {
        world.borrow().snapshot()
    }

    fn world_restore(world: Shared<World>, snapshot: Shared<Snapshot>) {
        world.borrow_mut().restore(&snapshot.borrow())
    }

    fn snapshot_to_bytes(snapshot: Shared<Snapshot>) {
        Bytes(snapshot.borrow().to_bytes())
    }

    fn snapshot_from_bytes(bytes: Bytes) {
        Snapshot::from_bytes(&bytes.0)?
    }
);
