// SAT.js's collision tests. Touching counts as a hit, with an overlap of 0.
//
// Positions are subtracted here in f64, and only their difference is rounded to
// f32, so the tests are as good far from the origin as near it. What bounding boxes
// can decide never reaches the module, and nor do two circles. Those take less time
// than a call, and programs rely on getting SAT.js's own f64 numbers for them.

import { NO_REPLY } from "../wire.js";
import * as boxes from "./boxes.js";
import type { Bounds } from "./boxes.js";
import { cache, sat } from "./module.js";
import { type Response, setPush } from "./response.js";
import { type Circle, figureOf, type Polygon } from "./shapes.js";
import type { Vector } from "./vector.js";

const { contains, test_circle, test_polygon } = sat.exports;

// The flags that say what the module is asked for, besides its verdict.
const VERDICT_ONLY = 0;
const PUSH = 1;
const WHETHER_A_IN_B = 2;
const WHETHER_B_IN_A = 4;

/** A shape can be inside another only if its box is. */
function flagsForResponse(a: Bounds, b: Bounds): number {
  const aInB = boxes.holds(b, a) ? WHETHER_A_IN_B : 0;
  const bInA = boxes.holds(a, b) ? WHETHER_B_IN_A : 0;
  return PUSH | aInB | bInA;
}

/** Gives the verdict of the module's reply, and fills in any response from it. */
function readAnswer(
  address: number,
  a: Bounds,
  b: Bounds,
  response: Response | undefined,
): boolean {
  if (address === NO_REPLY) {
    return false;
  }
  const reply = sat.reply(address);
  if (response) {
    const x = reply.number();
    const y = reply.number();
    const depth = reply.number();
    setPush(response, x, y, depth);
    boxes.refinePush(a, b, response);
    response.aInB = reply.flag();
    response.bInA = reply.flag();
  }
  return true;
}

/** The verdict for two shapes that collide. Any response is told which they are. */
function hit(a: object, b: object, response: Response | undefined): true {
  if (response) {
    response.a = a;
    response.b = b;
  }
  return true;
}

/** A particle that has shrunk past nothing is a point, and no error. */
function radiusOf(circle: Circle): number {
  return circle.r < 0 ? 0 : circle.r;
}

/** Whether two polygons collide. If they do, `response` is filled in. */
export function testPolygonPolygon(
  a: Polygon,
  b: Polygon,
  response?: Response,
): boolean {
  const first = figureOf(a);
  const second = figureOf(b);
  const x = b.pos.x - a.pos.x;
  const y = b.pos.y - a.pos.y;
  const box = boxes.moved(second, x, y);
  if (!boxes.meet(first, box)) {
    return false;
  }
  if (first.isBox && second.isBox) {
    if (response) {
      boxes.respondToBoxes(first, box, response);
    }
    return hit(a, b, response);
  }
  cache(first, second);
  const address = test_polygon(
    first.index,
    first.cos,
    first.sin,
    second.index,
    second.cos,
    second.sin,
    x + (second.x - first.x),
    y + (second.y - first.y),
    response ? flagsForResponse(first, box) : VERDICT_ONLY,
  );
  return readAnswer(address, first, box, response) && hit(a, b, response);
}

/** Whether a polygon and a circle collide. If so, `response` is filled in. */
export function testPolygonCircle(
  a: Polygon,
  b: Circle,
  response?: Response,
): boolean {
  const figure = figureOf(a);
  const x = b.pos.x - a.pos.x + b.offset.x;
  const y = b.pos.y - a.pos.y + b.offset.y;
  const r = radiusOf(b);
  const box = { left: x - r, right: x + r, top: y - r, bottom: y + r };
  if (!boxes.meet(figure, box)) {
    return false;
  }
  cache(figure);
  const address = test_circle(
    figure.index,
    figure.cos,
    figure.sin,
    r,
    x - figure.x,
    y - figure.y,
    response ? flagsForResponse(figure, box) : VERDICT_ONLY,
  );
  return readAnswer(address, figure, box, response) && hit(a, b, response);
}

/** Whether a circle and a polygon collide. If so, `response` is filled in. */
export function testCirclePolygon(
  a: Circle,
  b: Polygon,
  response?: Response,
): boolean {
  const collides = testPolygonCircle(b, a, response);
  if (collides && response) {
    const { overlapN, overlap, aInB, bInA } = response;
    // Subtracting from zero never gives -0.
    setPush(response, 0 - overlapN.x, 0 - overlapN.y, overlap);
    response.aInB = bInA;
    response.bInA = aInB;
  }
  return collides && hit(a, b, response);
}

/** Whether two circles collide. If they do, `response` is filled in. */
export function testCircleCircle(
  a: Circle,
  b: Circle,
  response?: Response,
): boolean {
  const x = b.pos.x - a.pos.x + (b.offset.x - a.offset.x);
  const y = b.pos.y - a.pos.y + (b.offset.y - a.offset.y);
  const radiusA = radiusOf(a);
  const radiusB = radiusOf(b);
  const reach = radiusA + radiusB;
  const collides = x * x + y * y <= reach * reach;
  if (collides && response) {
    const distance = Math.sqrt(x * x + y * y);
    if (distance > 0) {
      setPush(response, x / distance, y / distance, reach - distance);
    } else {
      setPush(response, 1, 0, reach);
    }
    response.aInB = distance <= radiusB - radiusA;
    response.bInA = distance <= radiusA - radiusB;
  }
  return collides && hit(a, b, response);
}

/** Whether a point is inside a polygon or on its outline. */
export function pointInPolygon(point: Vector, polygon: Polygon): boolean {
  const figure = figureOf(polygon);
  const x = point.x - polygon.pos.x;
  const y = point.y - polygon.pos.y;
  const isInBox = boxes.meet(figure, { left: x, right: x, top: y, bottom: y });
  if (!isInBox || figure.isBox) {
    return isInBox;
  }
  cache(figure);
  const { index, cos, sin } = figure;
  return contains(index, cos, sin, x - figure.x, y - figure.y) !== 0;
}

/** Whether a point is inside a circle or on its outline. */
export function pointInCircle(point: Vector, circle: Circle): boolean {
  const x = point.x - circle.pos.x - circle.offset.x;
  const y = point.y - circle.pos.y - circle.offset.y;
  return x * x + y * y <= radiusOf(circle) ** 2;
}
