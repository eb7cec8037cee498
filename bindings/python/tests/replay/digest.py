"""A hash of results."""

import struct
from enum import Enum

from hairline2d import BodyId

WORD = 2**64 - 1
FNV_OFFSET_BASIS = 0xCBF2_9CE4_8422_2325
FNV_PRIME = 0x0100_0000_01B3
TURN = 29

# The fields of each class, in order. One with a question mark may be None.
FIELDS = {
    "Vec2": "x y",
    "Pose": "position cos sin",
    "Rect": "min max",
    "PartId": "member index cell?",
    "Outline": "points holes is_closed radius member",
    "Contact": "normal depth part_a part_b is_shortest",
    "ContactPoint": "point normal depth part_a part_b",
    "Interval": "min max",
    "Axis": "direction a b gap",
    "Hit": "time normal point position started_inside part own_part",
    "Impact": "time normal point pose_a pose_b started_inside part_a part_b "
    "is_cut_short",
    "BodyHit": "body hit",
    "Nearest": "body distance",
    "ContactPair": "a b contact is_sensor",
    "Event": "kind a b is_sensor contact",
    "Encounter": "kind mover target hit?",
    "Crush": "body pressed_by blocked_by",
    "Moved": "position hits sensors entered exited corrected_by? freed_by? crush? "
    "is_cut_short",
    "Pushed": "moved shoved crushed crush_causes",
    "Turned": "pose stopped_by? crush? is_cut_short",
    "Separated": "stuck crush_causes is_cut_short",
    "Walked": "moved floor? wall? ceiling? floor_motion is_crushed shoved",
}


class Digest:
    def __init__(self):
        self.value = FNV_OFFSET_BASIS

    def add_word(self, word):
        product = ((self.value ^ word) * FNV_PRIME) & WORD
        self.value = (product << TURN | product >> (64 - TURN)) & WORD

    def add_option(self, result):
        self.add([] if result is None else [result])

    def add(self, result):
        match result:
            case Enum():
                self.add(result.value)
            case int() | float():
                self.add_word(struct.unpack("Q", struct.pack("d", result))[0])
            case BodyId():
                self.add_word(int(result))
            case list() | tuple():
                self.add(len(result))
                for item in result:
                    self.add(item)
            case _:
                for name in FIELDS[type(result).__name__].split():
                    add = self.add_option if name.endswith("?") else self.add
                    add(getattr(result, name.removesuffix("?")))
