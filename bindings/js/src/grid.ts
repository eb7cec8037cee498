// Levels of tiles.

import { type Facing, readFacing, writeFacing } from "./choices.js";
import { begin } from "./handle.js";
import { Resource } from "./resource.js";
import { Tile, writeTile } from "./numbers.js";
import {
  type Point,
  readVec2,
  toVec2,
  type Vec2,
  writePoint,
  writeWholePoint,
} from "./points.js";
import { type Outline, readOutline } from "./results.js";
import { readShape, type Shape, writeShape } from "./shape.js";
import { Reply } from "./wire.js";

/** A tile that was added to a grid. */
export interface PaletteEntry {
  tile: Tile;
  shape: Shape;
  /** Its solid side, if it is one-way. */
  solidSide: Facing | null;
}

/**
 * A level of tiles as one shape, with no seams. Cell `[x, y]` starts at `[x, y]`
 * times the cell size. Fill it, and then give `toShape()` to a body.
 */
export class TileGrid extends Resource {
  /** An empty grid of `size` cells across and down. */
  constructor(size: Point, cellSize: Point);
  /** @internal */
  constructor(reply: Reply);
  constructor(size: Point | Reply, cellSize?: Point) {
    const reply = size instanceof Reply ? size : make(size, cellSize as Point);
    super(reply, "tile grid");
  }

  /** The number of cells across and down. */
  get size(): Vec2 {
    return readVec2(this._begin().run("grid_size"));
  }

  /** The width and height of a cell. */
  get cellSize(): Vec2 {
    return readVec2(this._begin().run("grid_cell_size"));
  }

  /** Adds a shape to the palette. Its origin goes on a cell's low corner. */
  addTile(shape: Shape): Tile {
    return this._begin().add(writeShape, shape).run("grid_add_tile").number();
  }

  /** Adds a shape that only stops moves which come against its solid side. */
  addOneWayTile(shape: Shape, solidSide: Facing): Tile {
    const call = this._begin().add(writeShape, shape);
    call.add(writeFacing, solidSide);
    return call.run("grid_add_one_way_tile").number();
  }

  /** Each tile that was added, in order. */
  palette(): PaletteEntry[] {
    return this._begin().run("grid_palette").list(readPaletteEntry);
  }

  /** The cell that holds a point in the grid's own coordinates, if any does. */
  cellAt(point: Point): Vec2 | null {
    const call = this._begin().add(writePoint, point);
    return call.run("grid_cell_at").option(readVec2);
  }

  /** What is in a cell. Off the grid, that is nothing. */
  get(cell: Point): Tile {
    const { x, y } = toVec2(cell, "the cell");
    // Rust's cells cannot be negative, but a game asks for the neighbours of 0.
    const call = this._begin().add(writeWholePoint, [Math.abs(x), Math.abs(y)]);
    return x < 0 || y < 0 ? Tile.EMPTY : call.run("grid_get").number();
  }

  /** Fills or empties a cell. Once the grid is in a world, use `setTile`. */
  set(cell: Point, tile: Tile): void {
    const call = this._begin().add(writeWholePoint, cell).add(writeTile, tile);
    call.run("grid_set");
  }

  /** Every cell that is not empty, row by row. */
  cells(): [cell: Vec2, tile: Tile][] {
    const reply = this._begin().run("grid_cells");
    return reply.list(() => [readVec2(reply), reply.number()]);
  }

  /** The outlines of its walls, with no seams, in its own coordinates. */
  traceOutlines(): Outline[] {
    return this._begin().run("grid_trace_outlines").list(readOutline);
  }

  /** The grid as it is now. Later changes to the grid do not reach the shape. */
  toShape(): Shape {
    return readShape(this._begin().run("grid_to_shape"));
  }
}

function make(size: Point, cellSize: Point): Reply {
  const call = begin().add(writeWholePoint, size).add(writePoint, cellSize);
  return call.run("grid_new");
}

function readPaletteEntry(reply: Reply): PaletteEntry {
  return {
    tile: reply.number(),
    shape: readShape(reply),
    solidSide: reply.option(readFacing),
  };
}
