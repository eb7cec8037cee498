// The seeded input that every library gets.

/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ figure: number, x: number, y: number, angle: number }} Placing */

const FIGURES = 1024;

let state = Number(process.env.HAIRLINE_SEED ?? 1) || 1;

/**
 * A number that f32 holds exactly, so that no library has to round it.
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function between(low, high) {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return Math.fround(low + ((high - low) * (state >>> 0)) / 2 ** 32);
}

/** @returns {Point[]} 3 to 8 points on an ellipse with half axes from 0.5 to 1 */
function convexRing() {
  const count = 3 + (Math.floor(between(0, 6)) % 6);
  const width = between(0.5, 1);
  const height = between(0.5, 1);
  const ring = [];
  for (let corner = 0; corner < count; corner++) {
    const angle = ((corner + between(0, 0.8)) * 2 * Math.PI) / count;
    const x = Math.fround(width * Math.cos(angle));
    const y = Math.fround(height * Math.sin(angle));
    ring.push({ x, y });
  }
  return ring;
}

export const figures = Array.from({ length: FIGURES }, convexRing);

/** @returns {number} */
function anyFigure() {
  return Math.floor(between(0, FIGURES)) % FIGURES;
}

/**
 * @param {number} half how far from the origin it may be, along each axis
 * @returns {Placing}
 */
export function anyPlacing(half) {
  return {
    figure: anyFigure(),
    x: between(-half, half),
    y: between(-half, half),
    angle: between(-Math.PI, Math.PI),
  };
}

/** Polygons in a square of area 4 for each, all moving and turning. */
export class Crowd {
  /** @param {number} count */
  constructor(count) {
    this.half = Math.sqrt(count);
    this.members = Array.from({ length: count }, () => ({
      figure: anyFigure(),
      x: between(-this.half, this.half),
      y: between(-this.half, this.half),
      angle: between(-Math.PI, Math.PI),
      speedX: between(-0.035, 0.035),
      speedY: between(-0.035, 0.035),
      spin: between(-0.05, 0.05),
    }));
  }

  /** This is the game's work, and is not timed. */
  advance() {
    for (const member of this.members) {
      member.x = Math.fround(member.x + member.speedX);
      member.y = Math.fround(member.y + member.speedY);
      member.angle = Math.fround(member.angle + member.spin);
      if (Math.abs(member.x) > this.half && member.x * member.speedX > 0) {
        member.speedX = -member.speedX;
      }
      if (Math.abs(member.y) > this.half && member.y * member.speedY > 0) {
        member.speedY = -member.speedY;
      }
    }
  }
}
