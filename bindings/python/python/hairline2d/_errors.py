"""What the library raises for input that it refuses."""

from pathlib import Path


class HairlineError(Exception):
    """The base of all the library's own exceptions."""


class ShapeError(HairlineError, ValueError):
    """What was given is no shape, such as an outline that crosses itself."""


class WorldError(HairlineError, ValueError):
    """A world refused a call, such as a move by NaN. It is left as it was."""


class StaleBodyError(WorldError, KeyError):
    """A handle names no body of this world. The body may have been removed."""

    def __str__(self) -> str:
        # KeyError would put the message in quotes.
        return Exception.__str__(self)


class DecodeError(HairlineError, ValueError):
    """Bytes are damaged, are of another kind, or come from a later version."""


class LoadError(HairlineError, ValueError):
    """A level, a sprite or a selector could not be read."""

    def __init__(
        self,
        message: str,
        file: Path | None = None,
        line_and_column: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(message)
        self.file = file
        """The file at fault, which may be one that the level refers to."""
        self.line_and_column = line_and_column
        """Where in the file, counting from 1."""
