# Written by stubs.py, from the source in src. Change that, and not this.
"""The compiled part of `hairline2d`. Import from that, and not from here."""

from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from typing import Any, Final, SupportsFloat, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Never, Unpack

from hairline2d._arrays import ContactArrays, ContactPairArrays, HitArrays
from hairline2d._choices import (
    BodyKind,
    EncounterKind,
    EventKind,
    Facing,
    Relation,
    Response,
    StrokeKind,
    TurnResponse,
)
from hairline2d._types import (
    Bits,
    BodyChanges,
    BodySettings,
    BytesLike,
    FilterChanges,
    Ids,
    Image,
    Numbers,
    Point,
    Points,
    RectLike,
)
from hairline2d.levels import Tracer

__all__ = [
    "VERSION",
    "Atlas",
    "Axis",
    "Body",
    "BodyHit",
    "BodyId",
    "Contact",
    "ContactPair",
    "ContactPoint",
    "Crush",
    "Diagnostic",
    "Encounter",
    "Entry",
    "Event",
    "Filter",
    "Frame",
    "Hit",
    "HitBox",
    "Impact",
    "Instance",
    "Interval",
    "Label",
    "Level",
    "Marker",
    "Motion",
    "Moved",
    "Nearest",
    "Outline",
    "Pair",
    "Part",
    "PartId",
    "Placed",
    "PlacedArray",
    "Pose",
    "Pushed",
    "Rect",
    "RoomReport",
    "Scene",
    "Separated",
    "Shape",
    "Snapshot",
    "Stroke",
    "TileGrid",
    "Turned",
    "Vec2",
    "Walked",
    "Walker",
    "World",
    "after_fork",
    "before_fork",
    "contacts_each",
    "load",
    "load_bytes",
    "load_with",
    "overlaps_each",
    "sketch_contact",
    "sketch_shape",
    "sketch_world",
    "trace_alpha",
    "trace_png",
    "trace_sheet",
]

VERSION: Final[str]
"""The library's version.
"""

@final
class Atlas:
    """Says where the frames of a sprite sheet are, for `Tracer.trace_sheet`."""
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def from_json(json: str | BytesLike) -> Atlas:
        """Reads the JSON that Aseprite and TexturePacker write beside a sheet."""
    @staticmethod
    def grid(
        frame_size: Point, margin: SupportsIndex = ..., spacing: SupportsIndex = ...
    ) -> Atlas:
        """Frames of this width and height, in rows.

        `margin` is round the sheet and `spacing` between the frames, in pixels.
        """

@final
class Axis:
    """A direction, with the shadows of two shapes `a` and `b` on it."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Axis: ...
    @property
    def a(self, /) -> Interval:
        """The shadow of `a`."""
    @property
    def b(self, /) -> Interval:
        """The shadow of `b`."""
    @property
    def direction(self, /) -> Vec2:
        """A unit vector that points from `b` towards `a`."""
    @property
    def gap(self, /) -> float:
        """The width between the shadows. It is negative where they overlap."""

@final
class Body:
    """A shape with a pose and settings, ready for `World.insert`.

    A body is a value, and cannot be changed: `at` and `replace` give copies.
    Once it is in a world, change it there, with its handle.

    - `kind`: who moves it. It is movable unless this says otherwise.
    - `layers`, `mask`: the layers that it is on, and those that it meets, with a
      bit for each. They start as `Layers.DEFAULT` and `Layers.ALL`.
    - `tag`: a number of your own, which results repeat.
    - `data`: any object of your own, such as its sprite.
    - `weight`: of two movable bodies that are parted, the heavier moves less.
    - `is_sensor`: it reports contacts and events, but is in nobody's way.
    - `is_resisting`: other movable bodies cannot push it.
    - `solid_side`: it is one-way, and only stops moves that come against this side.
    - `is_enabled`: if not, it meets nothing, and no query finds it.
    """
    def __eq__(self, other: object, /) -> bool: ...
    def __new__(
        cls,
        /,
        shape: Shape,
        *,
        pose: Pose | Point = ...,
        kind: BodyKind = ...,
        layers: SupportsIndex = ...,
        mask: SupportsIndex = ...,
        tag: SupportsIndex = ...,
        data: Any | None = None,
        weight: SupportsFloat = 1.0,
        is_sensor: bool = False,
        is_resisting: bool = False,
        solid_side: Facing | None = None,
        is_enabled: bool = True,
    ) -> Body: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    def __replace__(self, /, **changes: Unpack[BodyChanges]) -> Body: ...
    def _repr_svg_(self, /) -> str | None: ...
    @property
    def angle(self, /) -> float:
        """Its angle in radians, from -pi to pi."""
    def at(self, pose: Pose | Point, /, angle: SupportsFloat | None = None) -> Body:
        """A copy at a position and an angle in radians, or at a `Pose`."""
    @property
    def data(self, /) -> Any:
        """Your object, or None."""
    @staticmethod
    def fixed(shape: Shape, **settings: Unpack[BodySettings]) -> Body:
        """A body that is part of the level. It takes the keywords of `Body`."""
    @property
    def is_enabled(self, /) -> bool:
        """Whether it takes part in pairs, queries and moves."""
    @property
    def is_resisting(self, /) -> bool:
        """Whether it resists pushes."""
    @property
    def is_sensor(self, /) -> bool:
        """Whether it is a sensor."""
    @property
    def kind(self, /) -> BodyKind:
        """Fixed, kinematic or movable."""
    @staticmethod
    def kinematic(shape: Shape, **settings: Unpack[BodySettings]) -> Body:
        """A body that the game moves and nothing pushes, like a lift. It takes the
        keywords of `Body`.
        """
    @property
    def layers(self, /) -> int:
        """The layers that it is on."""
    @property
    def mask(self, /) -> int:
        """The layers that it meets."""
    @property
    def placed(self, /) -> Placed:
        """Its shape at its pose, for questions about a pair."""
    @property
    def pose(self, /) -> Pose:
        """Its position and angle."""
    @property
    def position(self, /) -> Vec2:
        """Its position."""
    def replace(self, /, **changes: Unpack[BodyChanges]) -> Body:
        """A copy with other values for some of the arguments of `Body`."""
    @property
    def shape(self, /) -> Shape:
        """Its shape."""
    @property
    def solid_side(self, /) -> Facing | None:
        """Its solid side, if it is one-way."""
    @property
    def tag(self, /) -> int:
        """Your number."""
    @property
    def weight(self, /) -> float:
        """Its weight."""

@final
class BodyHit:
    """A body that was hit."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> BodyHit: ...
    @property
    def body(self, /) -> BodyId:
        """The body."""
    @property
    def hit(self, /) -> Hit:
        """Where and when. Its normal is that of the body."""
    @property
    def tag(self, /) -> int:
        """Its tag."""

