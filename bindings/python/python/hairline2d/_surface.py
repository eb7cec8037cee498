"""Drawing a world with pygame, which is imported only then."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TYPE_CHECKING, Any, TypeAlias

from ._choices import StrokeKind
from ._errors import StaleBodyError
from ._native import Body, BodyId, Pose, Rect, Stroke, Vec2, World
from ._sketch import Sketch
from ._style import (
    CONTACT_COLOR,
    CURVE_TOLERANCE,
    DOT_RADIUS,
    FILL_OPACITY,
    owner,
    usual_color,
)
from ._types import Point

if TYPE_CHECKING:
    import pygame

Pixel = tuple[float, float]
Color: TypeAlias = str | int | Iterable[int]

CLIP_MARGIN = 1000
"""How far past the surface a drawing may reach, in pixels. Most then need no cut."""


def draw_world(
    surface: pygame.Surface,
    world: World,
    *,
    camera: Point = (0, 0),
    scale: float = 1.0,
    color: Color | Callable[[BodyId, Body], Color | None] | None = None,
    parts: bool = False,
    bounds: bool = False,
    contacts: bool = False,
) -> None:
    """Draws every enabled body on a pygame surface, over what is there.

    `camera` is the point of the world at the surface's top left corner, and `scale`
    is in pixels to a unit. `color` is a pygame colour, or a function that gives one
    for a handle and its body. With None, it goes by the kind of body. The last three
    add to the picture, as they do for a `Sketch`.
    """
    import pygame

    if not isinstance(surface, pygame.Surface):
        raise TypeError(f"expected a pygame Surface, not {type(surface).__name__}")
    painter = Painter(surface, Pose(camera).position, scale)
    sketch = Sketch(
        parts=parts,
        bounds=bounds,
        contacts=contacts,
        tolerance=CURVE_TOLERANCE / scale,
        view=painter.view(),
    )
    for id, strokes in groupby(sketch.world(world), owner):
        if id is None:
            painter.draw(strokes, CONTACT_COLOR)
            continue
        try:
            body = world[id]
        except StaleBodyError:
            # Another thread has removed it since.
            continue
        chosen = color(id, body) if callable(color) else color
        painter.draw(strokes, usual_color(body) if chosen is None else chosen)
    painter.finish()


class Painter:
    """Draws strokes on a clear layer, and then lays that over a surface.

    pygame's own drawing does not blend, and the game should show through a fill.
    """

    def __init__(self, surface: pygame.Surface, camera: Vec2, scale: float) -> None:
        import pygame

        if not all(map(math.isfinite, [*camera, scale])) or scale <= 0:
            raise ValueError("the camera has to be finite, and the scale above zero")
        self.surface = surface
        self.camera = camera
        self.scale = scale
        self.layer = pygame.Surface(surface.get_size(), pygame.SRCALPHA)
        self.lines: list[tuple[pygame.Color, list[Pixel]]] = []

    def view(self) -> Rect:
        """The part of the world that shows."""
        margin = Vec2(DOT_RADIUS, DOT_RADIUS)
        low = self.camera - margin / self.scale
        high = self.camera + (margin + self.surface.get_size()) / self.scale
        return Rect.from_corners(low, high)

    def draw(self, strokes: Iterable[Stroke], color: Any) -> None:
        import pygame

        line_color = pygame.Color(color)
        fill_color = pygame.Color(line_color)
        fill_color.a = round(line_color.a * FILL_OPACITY)
        left, top = self.camera
        for stroke in strokes:
            pixels = [
                ((point.x - left) * self.scale, (point.y - top) * self.scale)
                for point in stroke.points
            ]
            is_fill = stroke.kind is StrokeKind.FILL
            pixels = clipped(pixels, self.layer.get_size(), is_fill)
            if is_fill and len(pixels) >= 3:
                pygame.draw.polygon(self.layer, fill_color, pixels)
            elif pixels and not is_fill:
                self.lines.append((line_color, pixels))

    def finish(self) -> None:
        """Draws the lines, last so that no fill hides one."""
        import pygame

        for color, pixels in self.lines:
            if len(pixels) == 1:
                pygame.draw.circle(self.layer, color, pixels[0], DOT_RADIUS)
            else:
                pygame.draw.lines(self.layer, color, False, pixels)
        self.surface.blit(self.layer, (0, 0))


def clipped(pixels: list[Pixel], size: tuple[int, int], is_closed: bool) -> list[Pixel]:
    """A path that keeps near the surface, and looks the same on it.

    pygame visits each row of a polygon, on the surface or off, and has 32-bit pixels.
    This is the Sutherland-Hodgman method, which leads the path along each border.
    """
    for axis in (0, 1):
        for side, border in [(-1, -CLIP_MARGIN), (1, size[axis] + CLIP_MARGIN)]:
            excesses = [(pixel[axis] - border) * side for pixel in pixels]
            if max(excesses, default=0) > 0:
                pixels = cut(pixels, excesses, is_closed)
    return pixels


def cut(pixels: list[Pixel], excesses: list[float], is_closed: bool) -> list[Pixel]:
    """What is within a border, given how far each pixel is beyond it."""
    kept = []
    for index, (x, y) in enumerate(pixels):
        excess = excesses[index]
        last_excess = excesses[index - 1]
        if (index > 0 or is_closed) and (excess > 0) != (last_excess > 0):
            last_x, last_y = pixels[index - 1]
            share = last_excess / (last_excess - excess)
            kept.append((last_x + (x - last_x) * share, last_y + (y - last_y) * share))
        if excess <= 0:
            kept.append((x, y))
    return kept
