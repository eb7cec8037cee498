"""Reading Tiled maps, LDtk projects, scene JSON and sprite sheets."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from . import _native
from ._choices import Facing
from ._native import (
    Diagnostic,
    Entry,
    Frame,
    HitBox,
    Instance,
    Label,
    Level,
    Marker,
    Scene,
)
from ._sprites import Atlas, Tracer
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

# Pickles name a class by its module, which should be this one.
Atlas.__module__ = Tracer.__module__ = __name__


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
        self, path: str | PathLike[str], read: Callable[[Path], BytesLike]
    ) -> Scene:
        """Like `load`, with a function that gives each file, as from an archive.

        It should raise `OSError` for a file that it does not have.
        """
        return _native.load_with(self, path, read)
