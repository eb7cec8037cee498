"""NumPy arrays, to and from the bytes that `src/arrays.rs` reads and writes.

NumPy is imported only by the call that needs it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, eq=False, kw_only=True)
class ContactArrays:
    """What `contacts_each` gives, with a row for each pair."""

    intersects: NDArray[np.bool_]
    """Whether the two touch or overlap."""
    normal: NDArray[np.float32]
    """The unit direction that moves `a` out of `b`, or zero if they are apart."""
    depth: NDArray[np.float32]
    """How far `a` has to go. It is above zero exactly where they overlap."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ContactPairArrays:
    """What `World.contact_arrays` gives, with a row for each pair that meets."""

    a: NDArray[np.uint64]
    """The bits of the lower handle."""
    b: NDArray[np.uint64]
    """The bits of the other handle."""
    tag_a: NDArray[np.uint64]
    """The tag of `a`. Tag each body with its row in your own arrays."""
    tag_b: NDArray[np.uint64]
    """The tag of `b`."""
    normal: NDArray[np.float32]
    """The unit direction that moves `a` out of `b`."""
    depth: NDArray[np.float32]
    """How far `a` has to go. It is zero where the two only touch."""
    is_sensor: NDArray[np.bool_]
    """Whether either is a sensor."""


@dataclass(frozen=True, eq=False, kw_only=True)
class HitArrays:
    """What `World.raycast_each` gives, with a row for each ray."""

    is_hit: NDArray[np.bool_]
    """Whether the ray touches anything."""
    body: NDArray[np.uint64]
    """The bits of the body's handle. For a miss, they name no body."""
    tag: NDArray[np.uint64]
    """The body's tag, or 0 for a miss."""
    time: NDArray[np.float32]
    """The share of the ray that is free. It is 1 for a miss."""
    point: NDArray[np.float32]
    """Where the ray ends."""
    normal: NDArray[np.float32]
    """The body's outward unit normal, or zero for a miss."""


def _checked(given: Any, noun: str, row: tuple[int, ...], kinds: str) -> NDArray[Any]:
    """An array whose rows have a given shape, and whose type is of one of `kinds`."""
    import numpy as np

    array = np.asarray(given)
    # `np.array([])` is a list of nothing, whatever was meant to be in it.
    if array.shape == (0,):
        return np.empty((0, *row), np.uint8)
    if array.ndim == 0 or array.shape[1:] != row:
        wanted = f"(n, {row[0]})" if row else "(n,)"
        raise ValueError(f"expected {noun} of shape {wanted}, not {array.shape}")
    if array.dtype.kind not in kinds:
        raise TypeError(f"expected {noun}, not an array of {array.dtype}")
    return array


def _rounded(array: NDArray[Any]) -> bytes:
    import numpy as np

    # What is too large becomes infinite, as it does in a single call.
    with np.errstate(over="ignore", under="ignore", invalid="ignore"):
        return array.astype(np.float32, copy=False).tobytes()


def bytes_of_numbers(given: Any) -> bytes:
    return _rounded(_checked(given, "numbers", (), "fiu"))


def bytes_of_points(given: Any) -> bytes:
    return _rounded(_checked(given, "points", (2,), "fiu"))


def bytes_of_ids(given: Any) -> bytes:
    import numpy as np

    array = _checked(given, "handles", (), "iu")
    if array.size and array.itemsize != np.uint64().itemsize:
        raise TypeError(f"expected handles, whose bits do not fit in {array.dtype}")
    return array.astype(np.uint64, copy=False).tobytes()


def from_bytes(data: bytearray, dtype: str) -> NDArray[Any]:
    import numpy as np

    return np.frombuffer(data, dtype)
