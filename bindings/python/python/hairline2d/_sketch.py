"""Shapes and worlds as lines and polygons, and the colours to draw them in."""

from dataclasses import dataclass

from . import _native
from ._choices import BodyKind, StrokeKind
from ._native import Body, BodyId, Placed, Stroke, World
from ._types import RectLike

KIND_COLORS = {
    BodyKind.FIXED: "#7d8799",
    BodyKind.KINEMATIC: "#2fa58a",
    BodyKind.MOVABLE: "#3f8cf2",
}
SENSOR_COLOR = "#e0a516"
CONTACT_COLOR = "#f0483e"

FILL_OPACITY = 0.35
CURVE_TOLERANCE = 0.25
"""How far a drawn curve may stray, in pixels."""
DOT_RADIUS = 3
"""The size of a point, in pixels."""


def owner(stroke: Stroke) -> BodyId | None:
    """The body whose colour a stroke has. Contacts have their own."""
    is_mark = stroke.kind in (StrokeKind.CONTACT, StrokeKind.PUSH)
    return None if is_mark else stroke.body


def usual_color(body: Body) -> str:
    return SENSOR_COLOR if body.is_sensor else KIND_COLORS[body.kind]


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
