"""Outlines from the images of pygame, Pillow and NumPy, and from PNG files."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _native
from ._native import Frame, Shape
from ._types import BytesLike, Point

OPAQUE = 255


@dataclass(frozen=True, kw_only=True, repr=False)
class Atlas:
    """Says where the frames of a sprite sheet are. See `grid` and `from_json`."""

    _frame_size: Point | None = None
    _margin: int = 0
    _spacing: int = 0
    _json: BytesLike | None = None

    @staticmethod
    def grid(frame_size: Point, *, margin: int = 0, spacing: int = 0) -> Atlas:
        """Frames of this width and height, in rows, with gaps in pixels."""
        return Atlas(_frame_size=frame_size, _margin=margin, _spacing=spacing)

    @staticmethod
    def from_json(json: str | BytesLike) -> Atlas:
        """The JSON that Aseprite and TexturePacker write beside a sheet."""
        return Atlas(_json=json.encode() if isinstance(json, str) else json)

    def __repr__(self) -> str:
        if self._json is not None:
            return "<Atlas from JSON>"
        gaps = f"margin={self._margin}, spacing={self._spacing}"
        return f"Atlas.grid({self._frame_size}, {gaps})"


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
        if not isinstance(atlas, Atlas):
            raise TypeError(f"expected an Atlas, not {type(atlas).__name__}")
        return _native.trace_sheet(self, png, atlas)


def trace(image: Any, tracer: Tracer | None) -> Shape:
    """The work of `Shape.from_sprite`."""
    if tracer is None:
        tracer = Tracer()
    if not isinstance(tracer, Tracer):
        raise TypeError(f"expected a Tracer, not {type(tracer).__name__}")
    return tracer.trace_alpha(*_width_and_alpha(image))


def _width_and_alpha(image: Any) -> tuple[int, bytes]:
    # Each is known by a method, so that no library is imported only to rule it out.
    if hasattr(image, "to_surface"):
        return _of_surface(image.to_surface(unsetcolor=(0, 0, 0, 0)))
    if hasattr(image, "get_colorkey"):
        return _of_surface(image)
    if hasattr(image, "getchannel"):
        return image.width, image.convert("RGBA").getchannel("A").tobytes()
    if hasattr(image, "__array__"):
        return _of_array(image)
    name = type(image).__name__
    raise TypeError(f"expected a Surface, a Mask, an Image or an array, not {name}")


def _of_surface(surface: Any) -> tuple[int, bytes]:
    import pygame

    # This also makes the pixels of the colour key clear.
    return surface.get_width(), pygame.image.tobytes(surface, "RGBA")[3::4]


def _of_array(image: Any) -> tuple[int, bytes]:
    """Floats go from 0 to 1, and integers from 0 to 255, as in any image library."""
    import numpy as np

    alpha = np.asarray(image)
    if alpha.ndim == 3 and alpha.shape[2] == 4:
        alpha = alpha[:, :, 3]
    if alpha.ndim != 2:
        wanted = "(height, width) or (height, width, 4)"
        raise ValueError(f"expected pixels of shape {wanted}, not {alpha.shape}")
    if alpha.dtype.kind not in "bfiu":
        raise TypeError(f"expected pixels, not an array of {alpha.dtype}")

    most = OPAQUE if alpha.dtype.kind in "iu" else 1
    if not ((alpha >= 0) & (alpha <= most)).all():
        raise ValueError(f"an alpha of {alpha.dtype} has to be from 0 to {most}")
    levels = np.rint(alpha * (OPAQUE / most)).astype(np.uint8)
    return alpha.shape[1], levels.tobytes()
