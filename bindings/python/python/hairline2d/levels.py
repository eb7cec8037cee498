"""Reading Tiled maps, LDtk projects, scene JSON and sprite sheets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike

from . import _native
from ._choices import Facing
from ._native import (
    Atlas,
    Diagnostic,
    Entry,
    Frame,
    HitBox,
    Instance,
    Label,
    Level,
    Marker,
    Scene,
    Shape,
)
from ._types import BytesLike

__all__ = [
    "Atlas",
    "Diagnostic",
    "Entry",
    "Frame",
    "HitBox",
    "Instance",
    "Label",
    "Level",
    "Loader",
    "Marker",
    "Scene",
    "Tracer",
]


@dataclass(frozen=True, kw_only=True)
class Loader:
    """Reads a level, going by its contents and not its name. It opens no image.

    Each role takes a selector such as "layer=Walls" or "class=coin", or a list of
    them. Where several match one thing, the role that is later here wins. Without
    `solid`, the usual names for walls are taken, and the scene's `choices` say which.
    """

    walkable: str | Sequence[str] = ()
    """The area that can be walked in. All that is around it becomes solid."""
    solid: str | Sequence[str] = ()
    """Walls."""
    one_way: str | Sequence[str] = ()
    """What is solid from above only."""
    one_way_facing: Mapping[str, Facing] = field(default_factory=dict)
    """What is solid on one side only, with that side."""
    sensor: str | Sequence[str] = ()
    """Sensors, one to each object or tile."""
    joined_sensor: str | Sequence[str] = ()
    """Sensors whose neighbouring tiles are one body, such as a whole ladder."""
    movable: str | Sequence[str] = ()
    """Movable bodies, such as crates."""
    kinematic: str | Sequence[str] = ()
    """Kinematic bodies, such as lifts."""
    tags: Mapping[str, int] = field(default_factory=dict)
    """A tag for the bodies that each selector matches."""
    layers: Mapping[str, int] = field(default_factory=dict)
    """The collision layers of the bodies that each selector matches."""
    tile_numbers: bool = False
    """Gives each tile the properties "tile" and "tileset", in `Entry.tiles`."""
    level: str | None = None
    """Reads only this level of an LDtk project, or this map of a Tiled world."""
    world_depth: int | None = None
    """Reads only the levels of an LDtk project that are at this depth."""
    project: str | PathLike[str] | None = None
    """A `.tiled-project` file, for the defaults of Tiled's classes."""

    def load(self, path: str | PathLike[str]) -> Scene:
        """Reads a file, and those that it refers to. It raises `LoadError`."""
        return _native.load(self, path)

    def load_bytes(self, data: BytesLike) -> Scene:
        """Reads the contents of a file that refers to no others."""
        return _native.load_bytes(self, data)

    def load_with(
        self, path: str | PathLike[str], read: Callable[[str], BytesLike]
    ) -> Scene:
        """Like `load`, with a function that gives each file, as from an archive.

        It is given paths with `/` in them, so `ZipFile.read` will do. For a file that
        it does not have, it should raise `OSError` or `KeyError`.
        """
        return _native.load_with(self, path, read)


@dataclass(frozen=True, kw_only=True)
class Tracer:
    """Turns a sprite's alpha into a valid shape, with holes and islands.

    The shape is in pixels, with y down and its origin at the top left corner. For an
    image that is loaded already, see `Shape.from_sprite`.
    """

    threshold: int = 128
    """The least alpha that is opaque."""
    tolerance: float = 1.0
    """How many pixels the outline may stray from the edge of the opaque ones."""
    max_points: int | None = None
    """Loosens the tolerance as far as it takes to have no more points than this."""

    def trace_png(self, png: BytesLike) -> Shape:
        """Traces the bytes of a PNG file."""
        return _native.trace_png(self, png)

    def trace_alpha(self, width: int, alpha: BytesLike) -> Shape:
        """Traces rows of alpha values, a byte to a pixel and `width` to a row."""
        return _native.trace_alpha(self, width, alpha)

    def trace_sheet(self, png: BytesLike, atlas: Atlas) -> list[Frame]:
        """Traces each frame of a PNG sprite sheet, in the atlas's order."""
        return _native.trace_sheet(self, png, atlas)
