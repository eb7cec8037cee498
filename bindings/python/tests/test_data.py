"""The objects that bodies carry."""

import gc
import weakref

import pytest
from common import BALL, BOX, floor_and_player

from hairline2d import Body, EventKind, Snapshot, World


class Sprite:
    pass


def carrier(world):
    """A body in the world, and a weak reference to what it carries."""
    sprite = Sprite()
    return world.insert(Body(BALL, data=sprite).at((0, 80))), weakref.ref(sprite)


def test_a_body_carries_the_very_object_and_gives_it_back():
    sprite = Sprite()
    world, floor, player = floor_and_player(data=sprite)
    assert world[player].data is world.data_of(player) is sprite
    assert world[floor].data is world.data_of(floor) is None
    assert world.remove(player).data is sprite
    assert world.data_of(world.insert(Body(BOX))) is None, "the slot is used again"


def test_an_object_outlives_its_body_until_the_ended_event_is_gone():
    world, _, player = floor_and_player()
    coin, sprite = carrier(world)
    world.update()
    del world[coin]
    world.update()

    [event] = world.events_of(player)
    assert (event.kind, event.b) == (EventKind.ENDED, coin)
    assert isinstance(world.data_of(event.b), Sprite)
    world.update()
    assert sprite() is None
    assert world.data_of(coin) is None


def test_every_way_out_of_a_world_lets_go_of_the_object():
    def with_its_owner(world, id):
        hand, arm = world.insert(Body(BOX)), world.insert(Body(BOX))
        world.attach(id, hand, (0, 0))
        world.attach(hand, arm, (0, 0))
        world.remove(arm)

    for leave in [
        World.remove,
        with_its_owner,
        lambda world, id: world.clear(),
        lambda world, id: world.set_data(id, None),
        lambda world, id: world.restore(World().snapshot()),
    ]:
        world = World()
        id, sprite = carrier(world)
        leave(world, id)
        world.update()
        world.update()
        assert sprite() is None


def test_a_world_that_is_never_updated_keeps_the_last_1024_and_its_own_size():
    world = World()
    sprites = []
    for _ in range(5000):
        id, sprite = carrier(world)
        del world[id]
        sprites.append(sprite)
    kept = 1024 + 1
    assert [bool(sprite()) for sprite in sprites] == [False] * (5000 - kept) + [
        True
    ] * kept


@pytest.mark.parametrize("is_loaded", [False, True])
def test_an_encounter_finds_the_object_of_a_shot_that_never_saw_an_update(is_loaded):
    world, floor, player = floor_and_player()
    del world[player]
    if is_loaded:
        world.restore(Snapshot.from_bytes(world.snapshot().to_bytes()))
    for number in range(3000):
        shot = world.insert(Body(BALL, data=number))
        world.slide(shot, (0, 200))
        del world[shot]
    world.update()
    numbers = [world.data_of(one.mover) for one in world.encounters_of(floor)]
    assert len(numbers) > 500
    assert numbers == list(range(3000 - len(numbers), 3000))


def test_a_snapshot_brings_objects_back_and_its_bytes_do_not():
    world, _, player = floor_and_player(data="before")
    snapshot = world.snapshot()
    for _ in range(2):
        world.set_data(player, "after")
        later, _ = carrier(world)
        world.restore(snapshot)
        assert (world.data_of(player), world.data_of(later)) == ("before", None)
    world.restore(Snapshot.from_bytes(snapshot.to_bytes()))
    assert world[player].data is None


def test_cycles_through_a_world_a_snapshot_or_a_body_are_collected():
    for hold in [lambda w, id: w, lambda w, id: w.snapshot(), lambda w, id: w[id]]:
        world = World()
        id, sprite = carrier(world)
        sprite().held = hold(world, id)
        del world
        gc.collect()
        assert sprite() is None


def test_a_finalizer_may_use_the_world():
    world = World()
    sizes = []

    class Curious:
        def __del__(self):
            world.insert(Body(BOX))
            sizes.append(len(world))

    world.update()
    del world[world.insert(Body(BOX, data=Curious()))]
    world.update()
    world.update()
    world.insert(Body(BOX, data=Curious()))
    world.restore(World().snapshot())
    assert sizes == [1, 1]
