// `random.rs` of the Rust replay.

import { Pose } from "hairline2d";

export class Random {
  constructor(seed) {
    this.state = seed;
  }

  below(end) {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) % end;
  }

  between(low, high) {
    return Math.fround(low + (high - low) * (this.below(2 ** 24) / 2 ** 24));
  }

  point(half) {
    return { x: this.between(-half, half), y: this.between(-half, half) };
  }

  ring(count, inner, outer) {
    const sector = 360 / count;
    return Array.from({ length: count }, (_, corner) => {
      const start = corner * sector;
      const degrees = this.between(start, start + 0.8 * sector);
      return Pose.fromDegrees([0, 0], degrees).toWorld([
        this.between(inner, outer),
        0,
      ]);
    });
  }
}
