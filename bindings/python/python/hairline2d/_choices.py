"""The enums. `src/choices.rs` finds the members by their names."""

from enum import Enum, IntEnum


class Choice(Enum):
    """An enum whose members print as they are written."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    __str__ = __repr__


class BodyKind(Choice):
    """Who moves a body."""

    FIXED = 0
    """Part of the level. Two fixed bodies are never reported as a pair."""
    KINEMATIC = 1
    """Moved by the game and never pushed, like a lift."""
    MOVABLE = 2
    """Moved by the game, and pushed by others."""


class EncounterKind(Choice):
    """What a moving body did to another."""

    HIT = 0
    """It ran into a solid body. A walker hits its floor at every step."""
    SHOVED = 1
    """It shoved the body, directly or through others."""
    CRUSHED = 2
    """It is kinematic, and left the body nowhere to go."""
    ENTERED = 3
    """It went into a sensor."""
    EXITED = 4
    """It came out of a sensor."""


class EventKind(Choice):
    """What happened to a pair."""

    BEGAN = 0
    """They overlap, and did not at the update before. Touching is not enough."""
    ENDED = 1
    """They no longer overlap, or one was removed, disabled or filtered out."""


class Facing(Choice):
    """A side of a shape, in its own coordinates. With y down, MINUS_Y is the top."""

    PLUS_X = 0
    MINUS_X = 1
    PLUS_Y = 2
    MINUS_Y = 3


class Relation(Choice, IntEnum):
    """How two shapes lie, in order from apart to overlapping."""

    APART = 0
    """They share no point."""
    TOUCHING = 1
    """They share points and do not overlap, like a box that stands on a floor."""
    OVERLAPPING = 2
    """One reaches the interior of the other, or two segments cross."""


class Response(Choice):
    """What a move does when it meets a wall."""

    SLIDE = 0
    """Drops the part that goes into the wall, and goes on."""
    STOP = 1
    """Ends there."""
    BOUNCE = 2
    """Goes on in the mirrored direction."""


class StrokeKind(Choice):
    """What a stroke shows, so that you can choose its colour."""

    FILL = 0
    """A convex polygon to fill."""
    OUTLINE = 1
    """A line along the shape's boundary. A bare point comes as one point."""
    PART = 2
    """A line round one convex part of a shape that has several."""
    BOUNDS = 3
    """A line round the shape's bounding box."""
    CONTACT = 4
    """One point where two shapes meet."""
    PUSH = 5
    """Two points: from a contact along its normal, as far as the push."""


class TurnResponse(Choice):
    """What a turn does when it meets a wall."""

    STOP = 0
    """Ends there."""
    PUSH_CLEAR = 1
    """Moves the body away from the wall, and goes on while there is room."""
