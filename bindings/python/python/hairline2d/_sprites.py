"""Reading the alpha of the images of pygame, Pillow and NumPy."""

from typing import Any

from ._native import Shape
from .levels import Tracer

OPAQUE = 255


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
