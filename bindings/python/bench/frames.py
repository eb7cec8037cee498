"""A whole frame, against pymunk.

A frame sets each body's pose, updates, and reads the push of every pair that meets.
"""

import math
from typing import Any

import numpy as np
import pymunk
import pymunk.batch
from race import IS_QUICK, PASSES, ROUNDS, Round, print_row, race
from workload import FIGURES, Crowd

from hairline2d import Body, BodyId, Shape, World

STEP = 1 / 60


def our_world(crowd: Crowd) -> tuple[World, list[BodyId]]:
    shapes = [Shape.polygon(figure) for figure in FIGURES]
    world = World()
    ids = []
    for figure, pose in zip(crowd.figures, crowd.poses, strict=True):
        ids.append(world.insert(Body(shapes[figure]).at(*pose)))
    return world, ids


def ours_in_bulk(crowd: Crowd) -> Round:
    world, ids = our_world(crowd)
    bits = np.array(ids, np.uint64)

    def frame() -> int:
        world.set_poses(bits, crowd.positions, crowd.angles)
        world.update()
        contacts = world.contact_arrays()
        return len(contacts.depth * contacts.normal[:, 0])

    return frame


def ours_body_by_body(crowd: Crowd) -> Round:
    world, ids = our_world(crowd)

    def frame() -> int:
        for id, (position, angle) in zip(ids, crowd.poses, strict=True):
            world.set_pose(id, position, angle)
        world.update()
        pushes = []
        for pair in world.contacts():
            contact = pair.contact
            pushes.append(contact.depth * contact.normal.x)
        return len(pushes)

    return frame


def their_space(crowd: Crowd, kind: int) -> tuple[pymunk.Space, list[pymunk.Body]]:
    # Its spatial hash is no quicker here than its tree, at any size of cell.
    space = pymunk.Space()
    # The least that it allows, since nothing reads what the solver finds.
    space.iterations = 1
    bodies = []
    for figure, (position, angle) in zip(crowd.figures, crowd.poses, strict=True):
        body = pymunk.Body(1, 1, kind)
        body.position = position
        body.angle = angle
        space.add(body, pymunk.Poly(body, FIGURES[figure]))
        bodies.append(body)
    return space, bodies


def theirs_in_bulk(crowd: Crowd) -> Round:
    # Only dynamic bodies leave contacts for the batch calls to read.
    space, _ = their_space(crowd, pymunk.Body.DYNAMIC)
    # With this the solver leaves overlaps alone, and so keeps the poses that it is given.
    space.collision_bias = 1
    written = pymunk.batch.Buffer()
    read = pymunk.batch.Buffer()
    pose = pymunk.batch.BodyFields.POSITION | pymunk.batch.BodyFields.ANGLE
    fields = pymunk.batch.ArbiterFields
    ids = fields.BODY_A_ID | fields.BODY_B_ID
    push = ids | fields.CONTACT_COUNT | fields.NORMAL | fields.DISTANCE_1

    def frame() -> int:
        poses = np.column_stack([crowd.angles, crowd.positions])
        written.set_float_buf(poses)
        pymunk.batch.set_space_bodies(space, pose, written)
        space.step(STEP)
        read.clear()
        pymunk.batch.get_space_arbiters(space, push, read)
        pushes = np.frombuffer(read.float_buf()).reshape(-1, 3)
        ints = np.frombuffer(read.int_buf(), np.uintp).reshape(-1, 3)
        # It also lists the pairs that have just parted, with no contact points.
        pushes = pushes[ints[:, 2] > 0]
        return len(pushes[:, 2] * pushes[:, 0])

    return frame


def theirs_body_by_body(crowd: Crowd) -> Round:
    # Kinematic bodies leave the solver nothing to do.
    space, bodies = their_space(crowd, pymunk.Body.KINEMATIC)
    pushes = []

    def read(arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: Any) -> None:
        contact = arbiter.contact_point_set
        pushes.append(contact.points[0].distance * contact.normal.x)

    space.on_collision(pre_solve=read)

    def frame() -> int:
        for body, (position, angle) in zip(bodies, crowd.poses, strict=True):
            body.position = position
            body.angle = angle
        pushes.clear()
        space.step(STEP)
        return len(pushes)

    return frame


def frame_rows() -> None:
    count = 500 if IS_QUICK else 10_000
    # There is an area of 4 for each.
    crowd = Crowd(count, math.sqrt(count))
    rivals = [ours_in_bulk, theirs_in_bulk, ours_body_by_body, theirs_body_by_body]
    own_bulk, other_bulk, own_single, other_single = race(
        [rival(crowd) for rival in rivals], crowd.advance
    )
    for manner, rival, own, other in [
        ("in bulk", "pymunk's batch calls", own_bulk, other_bulk),
        ("body by body", "pymunk, body by body", own_single, other_single),
        ("body by body", "pymunk's batch calls", own_single, other_bulk),
    ]:
        name = f"A frame of {count:,} polygons, {manner}"
        print_row(name, rival, own.mean, other.mean, "ms")
        worst = f"The worst of {PASSES * ROUNDS} such frames"
        print_row(worst, rival, own.worst, other.worst, "ms")
