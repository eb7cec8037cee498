"""Shapes and worlds as lines and polygons."""

from dataclasses import dataclass

from . import _native
from ._native import Placed, Stroke, World
from ._types import RectLike


@dataclass(frozen=True, kw_only=True)
class Sketch:
    """Turns shapes, contacts and worlds into lines and polygons, for any renderer."""

    parts: bool = False
    """Also draws convex parts."""
    bounds: bool = False
    """Also draws bounding boxes."""
    contacts: bool = False
    """Also draws the contacts of a world's last update."""
    tolerance: float | None = None
    """Keeps curves true to this distance. It is 0.2% of a radius otherwise."""
    view: RectLike | None = None
    """May leave out whatever is outside this rectangle."""

    def world(self, world: World) -> list[Stroke]:
        """Draws every enabled body."""
        return _native.sketch_world(self, world)

    def shape(self, shape: Placed) -> list[Stroke]:
        """Draws one shape."""
        return _native.sketch_shape(self, shape)

    def contact(self, a: Placed, b: Placed) -> list[Stroke]:
        """Draws where `a` meets `b`, and the push that moves it out."""
        return _native.sketch_contact(self, a, b)
