"""Names for what calls accept, for type hints."""

from __future__ import annotations

from collections.abc import Iterable
from typing import (
    TYPE_CHECKING,
    Any,
    Protocol,
    SupportsFloat,
    SupportsIndex,
    TypeAlias,
    TypedDict,
)

if TYPE_CHECKING:
    from ._choices import BodyKind, Facing
    from ._native import BodyId, Pose, Shape


class Point(Protocol):
    """Two numbers in any sequence: a tuple, a list, a `Vec2`, pygame's `Vector2`."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> SupportsFloat: ...


class Sides(Protocol):
    """A rectangle that names its sides, as pygame's and arcade's do."""

    @property
    def left(self) -> SupportsFloat: ...

    @property
    def right(self) -> SupportsFloat: ...

    @property
    def top(self) -> SupportsFloat: ...

    @property
    def bottom(self) -> SupportsFloat: ...


class Array(Protocol):
    """A NumPy array, or anything that converts to one."""

    def __array__(self) -> Any: ...


class Bits(Array, SupportsIndex, Protocol):
    """An item of an array of handles."""


class Surface(Protocol):
    """A pygame `Surface`."""

    def get_colorkey(self) -> Any: ...


class Mask(Protocol):
    """A pygame `Mask`."""

    def to_surface(self) -> Any: ...


class PillowImage(Protocol):
    """A Pillow `Image`."""

    def getchannel(self, channel: str, /) -> Any: ...


RectLike: TypeAlias = Sides | Point
"""A rectangle, or the four numbers `(x, y, width, height)`."""

BytesLike: TypeAlias = bytes | bytearray | memoryview
Numbers: TypeAlias = Array | Iterable[SupportsFloat]
Points: TypeAlias = Array | Iterable[Point]
Ids: TypeAlias = Array | Iterable["BodyId | Bits"]
Image: TypeAlias = Array | Surface | Mask | PillowImage


class BodySettings(TypedDict, total=False):
    """The keywords of `Body.fixed` and `Body.kinematic`."""

    pose: Pose | Point
    layers: SupportsIndex
    mask: SupportsIndex
    tag: SupportsIndex
    data: Any
    weight: SupportsFloat
    is_sensor: bool
    is_resisting: bool
    solid_side: Facing | None
    is_enabled: bool


class BodyChanges(BodySettings, total=False):
    """The keywords of `Body.replace`."""

    shape: Shape
    kind: BodyKind


class FilterChanges(TypedDict, total=False):
    """The keywords of `Filter.replace`."""

    on: SupportsIndex | None
    solid: bool
    heeding_one_way: bool
    except_: BodyId | Bits | Iterable[BodyId | Bits]
    met_by: BodyId | Bits | None
