// The errors that the library raises, with its own messages. An argument of the
// wrong type is a TypeError, and a count that is out of range is a RangeError.

/** A shape or a tile grid was refused. */
export class ShapeError extends Error {
  override name = "ShapeError";
}

/** A world refused a call, and is as it was. */
export class WorldError extends Error {
  override name = "WorldError";
}

/** The bytes of a snapshot or a walker could not be read back. */
export class DecodeError extends Error {
  override name = "DecodeError";
}

/** A level, a selector or a sprite could not be read. */
export class LoadError extends Error {
  override name = "LoadError";
}
