"""Exact, fast 2D collision for games that do not want a physics engine.

>>> world = World()
>>> floor = world.insert(Body.fixed(Shape.rect(320, 16)).at((160, 200)))
>>> player = world.insert(Body(Shape.rect(16, 16)).at((40, 180)))
>>> world.slide(player, (30, 50)).position
Vec2(70.0, 184.0)

Start at `Shape` to make a shape, `Placed` to ask about two, `World` to keep and move
many, and `Walker` for a platformer. `hairline2d.levels` reads Tiled and LDtk files.
"""

import os as _os

from . import _native
from ._arrays import ContactArrays, ContactPairArrays, HitArrays
from ._choices import (
    BodyKind,
    EncounterKind,
    EventKind,
    Facing,
    Relation,
    Response,
    StrokeKind,
    TurnResponse,
)
from ._errors import (
    DecodeError,
    HairlineError,
    LoadError,
    ShapeError,
    StaleBodyError,
    WorldError,
)
from ._native import (
    Axis,
    Body,
    BodyHit,
    BodyId,
    Contact,
    ContactPair,
    ContactPoint,
    Crush,
    Encounter,
    Event,
    Filter,
    Hit,
    Impact,
    Interval,
    Motion,
    Moved,
    Nearest,
    Outline,
    Pair,
    Part,
    PartId,
    Placed,
    PlacedArray,
    Pose,
    Pushed,
    Rect,
    RoomReport,
    Separated,
    Shape,
    Snapshot,
    Stroke,
    TileGrid,
    Turned,
    Vec2,
    Walked,
    Walker,
    World,
    contacts_each,
    overlaps_each,
)
from ._numbers import Layers, Tile
from ._sketch import Sketch
from ._surface import draw_world
from ._types import Point, RectLike

__version__ = _native.VERSION

__all__ = [
    "Axis",
    "Body",
    "BodyHit",
    "BodyId",
    "BodyKind",
    "Contact",
    "ContactArrays",
    "ContactPair",
    "ContactPairArrays",
    "ContactPoint",
    "Crush",
    "DecodeError",
    "Encounter",
    "EncounterKind",
    "Event",
    "EventKind",
    "Facing",
    "Filter",
    "HairlineError",
    "Hit",
    "HitArrays",
    "Impact",
    "Interval",
    "Layers",
    "LoadError",
    "Motion",
    "Moved",
    "Nearest",
    "Outline",
    "Pair",
    "Part",
    "PartId",
    "Placed",
    "PlacedArray",
    "Point",
    "Pose",
    "Pushed",
    "Rect",
    "RectLike",
    "Relation",
    "Response",
    "RoomReport",
    "Separated",
    "Shape",
    "ShapeError",
    "Sketch",
    "Snapshot",
    "StaleBodyError",
    "Stroke",
    "StrokeKind",
    "Tile",
    "TileGrid",
    "TurnResponse",
    "Turned",
    "Vec2",
    "Walked",
    "Walker",
    "World",
    "WorldError",
    "contacts_each",
    "draw_world",
    "overlaps_each",
]

# Windows has no fork.
if hasattr(_os, "register_at_fork"):
    _os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork,
        after_in_child=_native.after_fork,
    )

# Tracebacks and pickles name a class by its module. Theirs should be this one.
for _name in __all__:
    if isinstance(globals()[_name], type):
        globals()[_name].__module__ = __name__
del _name
