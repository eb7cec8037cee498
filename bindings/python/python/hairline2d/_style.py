"""How the pictures in a notebook and on a surface look."""

from ._choices import BodyKind, StrokeKind
from ._native import Body, BodyId, Stroke

KIND_COLORS = {
    BodyKind.FIXED: "#7d8799",
    BodyKind.KINEMATIC: "#2fa58a",
    BodyKind.MOVABLE: "#3f8cf2",
}
SENSOR_COLOR = "#e0a516"
ONE_WAY_COLOR = "#a982d9"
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
    if body.is_sensor:
        return SENSOR_COLOR
    if body.solid_side is not None:
        return ONE_WAY_COLOR
    return KIND_COLORS[body.kind]
