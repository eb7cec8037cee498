"""Threads that share a world wait for each other, and bulk calls let others run."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from common import BALL

from hairline2d import Body, PlacedArray, World, contacts_each, overlaps_each

COUNT = 2000
ROW = np.column_stack([np.arange(COUNT) * 12.0, np.zeros(COUNT)])


@pytest.fixture
def switch_interval():
    usual = sys.getswitchinterval()
    yield sys.setswitchinterval
    sys.setswitchinterval(usual)


def row_of_balls():
    """Each overlaps the next by 4."""
    world = World()
    ids = np.array([world.insert(Body(BALL).at(point)) for point in ROW], np.uint64)
    world.update()
    return world, ids


def test_threads_that_share_a_world_each_get_right_answers(switch_interval):
    switch_interval(1e-5)
    world, ids = row_of_balls()
    is_over = threading.Event()

    def move_the_row():
        try:
            for height in range(300):
                world.set_poses(ids, ROW + np.array([0, height]))
                world.update()
        finally:
            is_over.set()

    def watch_the_row():
        heights = set()
        while not is_over.is_set():
            [height] = set(world.positions_of(ids)[:, 1])
            heights.add(height)
            assert world.contact_arrays().depth.tolist() == [4] * (COUNT - 1)
        return len(heights)

    def keep_own_bodies(y):
        rounds = 0
        while not is_over.is_set():
            rounds += 1
            id = world.insert(Body(BALL, data=rounds).at((0, y)))
            assert world.slide(id, (5, 0)).position == (5, y)
            assert world.at_point((5, y)) == [id]
            assert world.remove(id).data == rounds
        return rounds

    with ThreadPoolExecutor(4) as pool:
        others = [pool.submit(keep_own_bodies, y) for y in (-100, -200)]
        others.append(pool.submit(watch_the_row))
        pool.submit(move_the_row).result()
        assert min(other.result() for other in others) > 1
    assert len(world) == COUNT


BULK_CALLS = {
    "update": lambda world, ids: world.update(),
    "separate": lambda world, ids: world.separate(rounds=1),
    "set_poses": lambda world, ids: world.set_poses(ids, POINTS),
    "move_all": lambda world, ids: world.move_all(ids, [(0, 1)] * COUNT),
    "positions_of": lambda world, ids: world.positions_of(ids),
    "contact_arrays": lambda world, ids: world.contact_arrays(),
    "raycast_each": lambda world, ids: world.raycast_each(POINTS, POINTS),
    "overlaps_each": lambda world, ids: overlaps_each(PLACED, PLACED),
    "contacts_each": lambda world, ids: contacts_each(PLACED, PLACED),
}
# Lists go in, since NumPy's own conversions may let go of the lock.
POINTS = ROW.tolist()
PLACED = PlacedArray(BALL, POINTS)


def lets_others_run(call, tries):
    """Whether a waiting thread ever runs while this one makes a call over and over."""
    world, ids = row_of_balls()
    ids = list(world)
    start, has_run = threading.Event(), threading.Event()
    other = threading.Thread(target=lambda: start.wait() and has_run.set())
    other.start()
    start.set()
    for _ in range(tries):
        call(world, ids)
        if answer := has_run.is_set():
            break
    other.join()
    return answer


@pytest.mark.parametrize("name", BULK_CALLS)
def test_a_bulk_call_lets_go_of_the_interpreter(name, switch_interval):
    # With this, a thread is never made to give way. It has to do so itself.
    switch_interval(1000)
    assert lets_others_run(BULK_CALLS[name], tries=100_000)


def test_a_small_call_keeps_it(switch_interval):
    switch_interval(1000)
    assert not lets_others_run(lambda world, ids: world.positions_of(ids[:9]), 5000)


BUSY_THREAD = """
import os, signal, sys, threading, time
from hairline2d import Body, Shape, World

world = World()
ids = [world.insert(Body(Shape.circle(8)).at((20 * x, 0))) for x in range(5000)]

def work(world=world, ids=ids):
    while True:
        world.move_all(ids, [(0, 1)] * len(ids))

threading.Thread(target=work, daemon=True).start()
"""


def run_beside_a_busy_thread(program):
    run = [sys.executable, "-W", "ignore", "-c", BUSY_THREAD + program]
    return subprocess.check_output(run, text=True, timeout=60)


def test_a_finalizer_at_exit_can_use_a_world_that_a_daemon_was_using():
    program = """
class Sprite:
    def __del__(self, world=world, write=os.write):
        write(1, b"%d" % len(world))

sys.last_sprite = Sprite()
time.sleep(0.1)
"""
    assert run_beside_a_busy_thread(program) == "5000"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_forked_child_gets_the_world_whole():
    program = """
for _ in range(10):
    time.sleep(0.01)
    if os.fork() == 0:
        signal.alarm(20)
        os._exit(len({world[id].position.y for id in ids}))
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""
    assert run_beside_a_busy_thread(program).split() == ["1"] * 10
