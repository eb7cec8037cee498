"""The same bits as Rust."""

import copy
import pickle
import re

import pytest
from common import CASES, CHECKOUT
from replay.game import replay

from hairline2d import Snapshot, Walker, World


def rust_hash():
    source = (CHECKOUT / "crates/hairline/examples/replay/main.rs").read_text("utf-8")
    return int(re.search(r"EXPECTED: u64 = (\w+);", source)[1], 16)


def test_the_replay_reaches_the_rust_hash():
    assert replay() == rust_hash()


@pytest.mark.parametrize(
    "clone",
    [copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))],
    ids=["deepcopy", "pickle"],
)
def test_it_still_does_when_the_game_is_cloned_on_the_way(clone):
    def between(game, frame):
        return clone(game) if frame % 100 == 3 else game

    assert replay(between) == rust_hash()


def test_what_rust_saved_loads_and_saves_as_the_same_bytes():
    snapshot = (CASES / "snapshot-v3.bytes").read_bytes()
    walker = (CASES / "walker-v3.bytes").read_bytes()
    world = World()
    world.restore(Snapshot.from_bytes(snapshot))
    rider = Walker.from_bytes(walker)

    assert rider.corner_correction == 2.5
    [(_, offset)] = world.attachments_of(rider.body)
    assert offset.position == (6, 1)
    assert world.snapshot().to_bytes() == snapshot
    assert rider.to_bytes() == walker
