"""Seeded input."""

import struct

from hairline2d import Pose, Vec2

WORD = 2**32 - 1
STEPS = 2**24


class Random:
    """Marsaglia's xorshift32."""

    def __init__(self, state):
        self.state = state

    def below(self, end):
        self.state ^= (self.state << 13) & WORD
        self.state ^= self.state >> 17
        self.state ^= (self.state << 5) & WORD
        return self.state % end

    def between(self, low, high):
        number = low + (high - low) * (self.below(STEPS) / STEPS)
        return struct.unpack("f", struct.pack("f", number))[0]

    def point(self, half):
        return Vec2(self.between(-half, half), self.between(-half, half))

    def ring(self, count, inner, outer):
        sector = 360 / count
        ring = []
        for corner in range(count):
            start = corner * sector
            degrees = self.between(start, start + 0.8 * sector)
            radius = self.between(inner, outer)
            ring.append(Pose.from_degrees((0, 0), degrees).to_world((radius, 0)))
        return ring