@final
class BodyId:
    """The handle of a body in a world. Once the body is removed, it names nothing.

    Handles are ordered and hashable, and always true. `int(handle)` gives its 64
    bits, which are equal to it. An array holds those as `uint64`, and an item of
    one will do wherever a handle is asked for.
    """
    def __eq__(self, other: object, /) -> bool: ...
    def __ge__(self, other: object, /) -> bool: ...
    def __gt__(self, other: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __int__(self, /) -> int: ...
    def __le__(self, other: object, /) -> bool: ...
    def __lt__(self, other: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def from_bits(bits: int) -> BodyId:
        """The handle that gave this number."""

@final
class Contact:
    """How two shapes `a` and `b` meet, and the shortest push of `a` out of `b`."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Contact: ...
    @property
    def depth(self, /) -> float:
        """How far `a` has to go. It is zero exactly when the two only touch."""
    @property
    def is_shortest(self, /) -> bool:
        """False if the search among many parts ran out of its budget. The push
        still parts the shapes.
        """
    @property
    def normal(self, /) -> Vec2:
        """The unit direction that moves `a` out of `b`."""
    @property
    def part_a(self, /) -> PartId:
        """The part of `a` that is deepest in `b`."""
    @property
    def part_b(self, /) -> PartId:
        """The part of `b` that it is in."""
    @property
    def push(self, /) -> Vec2:
        """`normal * depth`. Adding it to a position can round back into `b`;
        `Placed.pushed_out_of` gives a pose that is checked.
        """
    @property
    def relation(self, /) -> Relation:
        """Touching or overlapping."""

@final
class ContactPair:
    """Two bodies that touch or overlap, and the push that parts them."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> ContactPair: ...
    @property
    def a(self, /) -> BodyId:
        """The body that was asked about, or else the one with the lower handle."""
    @property
    def b(self, /) -> BodyId:
        """The other body."""
    @property
    def contact(self, /) -> Contact:
        """Its normal moves `a` out of `b`."""
    @property
    def is_sensor(self, /) -> bool:
        """Whether either is a sensor."""

@final
class ContactPoint:
    """A point at which a convex part of `a` meets one of `b`."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> ContactPoint: ...
    @property
    def depth(self, /) -> float:
        """How deep they are in each other here."""
    @property
    def normal(self, /) -> Vec2:
        """The unit direction that moves this part of `a` out of that of `b`."""
    @property
    def part_a(self, /) -> PartId:
        """The part of `a`."""
    @property
    def part_b(self, /) -> PartId:
        """The part of `b`."""
    @property
    def point(self, /) -> Vec2:
        """In world coordinates, halfway between the two surfaces."""

@final
class Crush:
    """A body that overlaps another and has no room to get out."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Crush: ...
    @property
    def blocked_by(self, /) -> BodyId:
        """What is in the way and does not yield."""
    @property
    def body(self, /) -> BodyId:
        """The body that is caught."""
    @property
    def pressed_by(self, /) -> BodyId:
        """The body that it overlaps, or a kinematic one that passed through it."""

@final
class Diagnostic:
    """A warning, with a kind that a program can match."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Diagnostic: ...
    @property
    def kind(self, /) -> str:
        """A name such as "several-sources"."""
    @property
    def message(self, /) -> str:
        """The words, for people. They may change from one version to the next."""
    @property
    def subjects(self, /) -> list[str]:
        """Selectors for the things that are in doubt."""
    @property
    def suggestions(self, /) -> list[str]:
        """The selectors that the message offers."""

@final
class Encounter:
    """Something that a move ran into. Either body may have been removed."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Encounter: ...
    @property
    def hit(self, /) -> Hit | None:
        """For a hit, where it was. Its normal is that of the target."""
    @property
    def kind(self, /) -> EncounterKind:
        """What happened."""
    @property
    def mover(self, /) -> BodyId:
        """The body that moved."""
    @property
    def mover_tag(self, /) -> int:
        """The tag of the mover, which outlives the body."""
    @property
    def target(self, /) -> BodyId:
        """The body that it ran into."""
    @property
    def target_tag(self, /) -> int:
        """The tag of the target."""

@final
class Entry:
    """A body with its label."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Entry: ...
    @property
    def body(self, /) -> Body:
        """The body."""
    @property
    def label(self, /) -> Label:
        """Its name, class, layer and properties."""
    @property
    def tiles(self, /) -> dict[int, Label]:
        """For a tile grid, the labels of the tiles that have a class or properties."""

@final
class Event:
    """An overlap that began or ended. Either body may have been removed."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Event: ...
    @property
    def a(self, /) -> BodyId:
        """The body that was asked about, or else the one with the lower handle."""
    @property
    def b(self, /) -> BodyId:
        """The other body."""
    @property
    def contact(self, /) -> Contact:
        """The contact with which the overlap began, or the last one that the
        pair had. Its normal moves `a` out of `b`.
        """
    @property
    def is_sensor(self, /) -> bool:
        """Whether either is a sensor."""
    @property
    def kind(self, /) -> EventKind:
        """Began or ended."""
    @property
    def tag_a(self, /) -> int:
        """The tag of `a`, which outlives the body."""
    @property
    def tag_b(self, /) -> int:
        """The tag of `b`."""

@final
class Filter:
    """Which bodies a query may find, or a move may be stopped by.

    A body has to pass every condition. Disabled bodies never do.

    - `on`: only bodies on one of these layers.
    - `solid`: no sensors.
    - `heeding_one_way`: one-way bodies stop a ray, a cast or sight only from
      their solid side, as they do a move.
    - `except_`: not this body, or none of these.
    - `met_by`: only what this body can meet, by its layers, its mask, its
      ignored pairs and its attachments. That leaves out the body itself.
    """
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __new__(
        cls,
        /,
        *,
        on: SupportsIndex | None = None,
        solid: bool = False,
        heeding_one_way: bool = False,
        except_: BodyId | Bits | Iterable[BodyId | Bits] = ...,
        met_by: BodyId | Bits | None = None,
    ) -> Filter: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    def __replace__(self, /, **changes: Unpack[FilterChanges]) -> Filter: ...
    @property
    def except_(self, /) -> list[BodyId]:
        """The bodies that are left out."""
    @property
    def heeding_one_way(self, /) -> bool:
        """Whether one-way bodies count only from their solid side."""
    @property
    def met_by(self, /) -> BodyId | None:
        """The body that has to be able to meet them, if that is asked."""
    @property
    def on(self, /) -> int | None:
        """The layers of which a body has to be on one, if that is asked."""
    def replace(self, /, **changes: Unpack[FilterChanges]) -> Filter:
        """A copy with other values for some of the keywords of `Filter`."""
    @property
    def solid(self, /) -> bool:
        """Whether sensors are left out."""

@final
class Frame:
    """One frame of a sprite sheet, in pixels from its own top left corner."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Frame: ...
    @property
    def hit_boxes(self, /) -> list[HitBox]:
        """Aseprite's slices, as they are in this frame."""
    @property
    def name(self, /) -> str:
        """Its name in the atlas. In a grid that is its number."""
    @property
    def shape(self, /) -> Shape | None:
        """The outline of its opaque pixels, unless it has none."""
    @property
    def size(self, /) -> Vec2:
        """Its width and height."""

@final
class Hit:
    """Where a ray or a moving shape meets a target."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Hit: ...
    @property
    def normal(self, /) -> Vec2:
        """The target's outward unit normal. After a start inside, it points the
        shortest way out.
        """
    @property
    def own_part(self, /) -> PartId:
        """The part of the moving shape."""
    @property
    def part(self, /) -> PartId:
        """The part of the target."""
    @property
    def point(self, /) -> Vec2:
        """A point of the target that is touched."""
    @property
    def position(self, /) -> Vec2:
        """Where the moving shape can stand, checked to be clear. For a ray it is
        just outside `point`, so that a reflected ray can start there.
        """
    @property
    def started_inside(self, /) -> bool:
        """Whether the two overlapped before any move. The time is 0 then."""
    @property
    def time(self, /) -> float:
        """The share of the move that was made, from 0 to 1."""

@final
class HitBox:
    """One of Aseprite's slices, in one frame."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> HitBox: ...
    @property
    def bounds(self, /) -> Rect:
        """Where it is."""
    @property
    def data(self, /) -> str:
        """Its user data."""
    @property
    def name(self, /) -> str:
        """The slice's name."""
    @property
    def pivot(self, /) -> Vec2 | None:
        """Its pivot, if it has one."""

@final
class Impact:
    """When and where two moving shapes `a` and `b` meet."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Impact: ...
    @property
    def is_cut_short(self, /) -> bool:
        """Whether the search ran out of its budget at this time. The two do not
        meet any earlier.
        """
    @property
    def normal(self, /) -> Vec2:
        """The outward unit normal of `b`."""
    @property
    def part_a(self, /) -> PartId:
        """The part of `a`."""
    @property
    def part_b(self, /) -> PartId:
        """The part of `b`."""
    @property
    def point(self, /) -> Vec2:
        """The point of `b` that is touched, where it is at that time."""
    @property
    def pose_a(self, /) -> Pose:
        """Where `a` is then. The two poses are checked to be clear of each other."""
    @property
    def pose_b(self, /) -> Pose:
        """Where `b` is then."""
    @property
    def started_inside(self, /) -> bool:
        """Whether the two overlapped before any move. The time is 0 then."""
    @property
    def time(self, /) -> float:
        """The share of both motions that was made, from 0 to 1."""

@final
class Instance:
    """The bodies that a scene has in a world."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Instance: ...
    @property
    def ids(self, /) -> list[BodyId]:
        """A handle for each of the scene's entries, in order."""
    @property
    def offset(self, /) -> Vec2:
        """How far they were moved. Add it to the position of a marker."""
    def remove_from(self, /, world: World) -> None:
        """Removes those of the bodies that are still in the world."""

@final
class Interval:
    """The shadow of a shape on an axis."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Interval: ...
    @property
    def max(self, /) -> float:
        """The high end."""
    @property
    def min(self, /) -> float:
        """The low end."""

@final
class Label:
    """What an editor says about a thing. Whatever it does not say is empty."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Label: ...
    @property
    def class_(self, /) -> str:
        """Tiled's class, an LDtk entity's identifier, or an IntGrid value's name."""
    @property
    def layer(self, /) -> str:
        """Its layer, after its groups or its LDtk level: "Cave/Walls"."""
    @property
    def name(self, /) -> str:
        """Its name."""
    @property
    def properties(self, /) -> dict[str, str]:
        """Its custom properties or fields, as text. A list is JSON."""

@final
class Level:
    """A level of an LDtk project, or a map of a Tiled world."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Level: ...
    @property
    def bounds(self, /) -> Rect:
        """Its rectangle in the scene."""
    @property
    def name(self, /) -> str:
        """The name by which a loader's `level` reads it alone."""

@final
class Marker:
    """A place with a label, such as a spawn point."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Marker: ...
    @property
    def bounds(self, /) -> Rect:
        """The box around the object. A point's has no size."""
    @property
    def label(self, /) -> Label:
        """Its name, class, layer and properties."""
    @property
    def position(self, /) -> Vec2:
        """The point, or the middle of the object."""

@final
class Motion:
    """A straight move, with a steady turn about the shape's own origin.

    Wherever a motion is asked for, a vector will do.
    """
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __new__(cls, /, delta: Point = ..., turn: SupportsFloat = 0.0) -> Motion: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @property
    def delta(self, /) -> Vec2:
        """The change of position."""
    @property
    def turn(self, /) -> float:
        """The change of angle, in radians."""

@final
class Moved:
    """What came of a move."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Moved: ...
    def clip(self, /, velocity: Point) -> Vec2:
        """A velocity without the part that goes into what was hit."""
    @property
    def corrected_by(self, /) -> Vec2 | None:
        """How far corner correction moved it aside, if at all."""
    @property
    def crush(self, /) -> Crush | None:
        """If it started inside something and had no way out, what holds it."""
    @property
    def entered(self, /) -> list[BodyId]:
        """The sensors that it went into and had not started in."""
    @property
    def exited(self, /) -> list[BodyId]:
        """The sensors that it was in at some moment and did not end in."""
    @property
    def freed_by(self, /) -> Vec2 | None:
        """If it started inside something, the push that freed it first."""
    @property
    def hits(self, /) -> list[BodyHit]:
        """The walls that changed its way, in order."""
    @property
    def is_cut_short(self, /) -> bool:
        """Whether a budget of work ran out, so that it ended early."""
    @property
    def position(self, /) -> Vec2:
        """Where the body ended."""
    def reflect(self, /, velocity: Point) -> Vec2:
        """A velocity after bouncing off each thing that was hit."""
    @property
    def sensors(self, /) -> list[BodyId]:
        """The sensors that it overlapped at any moment, as it reached them."""

@final
class Nearest:
    """A body near a shape."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Nearest: ...
    @property
    def body(self, /) -> BodyId:
        """Of equally near bodies, the one with the lowest handle comes first."""
    @property
    def distance(self, /) -> float:
        """Zero if it touches or overlaps the shape."""

@final
class Outline:
    """One polygon or path of a shape, in the shape's own coordinates."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Outline: ...
    @property
    def holes(self, /) -> list[list[Vec2]]:
        """The holes of a polygon."""
    @property
    def is_closed(self, /) -> bool:
        """True for a filled polygon; false for a point, a segment or a polyline."""
    @property
    def member(self, /) -> int:
        """Which member of a compound it came from."""
    @property
    def points(self, /) -> list[Vec2]:
        """The points, without repeats or points that lie between their neighbours."""
    @property
    def radius(self, /) -> float:
        """How far the shape reaches beyond the points."""

@final
class Pair:
    """Two bodies that touch or overlap."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Pair: ...
    @property
    def a(self, /) -> BodyId:
        """The body with the lower handle."""
    @property
    def b(self, /) -> BodyId:
        """The other body."""
    @property
    def is_sensor(self, /) -> bool:
        """Whether either is a sensor."""
    @property
    def relation(self, /) -> Relation:
        """Touching or overlapping."""

@final
class Part:
    """A convex part of a shape, in the shape's own coordinates."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Part: ...
    @property
    def id(self, /) -> PartId:
        """The name that results use for it."""
    @property
    def points(self, /) -> list[Vec2]:
        """One point, the ends of a segment, or a convex polygon."""
    @property
    def radius(self, /) -> float:
        """How far the part reaches beyond its points."""

@final
class PartId:
    """Names a convex part of a shape, in results that say which parts met."""
    def __eq__(self, value: object, /) -> bool: ...
    def __ge__(self, value: object, /) -> bool: ...
    def __gt__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __le__(self, value: object, /) -> bool: ...
    def __lt__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(bits: int) -> PartId: ...
    @property
    def cell(self, /) -> tuple[int, int] | None:
        """The column and the row, if the part is one of a tile grid."""
    @property
    def index(self, /) -> int:
        """The part's place in `Shape.parts()`, or among those of its cell."""
    @property
    def member(self, /) -> int:
        """Which member of a compound the part came from. Otherwise it is 0."""

@final
class Placed:
    """A shape at a pose, as `Shape.at` gives it. Ask it about another one.

    A shape at a pose that is not finite is apart from everything.
    """
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    def _repr_svg_(self, /) -> str | None: ...
    def axes(self, /, other: Placed) -> list[Axis]:
        """Every axis that the theorem tries, for teaching and debugging."""
    @property
    def bounds(self, /) -> Rect:
        """The smallest box around the placed shape."""
    def cast(self, /, delta: Point, target: Placed) -> Hit | None:
        """Where this shape, moving by `delta`, would begin to overlap `target`.

        Grazing is free, and so is sliding along or away from a touch.
        """
    def closest_points(self, /, other: Placed) -> tuple[Vec2, Vec2] | None:
        """The point of each that is nearest to the other, or None if they overlap."""
    def contact(self, /, other: Placed) -> Contact | None:
        """The shortest push out of `other`, or None if the two are apart.

        Shapes that only touch have a contact too, whose depth is 0.
        """
    def contains(self, /, point: Point) -> bool:
        """Whether a point is inside the shape or on its outline."""
    def contains_shape(self, /, other: Placed) -> bool:
        """Whether every point of `other` is inside this shape or on its outline."""
    def distance(self, /, other: Placed) -> float:
        """The width of the gap. It is zero exactly when the two intersect."""
    def intersection(self, /, other: Placed) -> list[Shape]:
        """The pieces that this shape and `other` have in common."""
    def intersects(self, /, other: Placed) -> bool:
        """Whether the two share any point. Touching counts."""
    def is_within(self, /, other: Placed, margin: SupportsFloat) -> bool:
        """Whether the distance between the two is at most `margin`, exactly."""
    def manifold(self, /, other: Placed) -> list[ContactPoint]:
        """The points at which the two touch or overlap, for sparks or decals."""
    def overlaps(self, /, other: Placed) -> bool:
        """Whether one reaches the interior of the other. Touching does not count."""
    @property
    def pose(self, /) -> Pose:
        """Where it is."""
    def pushed_out_of(self, /, other: Placed) -> Pose:
        """The nearest pose, at the same angle, that does not overlap `other`."""
    def raycast(self, /, origin: Point, delta: Point) -> Hit | None:
        """Where a ray from `origin` to `origin + delta` first touches this shape."""
    def relation(self, /, other: Placed) -> Relation:
        """Apart, touching or overlapping. The verdict is exact."""
    def separating_axis(self, /, other: Placed) -> Axis | None:
        """The axis with the widest gap between the two shadows, if there is a gap.

        Concave shapes can be apart and have none, like a key in a lock.
        """
    @property
    def shape(self, /) -> Shape:
        """The shape."""
    def split(self, /, a: Point, b: Point) -> list[Shape]:
        """The pieces on either side of the endless line through two points."""
    def subtract(self, /, other: Placed) -> list[Shape]:
        """What is left of this shape outside `other`.

        Every cut gives its pieces in this shape's own coordinates, so they go at
        its pose. Round outlines become polygons.
        """
    def time_of_impact(
        self,
        /,
        motion: Motion | Point,
        other: Placed,
        other_motion: Motion | Point = ...,
    ) -> Impact | None:
        """When the two first meet, as each makes its own motion over the same time."""
    def union(self, /, other: Placed) -> list[Shape]:
        """This shape and `other` together: one piece, if they overlap."""

@final
class PlacedArray:
    """Many placed shapes, for `overlaps_each` and `contacts_each`.

    `shapes` is one shape for all the positions, or a shape for each.
    """
    def __len__(self, /) -> int: ...
    def __new__(
        cls,
        /,
        shapes: Shape | Iterable[Shape],
        positions: Points,
        angles: Numbers | None = None,
    ) -> PlacedArray: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(
        shapes: Shape | Iterable[Shape], poses: Iterable[Pose]
    ) -> PlacedArray: ...

@final
class Pose:
    """A position and an angle in radians. It cannot be changed.

    A positive angle turns +x towards +y: clockwise with y down, as in pygame.
    Wherever a pose is asked for, a point will do.
    """
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __new__(cls, /, position: Point = ..., angle: SupportsFloat = 0.0) -> Pose: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @property
    def angle(self, /) -> float:
        """The angle in radians, from -pi to pi."""
    def compose(self, /, local: Pose | Point) -> Pose:
        """Takes a pose from the shape's own coordinates to the world's."""
    @property
    def cos(self, /) -> float:
        """The cosine of the angle, as stored."""
    @property
    def direction(self, /) -> Vec2:
        """The unit vector that the shape's own +x is turned to."""
    @staticmethod
    def from_cos_sin(position: Point, cos: SupportsFloat, sin: SupportsFloat) -> Pose:
        """A pose that turns +x to the direction `(cos, sin)`, of any length."""
    @staticmethod
    def from_degrees(position: Point, degrees: SupportsFloat) -> Pose:
        """A pose with its angle in degrees. Multiples of 90 are exact."""
    def inverse(self, /) -> Pose:
        """The pose that undoes this one."""
    @property
    def is_finite(self, /) -> bool:
        """Whether every number is finite. If not, a shape here meets nothing."""
    @property
    def position(self, /) -> Vec2:
        """Where the shape's own origin is."""
    @property
    def sin(self, /) -> float:
        """The sine of the angle, as stored."""
    def to_local(self, /, point: Point) -> Vec2:
        """Takes a point from the world's coordinates to the shape's own."""
    def to_world(self, /, point: Point) -> Vec2:
        """Takes a point from the shape's own coordinates to the world's."""
    def with_position(self, /, position: Point) -> Pose:
        """The same rotation at another position."""

@final
class Pushed:
    """What came of a push."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Pushed: ...
    @property
    def crush_causes(self, /) -> list[Crush]:
        """For each crushed body, in the same order, what blocked its way."""
    @property
    def crushed(self, /) -> list[BodyId]:
        """The bodies that a kinematic pusher left nowhere to go."""
    @property
    def moved(self, /) -> Moved:
        """The pusher's own move. Its hits are the bodies that held it back."""
    @property
    def shoved(self, /) -> list[BodyId]:
        """The bodies that were moved."""

@final
class Rect:
    """An upright rectangle, from its low corner and its size. It cannot be changed.

    It unpacks as `x, y, width, height`, and goes wherever pygame takes a
    rectangle.
    """
    def __eq__(self, other: object, /) -> bool: ...
    def __getitem__(self, index: int, /) -> float: ...
    def __hash__(self, /) -> int: ...
    def __iter__(self, /) -> Iterator[float]: ...
    def __len__(self, /) -> int: ...
    def __new__(
        cls,
        /,
        x: SupportsFloat,
        y: SupportsFloat,
        width: SupportsFloat,
        height: SupportsFloat,
    ) -> Rect: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @property
    def center(self, /) -> Vec2:
        """The middle."""
    def contains(self, /, point: Point) -> bool:
        """Whether a point is inside or on the border."""
    @staticmethod
    def from_corners(a: Point, b: Point) -> Rect:
        """A rectangle from any two opposite corners."""
    @property
    def height(self, /) -> float:
        """The size along y."""
    def intersection(self, /, other: RectLike) -> Rect | None:
        """The points that the two share, if there are any."""
    def intersects(self, /, other: RectLike) -> bool:
        """Whether the two share any point. A shared border counts."""
    @property
    def max(self, /) -> Vec2:
        """The corner with the greatest x and y."""
    @property
    def min(self, /) -> Vec2:
        """The corner with the least x and y."""
    def overlaps(self, /, other: RectLike) -> bool:
        """Whether the two share some area. A shared border does not count."""
    def relation(self, /, other: RectLike) -> Relation:
        """Apart, touching or overlapping."""
    def shortest_push(self, /, other: RectLike) -> Vec2 | None:
        """The shortest move that takes this one out of `other`, if they overlap."""
    @property
    def size(self, /) -> Vec2:
        """The width and the height."""
    def union(self, /, other: RectLike) -> Rect:
        """The smallest rectangle that holds both."""
    @property
    def width(self, /) -> float:
        """The size along x."""
    @property
    def x(self, /) -> float:
        """The least x."""
    @property
    def y(self, /) -> float:
        """The least y."""

@final
class RoomReport:
    """What came of `World.find_room_report`."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> RoomReport: ...
    @property
    def is_cut_short(self, /) -> bool:
        """Whether the search ran out of its budget, and may have missed room."""
    @property
    def pose(self, /) -> Pose | None:
        """A pose that is clear and within the bounds, if one was found."""

@final
class Scene:
    """What a file holds: bodies, and markers such as spawn points."""
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    def _repr_svg_(self, /) -> str: ...
    @staticmethod
    def _unpickle(
        json: str,
        choices: Iterable[str],
        levels: Iterable[Level],
        diagnostics: Iterable[Diagnostic],
    ) -> Scene: ...
    @property
    def bounds(self, /) -> Rect | None:
        """The box around every body and marker, if there is any."""
    @property
    def choices(self, /) -> list[str]:
        """What was taken as solid, one-way or a sensor, and why."""
    @property
    def diagnostics(self, /) -> list[Diagnostic]:
        """The same as `warnings`, each with a kind."""
    @property
    def entries(self, /) -> Sequence[Entry]:
        """The bodies, in the file's order."""
    @property
    def ignored(self, /) -> list[tuple[int, int]]:
        """Pairs of entries that pass through each other, by their places."""
    def index_of(self, /, name: str) -> int | None:
        """The place of the first entry with this name or class, letter case aside."""
    def insert_into(self, /, world: World, offset: Point = ...) -> Instance:
        """Adds the scene's bodies to a world, each moved by `offset`.

        Each body's data is its `Label`.
        """
    @property
    def levels(self, /) -> list[Level]:
        """The levels of an LDtk project, or the maps of a Tiled world."""
    def marker(self, /, name: str) -> Marker | None:
        """The first marker with this name or class, letter case aside."""
    @property
    def markers(self, /) -> Sequence[Marker]:
        """Points, and the objects of a level that were not chosen to collide."""
    def to_json(self, /) -> str:
        """The scene as JSON, which a loader reads back."""
    def to_svg(self, /) -> str:
        """A picture of the bodies with their names, the markers and the contacts."""
    def to_world(self, /) -> tuple[World, list[BodyId]]:
        """A world of the scene's bodies, and their handles in the order of `entries`.

        Each body's data is its `Label`.
        """
    @property
    def warnings(self, /) -> list[str]:
        """What is in doubt, and what was repaired or left out."""

@final
class Separated:
    """What came of `World.separate`."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Separated: ...
    @property
    def crush_causes(self, /) -> list[Crush]:
        """What is in the way of the stuck pairs."""
    @property
    def is_cut_short(self, /) -> bool:
        """Whether the rounds or another budget of work ran out."""
    @property
    def stuck(self, /) -> list[tuple[BodyId, BodyId]]:
        """The pairs that still overlap for want of room. With a limit on the
        rounds, only those of a body and a wall.
        """

@final
class Shape:
    """A valid shape in its own coordinates. It cannot be changed, so any number of
    bodies can share one.

    Make one with a static method such as `rect` or `polygon`, which raise
    `ShapeError` for what is no shape. `at` places it, ready for questions.
    """
    def __copy__(self, /) -> Shape: ...
    def __deepcopy__(self, _memo: Any, /) -> Shape: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __hash__(self, /) -> int: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    def _repr_svg_(self, /) -> str | None: ...
    @staticmethod
    def _unpickle(bytes: BytesLike) -> Shape: ...
    @property
    def area(self, /) -> float:
        """The area. Where the members of a compound overlap, it counts once."""
    def as_grid(self, /) -> TileGrid | None:
        """A copy of the grid, if the shape is one."""
    def at(self, pose: Pose | Point, /, angle: SupportsFloat | None = None) -> Placed:
        """Places the shape at a position and an angle in radians, or at a `Pose`."""
    @property
    def bounds(self, /) -> Rect:
        """The smallest box around the shape. A grid's includes its empty cells."""
    @staticmethod
    def capsule(a: Point, b: Point, radius: SupportsFloat) -> Shape:
        """Everything within `radius` of a segment."""
    @property
    def centroid(self, /) -> Vec2:
        """The centre of the area, or of the length of bare segments."""
    @staticmethod
    def circle(radius: SupportsFloat) -> Shape:
        """A circle centred on the origin. With radius 0 it is a point."""
    @staticmethod
    def compound(members: Iterable[Placed]) -> Shape:
        """Several placed shapes as one. They may overlap, touch or lie apart.

        Results name the member that was met, by `PartId.member`.
        """
    @staticmethod
    def convex_hull(points: Iterable[Point]) -> Shape:
        """The smallest convex shape around the points, which may come in any order."""
    @staticmethod
    def ellipse(radii: Point, tolerance: SupportsFloat) -> Shape:
        """An ellipse centred on the origin, as a polygon whose edges are at most
        `tolerance` inside it.
        """
    @staticmethod
    def from_rect(rect: RectLike) -> Shape:
        """A rectangle of pygame's or arcade's, or `(x, y, width, height)`.

        The shape keeps the rectangle's coordinates, so a body at `(0, 0)` covers
        it. For a body that moves, use `Shape.rect(*rect.size)` at `rect.center`.
        """
    @staticmethod
    def from_sprite(
        image: Image, *, origin: Point = ..., tracer: Tracer | None = None
    ) -> Shape:
        """The outline of a sprite's opaque pixels, with its holes and islands.

        The image is a pygame `Surface` or `Mask`, a Pillow image such as an arcade
        texture's, or rows of pixels in a NumPy array. The shape is in pixels, with y
        down. `origin` is the place in the image that becomes `(0, 0)`, about which
        it turns. A `Tracer` says what is opaque, and how closely to follow it.
        """
    @property
    def is_convex(self, /) -> bool:
        """Whether the shape is a single convex part."""
    def outlines(self, /) -> list[Outline]:
        """The polygons and paths that the shape was made from: one, or several for
        a compound, or none for a grid.
        """
    def parts(self, /) -> list[Part]:
        """The convex parts whose union is the shape."""
    @staticmethod
    def polygon(points: Iterable[Point]) -> Shape:
        """A filled polygon, convex or concave, in either winding.

        Repeated, collinear and closing points are fine. An outline that crosses
        itself is not.
        """
    @staticmethod
    def polygon_with_holes(
        outer: Iterable[Point], holes: Iterable[Iterable[Point]]
    ) -> Shape:
        """A filled polygon with holes, which may touch the outline and each other."""
    @staticmethod
    def polyline(points: Iterable[Point]) -> Shape:
        """A chain of segments, open and unfilled. It may cross itself."""
    @staticmethod
    def rect(width: SupportsFloat, height: SupportsFloat) -> Shape:
        """A rectangle centred on the origin."""
    @staticmethod
    def rect_from_corners(a: Point, b: Point) -> Shape:
        """A rectangle from any two opposite corners."""
    @staticmethod
    def regular_polygon(sides: SupportsIndex, radius: SupportsFloat) -> Shape:
        """A regular polygon centred on the origin, with a corner at `(radius, 0)`."""
    def rounded(self, /, radius: SupportsFloat) -> Shape:
        """The shape grown by `radius` in every direction, which rounds its corners."""
    def scaled(self, /, factors: Point) -> Shape:
        """The shape stretched about its origin. `(-1, 1)` swaps left and right.

        If the shape has a radius, the two factors have to be of one size.
        """
    @staticmethod
    def segment(a: Point, b: Point) -> Shape:
        """A line segment. It has no interior, but two that cross do overlap."""

@final
class Snapshot:
    """A world as it was at one moment, for rollback, replays and saved games.

    It remembers which object each body carried, and does not copy them.
    """
    def __copy__(self, /) -> Snapshot: ...
    def __deepcopy__(self, memo: Any, /) -> Snapshot:
        """Copies the bodies' data. The rest cannot change, and so is shared."""
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(bytes: BytesLike, data: Any) -> Snapshot: ...
    @staticmethod
    def from_bytes(bytes: BytesLike) -> Snapshot:
        """Reads what `to_bytes` gave, in this release or an earlier one."""
    def to_bytes(self, /) -> bytes:
        """The snapshot as bytes, which Rust and the other bindings read too.

        They have the bodies' tags, but not their data. A pickle has both.
        """

@final
class Stroke:
    """One thing to draw, in world coordinates."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Stroke: ...
    @property
    def body(self, /) -> BodyId | None:
        """The body that it belongs to, when a world is drawn."""
    @property
    def kind(self, /) -> StrokeKind:
        """What it shows."""
    @property
    def points(self, /) -> list[Vec2]:
        """Its points. A closed line ends with its first point again."""

@final
class TileGrid:
    """A level of tiles with no seams, of `size` columns and rows.

    `grid[x, y]` is a tile: `Tile.EMPTY`, `Tile.FULL`, or a number from
    `add_tile`. All that is off the grid reads as empty. Fill it, and give
    `to_shape()` to a body. From then on, change it with `World.set_tile`.
    """
    def __delitem__(self, cell: Point, /) -> None: ...
    def __eq__(self, value: object, /) -> bool: ...
    def __getitem__(self, cell: Point, /) -> int: ...
    def __new__(cls, /, size: Point, cell_size: Point) -> TileGrid: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    def __setitem__(self, cell: Point, tile: SupportsIndex, /) -> None: ...
    def _repr_svg_(self, /) -> str | None: ...
    def add_one_way_tile(self, /, shape: Shape, solid_side: Facing) -> int:
        """Like `add_tile`, for a ledge that stops only moves against `solid_side`."""
    def add_tile(self, /, shape: Shape) -> int:
        """Adds a shape to the palette, and gives its tile.

        Its origin goes on a cell's low corner.
        """
    def cell_at(self, /, point: Point) -> tuple[int, int] | None:
        """The cell that holds a point in the grid's own coordinates, if any does."""
    @property
    def cell_size(self, /) -> Vec2:
        """The width and height of a cell."""
    def cells(self, /) -> list[tuple[tuple[int, int], int]]:
        """Every cell that is not empty, with its tile, row by row."""
    @staticmethod
    def from_rows(
        rows: Iterable[Iterable[SupportsIndex]],
        cell_size: Point,
        palette: Iterable[Shape] = ...,
    ) -> TileGrid:
        """A grid from rows of tiles, such as lists of 0 and 1, or a NumPy array.

        The shapes of `palette` are the tiles from 2 up.
        """
    def palette(self, /) -> list[tuple[int, Shape, Facing | None]]:
        """Each tile that was added, with its shape, and its solid side if one-way."""
    @property
    def size(self, /) -> tuple[int, int]:
        """The number of columns and rows."""
    def to_shape(self, /) -> Shape:
        """The grid as it is now, as a shape."""
    def trace_outlines(self, /) -> list[Outline]:
        """The outlines of the grid's walls, with no seams."""

@final
class Turned:
    """What came of a turn."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Turned: ...
    @property
    def crush(self, /) -> Crush | None:
        """If it started inside something and had no way out, what holds it."""
    @property
    def is_cut_short(self, /) -> bool:
        """Whether a budget of work ran out, so that it ended early."""
    @property
    def pose(self, /) -> Pose:
        """Where the body ended."""
    @property
    def stopped_by(self, /) -> BodyId | None:
        """The body that stopped the turn, if one did."""

@final
class Vec2:
    """A point or a displacement, of two 32-bit floats. It cannot be changed.

    It unpacks as `x, y`, and goes wherever pygame takes a point. The other side
    of `+`, `-` and `==` can be any point. It is false if it is zero.
    """
    def __add__(self, other: Point, /) -> Vec2: ...
    def __bool__(self, /) -> bool: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __getitem__(self, index: int, /) -> float: ...
    def __hash__(self, /) -> int: ...
    def __iter__(self, /) -> Iterator[float]: ...
    def __len__(self, /) -> int: ...
    def __mul__(self, factor: SupportsFloat, /) -> Vec2: ...
    def __neg__(self, /) -> Vec2: ...
    def __new__(cls, /, x: SupportsFloat = 0.0, y: SupportsFloat = 0.0) -> Vec2: ...
    def __radd__(self, other: Point, /) -> Vec2: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    def __rmul__(self, factor: SupportsFloat, /) -> Vec2: ...
    def __rsub__(self, other: Point, /) -> Vec2: ...
    def __rtruediv__(self, _dividend: Never, /) -> Any: ...
    def __sub__(self, other: Point, /) -> Vec2: ...
    def __truediv__(self, divisor: SupportsFloat, /) -> Vec2: ...
    def cross(self, /, other: Point) -> float:
        """The cross product. That of +x and +y is positive."""
    def distance(self, /, other: Point) -> float:
        """The distance to another point."""
    def dot(self, /, other: Point) -> float:
        """The dot product."""
    @property
    def is_finite(self, /) -> bool:
        """Whether neither coordinate is infinite or NaN."""
    def length(self, /) -> float:
        """The length."""
    def lerp(self, /, other: Point, share: SupportsFloat) -> Vec2:
        """The point that is a share of the way to `other`, from 0 to 1."""
    def normalize_or_zero(self, /) -> Vec2:
        """The same direction at length 1, or zero if there is no direction."""
    def perp(self, /) -> Vec2:
        """This vector after a quarter turn from +x towards +y."""
    def rotate_rad(self, /, radians: SupportsFloat) -> Vec2:
        """This vector after a turn from +x towards +y. Quarter turns are exact."""
    @property
    def x(self, /) -> float:
        """The first coordinate."""
    @property
    def y(self, /) -> float:
        """The second coordinate. Whether it points up or down is your choice."""

@final
class Walked:
    """What came of a walker's step."""
    def __eq__(self, value: object, /) -> bool: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @staticmethod
    def _unpickle(fields: Any) -> Walked: ...
    @property
    def _up(self, /) -> Vec2: ...
    @property
    def ceiling(self, /) -> BodyHit | None:
        """What it hit its head on."""
    def clip(self, /, velocity: Point) -> Vec2:
        """A velocity without its fall if on the floor, its rise if at a ceiling,
        and its run if at a wall.
        """
    @property
    def floor(self, /) -> BodyHit | None:
        """The ground that it stands on."""
    @property
    def floor_motion(self, /) -> Vec2:
        """How far its floor has moved under it since the last step."""
    @property
    def is_crushed(self, /) -> bool:
        """Whether it was caught with no room to get out. It has not moved then."""
    @property
    def is_on_floor(self, /) -> bool:
        """Whether it stands on the ground."""
    @property
    def moved(self, /) -> Moved:
        """Where the body ended, all that it hit, and the sensors that it crossed."""
    @property
    def shoved(self, /) -> list[BodyId]:
        """The bodies that a pushing walker moved."""
    @property
    def wall(self, /) -> BodyHit | None:
        """A wall or steep slope that it ran into."""

@final
class Walker:
    """Moves a body as a platformer's character: it stands still on slopes, follows
    the ground, climbs steps and rides platforms. Gravity and jumping are yours.

    `up_direction` is against gravity: `(0, -1)` if y is down. Each setting is a
    property too. One that is out of range is refused by the next step. A game
    that rolls back keeps a copy of the walker beside each snapshot.
    """
    def __eq__(self, value: object, /) -> bool: ...
    def __new__(
        cls,
        /,
        body: BodyId | Bits,
        up_direction: Point,
        *,
        max_slope: SupportsFloat | None = None,
        step_height: SupportsFloat = 0.0,
        corner_correction: SupportsFloat = 0.0,
        is_snapping: bool = True,
        is_pushing: bool = False,
    ) -> Walker: ...
    def __reduce__(self, /) -> tuple[Any, Any]: ...
    @property
    def body(self, /) -> BodyId:
        """The body that it moves."""
    @property
    def corner_correction(self, /) -> float:
        """How far a jump may be moved aside at a ceiling's corner."""
    @corner_correction.setter
    def corner_correction(self, /, distance: SupportsFloat) -> None: ...
    def drop_through(self, /) -> None:
        """Makes the next step down fall through the one-way platform underfoot."""
    @staticmethod
    def from_bytes(bytes: BytesLike) -> Walker:
        """Reads what `to_bytes` gave, in this release or an earlier one."""
    @property
    def is_on_floor(self, /) -> bool:
        """Whether the last step ended on the floor."""
    @property
    def is_pushing(self, /) -> bool:
        """Whether it shoves the movable bodies that it walks into."""
    @is_pushing.setter
    def is_pushing(self, /, is_pushing: bool) -> None: ...
    @property
    def is_snapping(self, /) -> bool:
        """Whether it follows the ground down, or else flies off the tops of slopes."""
    @is_snapping.setter
    def is_snapping(self, /, is_snapping: bool) -> None: ...
    @property
    def max_slope(self, /) -> float:
        """The steepest slope that counts as floor, in radians. It starts at 50°."""
    @max_slope.setter
    def max_slope(self, /, radians: SupportsFloat) -> None: ...
    def step(
        self, /, world: World, delta: Point, *, filter: Filter | None = None
    ) -> Walked:
        """Moves the body by `delta`: its velocity, gravity included, times the
        frame's time.

        Move platforms first, with `World.push`. Only the bodies that pass `filter`
        are solid to it.
        """
    @property
    def step_height(self, /) -> float:
        """The highest ledge that it steps up or down without leaving the ground."""
    @step_height.setter
    def step_height(self, /, height: SupportsFloat) -> None: ...
    def to_bytes(self, /) -> bytes:
        """The walker as bytes, to save beside those of a snapshot."""
    @property
    def up_direction(self, /) -> Vec2:
        """The direction against gravity."""
    @up_direction.setter
    def up_direction(self, /, up: Point) -> None: ...

@final
class World:
    """Many bodies, and what is near what. It has nothing to tune.

    It is a collection of handles: `len(world)`, `body in world`,
    `for body in world`, `world[body]` and `del world[body]` all work.

    Queries and moves see every change at once. The lists of contacts and events
    are those of the last `update`. A call that raises changes nothing.
    """
    def __contains__(self, body: Any, /) -> bool: ...
    def __delitem__(self, body: BodyId | Bits, /) -> None: ...
    def __getitem__(self, body: BodyId | Bits, /) -> Body: ...
    def __iter__(self, /) -> Iterator[BodyId]: ...
    def __len__(self, /) -> int: ...
    def __new__(cls, /) -> World: ...
    def __reduce__(self, /) -> tuple[Any, ...]:
        """The world is made first and filled later, so data may refer back to it."""
    def __setstate__(self, snapshot: Snapshot, /) -> None: ...
    def _repr_svg_(self, /) -> str | None: ...
    def angles_of(self, /, bodies: Ids) -> NDArray[np.float32]:
        """The angles of these bodies, from -pi to pi, as an array."""
    def at_point(self, /, point: Point, filter: Filter | None = None) -> list[BodyId]:
        """The bodies that contain a point, outlines included."""
    def attach(
        self, /, body: BodyId | Bits, owner: BodyId | Bits, offset: Pose | Point
    ) -> None:
        """Makes a body follow an owner, at a pose in the owner's own coordinates.

        It never meets its owner or the owner's other attachments, does not stop
        the owner's moves, and goes when the owner is removed.
        """
    def attachments_of(self, /, owner: BodyId | Bits) -> list[tuple[BodyId, Pose]]:
        """The bodies that are attached directly to this one, each with its offset."""
    def bodies(self, /) -> list[tuple[BodyId, Body]]:
        """Every handle with its body, in the order of the handles."""
    def body(self, /, body: BodyId | Bits) -> Body:
        """A body as it is at this moment. `world[body]` is the same."""
    def cast(
        self, /, shape: Placed, delta: Point, filter: Filter | None = None
    ) -> BodyHit | None:
        """The first body in the way of a shape that moves by `delta`."""
    def cast_all(
        self, /, shape: Placed, delta: Point, filter: Filter | None = None
    ) -> list[BodyHit]:
        """Every body that the shape would hit if that body were alone, in order."""
    def cast_any(
        self, /, shape: Placed, delta: Point, filter: Filter | None = None
    ) -> bool:
        """Whether `cast` would hit anything."""
    def clear(self, /) -> None:
        """Removes every body. The old handles stay stale."""
    def contact_arrays(self, /) -> ContactPairArrays:
        """The same as `contacts`, as arrays with a row for each pair."""
    def contacts(self, /) -> list[ContactPair]:
        """The pairs that touched or overlapped at the last update, with their pushes.

        Pairs of two fixed bodies are left out, and so are bodies removed since.
        """
    def contacts_of(self, /, body: BodyId | Bits) -> list[ContactPair]:
        """One body's contacts, from its own side: it is always `a`."""
    def data_of(self, /, body: BodyId | Bits) -> Any:
        """The object that a body carries, or None.

        It outlives a removed body until the second update after, so that an event
        can still find it. That holds for the last 1,024 removals at least.
        """
    def detach(self, /, body: BodyId | Bits) -> None:
        """Leaves an attached body where it is, on its own again."""
    def encounters(self, /) -> list[Encounter]:
        """What every move ran into between the last two updates, in order.

        Unlike events, these include a body that was stopped at a wall, or that
        went right through a sensor.
        """
    def encounters_of(self, /, body: BodyId | Bits) -> list[Encounter]:
        """The encounters in which a body was the mover or the target."""
    def events(self, /) -> list[Event]:
        """The overlaps that began or ended in the last update. Touching is none."""
    def events_of(self, /, body: BodyId | Bits) -> list[Event]:
        """One body's events, from its own side: it is always `a`."""
    def find_room(
        self, /, shape: Placed, bounds: RectLike, filter: Filter | None = None
    ) -> Pose | None:
        """The nearest pose at which the shape overlaps no body and is within `bounds`."""
    def find_room_report(
        self, /, shape: Placed, bounds: RectLike, filter: Filter | None = None
    ) -> RoomReport:
        """`find_room`, and whether its search was complete."""
    def fits(self, /, body: BodyId | Bits, shape: Placed) -> bool:
        """Whether a body would be clear with this shape and pose, as to stand up."""
    @property
    def has_dropped_encounters(self, /) -> bool:
        """Whether there were so many encounters that the oldest are missing."""
    def in_rect(self, /, rect: RectLike, filter: Filter | None = None) -> list[BodyId]:
        """The bodies that share a point with a rectangle, such as the screen."""
    def insert(self, /, body: Body) -> BodyId:
        """Adds a body, and gives its handle."""
    def intersecting(
        self, /, shape: Placed, filter: Filter | None = None
    ) -> list[BodyId]:
        """The bodies that touch or overlap a shape."""
    def is_clear(self, /, body: BodyId | Bits) -> bool:
        """Whether a body overlaps none of the solid bodies that it can meet."""
    def is_ignored(self, /, a: BodyId | Bits, b: BodyId | Bits) -> bool:
        """Whether two bodies pass through each other, by `set_ignored`."""
    def move_all(
        self,
        /,
        bodies: Ids,
        deltas: Points,
        response: Response = ...,
        *,
        filter: Filter | None = None,
        corner_correction: SupportsFloat = 0.0,
    ) -> list[Moved]:
        """Does what `move_by` would for each body in turn. Both may be arrays.

        If any handle or move is bad, no body is moved. For a horde, let only the
        walls stop these moves, and then call `separate` with a few rounds.
        """
    def move_by(
        self,
        /,
        body: BodyId | Bits,
        delta: Point,
        response: Response = ...,
        *,
        filter: Filter | None = None,
        corner_correction: SupportsFloat = 0.0,
    ) -> Moved:
        """Like `slide`, with a choice of what happens at a wall. By default it slides."""
    def nearest(self, /, shape: Placed, filter: Filter | None = None) -> Nearest | None:
        """The body nearest to a shape. For a point, use a circle of radius 0."""
    def nearest_clear_pose(self, /, body: BodyId | Bits, wanted: Pose | Point) -> Pose:
        """The nearest pose to `wanted` at which a body would be clear."""
    def nearest_k(
        self, /, shape: Placed, count: SupportsIndex, filter: Filter | None = None
    ) -> list[Nearest]:
        """The `count` bodies nearest to a shape, the nearest first."""
    def overlapping(
        self, /, shape: Placed, filter: Filter | None = None
    ) -> list[BodyId]:
        """The bodies that overlap a shape. Touching does not count."""
    def owner_of(self, /, body: BodyId | Bits) -> BodyId | None:
        """The body that this one is attached to, if any."""
    def pairs(self, /) -> list[Pair]:
        """The same pairs as `contacts`, without the work of finding pushes."""
    def positions_of(self, /, bodies: Ids) -> NDArray[np.float32]:
        """The positions of these bodies, as an array of shape `(n, 2)`."""
    def preview_move(
        self,
        /,
        body: BodyId | Bits,
        delta: Point,
        response: Response = ...,
        *,
        filter: Filter | None = None,
        corner_correction: SupportsFloat = 0.0,
    ) -> Moved:
        """What `move_by` would give, without moving anything."""
    def push(
        self,
        /,
        body: BodyId | Bits,
        motion: Motion | Point,
        response: Response = ...,
        *,
        filter: Filter | None = None,
        corner_correction: SupportsFloat = 0.0,
    ) -> Pushed:
        """Moves a body like `slide`, but shoves movable bodies along, in chains.

        A chain stops at whatever is fixed, kinematic or resisting. Nothing stops a
        kinematic pusher, which reports what it could not push aside as crushed.
        """
    def raycast(
        self, /, origin: Point, delta: Point, filter: Filter | None = None
    ) -> BodyHit | None:
        """The first body that a ray from `origin` to `origin + delta` touches."""
    def raycast_all(
        self, /, origin: Point, delta: Point, filter: Filter | None = None
    ) -> list[BodyHit]:
        """Every body that the ray touches, in order of time."""
    def raycast_any(
        self, /, origin: Point, delta: Point, filter: Filter | None = None
    ) -> bool:
        """Whether the ray touches anything, which is all that a line of sight needs."""
    def raycast_each(
        self, /, origins: Points, deltas: Points, filter: Filter | None = None
    ) -> HitArrays:
        """Does what `raycast` would for each ray, and gives arrays."""
    def remove(self, /, body: BodyId | Bits) -> Body:
        """Takes a body out, with those that are attached to it, and gives it back.

        The next update has an ended event for each overlap that it was in.
        """
    def restore(self, /, snapshot: Snapshot) -> None:
        """Goes back to a snapshot, which may come from another world."""
    def separate(
        self, /, *, rounds: SupportsIndex | None = None, filter: Filter | None = None
    ) -> Separated:
        """Moves overlapping movable bodies apart, and out of the walls.

        It goes on until all are apart, unless `rounds` bounds the cost. Then what
        is left waits for the next call. `filter` chooses the movable bodies.
        """
    def set_angle(self, /, body: BodyId | Bits, angle: SupportsFloat) -> None:
        """Turns a body to an angle in radians, whatever is there."""
    def set_data(self, /, body: BodyId | Bits, data: Any | None) -> None:
        """Gives a body another object to carry, or None."""
    def set_enabled(self, /, body: BodyId | Bits, is_enabled: bool) -> None:
        """Switches a body on or off. A disabled body keeps its handle."""
    def set_ignored(
        self, /, a: BodyId | Bits, b: BodyId | Bits, is_ignored: bool
    ) -> None:
        """Makes two bodies pass through each other, or meet again."""
    def set_kind(self, /, body: BodyId | Bits, kind: BodyKind) -> None:
        """Makes a body fixed, kinematic or movable."""
    def set_layers(self, /, body: BodyId | Bits, layers: SupportsIndex) -> None:
        """Sets the layers that a body is on."""
    def set_mask(self, /, body: BodyId | Bits, mask: SupportsIndex) -> None:
        """Sets the layers that a body meets."""
    def set_one_way(self, /, body: BodyId | Bits, solid_side: Facing | None) -> None:
        """Makes a body one-way, or with None solid from all sides."""
    def set_pose(
        self,
        body: BodyId | Bits,
        pose: Pose | Point,
        /,
        angle: SupportsFloat | None = None,
    ) -> None:
        """Puts a body at a position and an angle, or at a `Pose`, whatever is there.

        A position alone has an angle of 0. `set_position` keeps the body's own.
        """
    def set_poses(
        self, /, bodies: Ids, positions: Points, angles: Numbers | None = None
    ) -> None:
        """Puts each body at a position, whatever is there. All may be arrays.

        Without `angles`, each body keeps its own. If any handle is stale or any
        number is not finite, no body is moved.
        """
    def set_position(self, /, body: BodyId | Bits, position: Point) -> None:
        """Puts a body at a position, whatever is there. It keeps its angle."""
    def set_resisting(self, /, body: BodyId | Bits, is_resisting: bool) -> None:
        """Makes a movable body resist pushes, or yield to them."""
    def set_sensor(self, /, body: BodyId | Bits, is_sensor: bool) -> None:
        """Makes a body a sensor, or solid."""
    def set_shape(self, /, body: BodyId | Bits, shape: Shape) -> None:
        """Gives a body another shape."""
    def set_tag(self, /, body: BodyId | Bits, tag: SupportsIndex) -> None:
        """Sets a body's tag."""
    def set_tile(
        self, /, body: BodyId | Bits, cell: Point, tile: SupportsIndex
    ) -> None:
        """Fills or empties a cell of a body that is a tile grid."""
    def set_weight(self, /, body: BodyId | Bits, weight: SupportsFloat) -> None:
        """Sets a body's weight."""
    def slide(
        self,
        /,
        body: BodyId | Bits,
        delta: Point,
        *,
        filter: Filter | None = None,
        corner_correction: SupportsFloat = 0.0,
    ) -> Moved:
        """Moves a body by `delta`, sliding along whatever solid body is in the way.

        It passes through nothing, however fast it goes. Only the bodies that pass
        `filter` stop it. With `corner_correction` it may slip up to that far
        sideways, round a corner that it only just clips.
        """
    def snapshot(self, /) -> Snapshot:
        """Saves everything. What has not changed since is shared, and not copied."""
    def state_hash(self, /) -> int:
        """A hash of all that decides how the world goes on, to compare between
        players. It is the same on every machine, and leaves out the bodies' data.
        """
    def sweep_all(
        self, /, shape: Placed, motion: Motion | Point, filter: Filter | None = None
    ) -> list[BodyHit]:
        """Like `cast_all` for a shape that may turn, so that a swing misses nothing."""
    def turn(
        self,
        /,
        body: BodyId | Bits,
        radians: SupportsFloat,
        response: TurnResponse = ...,
        *,
        filter: Filter | None = None,
    ) -> Turned:
        """Turns a body about its own origin, without passing through a solid body.

        By default it stops at a wall.
        """
    def update(self, /) -> None:
        """Finds the contacts and events of the world as it now stands.

        Call it once a frame, after the moves. Queries and moves do not need it.
        """
    def visibility(
        self, /, eye: Point, range: SupportsFloat, filter: Filter | None = None
    ) -> list[Vec2]:
        """The outline of all that can be seen from `eye`, as for a light.

        It is empty from inside a body, so filter out the one that looks.
        """
    def visibility_cone(
        self,
        /,
        eye: Pose | Point,
        range: SupportsFloat,
        field_of_view: SupportsFloat,
        filter: Filter | None = None,
    ) -> list[Vec2]:
        """Like `visibility`, for an eye that looks along its own +x.

        `field_of_view` is the cone's whole angle, in radians.
        """
    def within(
        self, /, shape: Placed, margin: SupportsFloat, filter: Filter | None = None
    ) -> list[BodyId]:
        """The bodies that are within `margin` of a shape."""

def after_fork() -> None:
    """Undoes `before_fork`, in the parent and in the child."""

def before_fork() -> None:
    """Waits for bulk calls to end. A child has none of its parent's other threads,
    so a world that one of them was changing would stay locked and half changed.
    """

def contacts_each(
    a: PlacedArray | Placed | Iterable[Placed],
    b: PlacedArray | Placed | Iterable[Placed],
) -> ContactArrays:
    """The shortest push of each of `a` out of the same row of `b`, as arrays.

    A side that is one placed shape is paired with every row of the other.
    """

def load(loader: Any, path: str | PathLike[str]) -> Scene: ...
def load_bytes(loader: Any, bytes: BytesLike) -> Scene: ...
def load_with(loader: Any, path: str | PathLike[str], read_file: Any) -> Scene: ...
def overlaps_each(
    a: PlacedArray | Placed | Iterable[Placed],
    b: PlacedArray | Placed | Iterable[Placed],
) -> NDArray[np.bool_]:
    """Whether each of `a` overlaps the same row of `b`, as an array.

    A side that is one placed shape is paired with every row of the other.
    """

def sketch_contact(sketch: Any, a: Placed, b: Placed) -> list[Stroke]: ...
def sketch_shape(sketch: Any, shape: Placed) -> list[Stroke]: ...
def sketch_world(sketch: Any, world: World) -> list[Stroke]: ...
def trace_alpha(tracer: Any, width: SupportsIndex, alpha: BytesLike) -> Shape: ...
def trace_png(tracer: Any, png: BytesLike) -> Shape: ...
def trace_sheet(tracer: Any, png: BytesLike, atlas: Atlas) -> list[Frame]: ...
