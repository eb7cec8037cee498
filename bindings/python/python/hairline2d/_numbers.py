"""Names for the integers that stand for layers and tiles."""

import operator
from typing import Final


class Layers:
    """Sets of the 32 collision layers. A set is an `int`, with a bit for each.

    Combine them with `|`, `&` and `~`. Two bodies meet only if each one's mask holds
    a layer of the other.
    """

    NONE: Final = 0
    DEFAULT: Final = 1
    """Layer 0, which a new body is on."""
    ALL: Final = 2**32 - 1
    """Every layer, which is a new body's mask."""

    @staticmethod
    def single(number: int) -> int:
        """The layer with this number, from 0 to 31."""
        number = operator.index(number)
        if not 0 <= number < Layers.ALL.bit_length():
            raise ValueError(f"a layer's number has to be from 0 to 31, not {number}")
        return 1 << number


class Tile:
    """What is in a cell. A tile is an `int`, and those of a palette are from 2 up."""

    EMPTY: Final = 0
    FULL: Final = 1
