/** A point or a direction. A method changes it in place, and gives it back. */
export class Vector {
  declare x: number;
  declare y: number;

  constructor(x?: number, y?: number) {
    this.x = x || 0;
    this.y = y || 0;
  }

  /** Takes on the coordinates of another. */
  copy(other: Vector): this {
    this.x = other.x;
    this.y = other.y;
    return this;
  }

  clone(): Vector {
    return new Vector(this.x, this.y);
  }

  /** Makes a quarter turn, from +y towards +x. */
  perp(): this {
    const { x, y } = this;
    this.x = y;
    this.y = -x;
    return this;
  }

  /** Turns by `angle` radians, from +x towards +y. */
  rotate(angle: number): this {
    const { x, y } = this;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    this.x = x * cos - y * sin;
    this.y = x * sin + y * cos;
    return this;
  }

  reverse(): this {
    return this.scale(-1);
  }

  /** Takes length 1, unless it has none. */
  normalize(): this {
    const length = this.len();
    if (length > 0) {
      this.x /= length;
      this.y /= length;
    }
    return this;
  }

  add(other: Vector): this {
    this.x += other.x;
    this.y += other.y;
    return this;
  }

  sub(other: Vector): this {
    this.x -= other.x;
    this.y -= other.y;
    return this;
  }

  /** Multiplies each coordinate by its factor. One factor serves for both. */
  scale(x: number, y = x): this {
    this.x *= x;
    this.y *= y;
    return this;
  }

  /** Keeps only its part along `other`. */
  project(other: Vector): this {
    const share = this.dot(other) / other.len2();
    return this.copy(other).scale(share);
  }

  /** Like `project`, for an `other` of length 1. */
  projectN(other: Vector): this {
    const length = this.dot(other);
    return this.copy(other).scale(length);
  }

  /** Becomes its mirror image in the line along `axis`. */
  reflect(axis: Vector): this {
    const original = this.clone();
    return this.project(axis).scale(2).sub(original);
  }

  /** Like `reflect`, for an `axis` of length 1. */
  reflectN(axis: Vector): this {
    const original = this.clone();
    return this.projectN(axis).scale(2).sub(original);
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y;
  }

  /** The square of its length. */
  len2(): number {
    return this.dot(this);
  }

  len(): number {
    return Math.sqrt(this.len2());
  }
}
