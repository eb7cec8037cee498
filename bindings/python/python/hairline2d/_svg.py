"""The pictures that a notebook shows. They have y down."""

import copy
import math
from collections.abc import Iterable
from itertools import groupby

from ._choices import BodyKind, StrokeKind
from ._native import Placed, Rect, Shape, Stroke, Vec2, World
from ._sketch import Sketch
from ._style import (
    CONTACT_COLOR,
    CURVE_TOLERANCE,
    DOT_RADIUS,
    FILL_OPACITY,
    KIND_COLORS,
    owner,
    usual_color,
)

# These are in the picture's pixels.
SHAPE_SIZE = 200
WORLD_SIZE = 640
MARGIN = 8
OUTLINE_WIDTH = 1.5
PART_WIDTH = 0.5

MAX_STROKES = 20_000
"""More would make a notebook slow to show and to save. It shows the `repr` then."""

MAX_BODIES = MAX_STROKES // 2
"""A body has a fill and an outline at least, so more are not worth sketching."""

SHAPE_COLOR = KIND_COLORS[BodyKind.MOVABLE]


class Picture:
    """An SVG picture that shows all of a box, and is `size` along its longer side."""

    def __init__(self, bounds: Rect, size: int) -> None:
        self.corner = bounds.min
        extent = (bounds.max.x - bounds.x, bounds.max.y - bounds.y)
        self.scale = size / (max(extent) or size)
        self.size = [round(side * self.scale) + 2 * MARGIN for side in extent]
        self.tolerance = CURVE_TOLERANCE / self.scale
        self.paths: list[str] = []

    def path_data(self, points: list[Vec2]) -> str:
        pixels = []
        for point in points:
            x = (point.x - self.corner.x) * self.scale + MARGIN
            y = (point.y - self.corner.y) * self.scale + MARGIN
            pixels.append(f"{x:.1f},{y:.1f}")
        return "M" + " ".join(pixels)

    def add(self, strokes: Iterable[Stroke], color: str) -> None:
        """Draws the strokes of one body. Its fills share a path, which hides seams."""
        fills, parts, lines, dots = [], [], [], []
        for stroke in strokes:
            points = stroke.points
            data = self.path_data(points)
            if stroke.kind is StrokeKind.FILL:
                fills.append(data)
            elif stroke.kind is StrokeKind.PART:
                parts.append(data)
            elif len(points) == 1:
                dots.append(data + "h0")
            else:
                lines.append(data)

        for group, style in [
            (fills, f'fill="{color}" fill-opacity="{FILL_OPACITY}"'),
            (parts, f'stroke="{color}" stroke-width="{PART_WIDTH}"'),
            (lines, f'stroke="{color}" stroke-width="{OUTLINE_WIDTH}"'),
            (dots, f'stroke="{color}" stroke-width="{2 * DOT_RADIUS}"'),
        ]:
            if group:
                self.paths.append(f'<path d="{"".join(group)}" {style}/>')

    def svg(self) -> str:
        width, height = self.size
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
            f'height="{height}" viewBox="0 0 {width} {height}" fill="none" '
            'stroke-linecap="round" stroke-linejoin="round">'
        )
        return "\n".join([opening, *self.paths, "</svg>"])


def _is_drawable(bounds: Rect) -> bool:
    return all(map(math.isfinite, [*bounds.min, *bounds.max]))


def of_shape(shape: Shape) -> str | None:
    return of_placed(shape.at((0, 0)))


def of_placed(placed: Placed) -> str | None:
    if not _is_drawable(placed.bounds):
        return None
    picture = Picture(placed.bounds, SHAPE_SIZE)
    strokes = Sketch(parts=True, tolerance=picture.tolerance).shape(placed)
    if len(strokes) > MAX_STROKES:
        return None
    picture.add(strokes, SHAPE_COLOR)
    return picture.svg()


def of_world(world: World) -> str | None:
    if len(world) > MAX_BODIES:
        return None
    # The picture has the contacts of this moment, and the game keeps its events.
    world = copy.copy(world)
    world.update()
    bodies = {id: body for id, body in world.bodies() if body.is_enabled}
    if not bodies:
        return None
    bounds = _around([body.placed.bounds for body in bodies.values()])
    if not _is_drawable(bounds):
        return None

    picture = Picture(bounds, WORLD_SIZE)
    strokes = Sketch(contacts=True, tolerance=picture.tolerance).world(world)
    if len(strokes) > MAX_STROKES:
        return None
    for id, run in groupby(strokes, owner):
        picture.add(run, CONTACT_COLOR if id is None else usual_color(bodies[id]))
    return picture.svg()


def _around(boxes: list[Rect]) -> Rect:
    low = (min(box.min.x for box in boxes), min(box.min.y for box in boxes))
    high = (max(box.max.x for box in boxes), max(box.max.y for box in boxes))
    return Rect.from_corners(low, high)
