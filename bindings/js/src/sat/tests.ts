// SAT.js's collision tests. Touching counts as a hit, with an overlap of 0.
//
// Positions are subtracted here in f64, and only their difference is rounded to
// f32, so the tests are as good far from the origin as near it. Shapes whose boxes
// are apart never reach the module. Nor do two circles: comparing one distance
// takes less time than a call.

import type { Figure } from "./figure.js";
import { cache, sat } from "./module.js";
import type { Response } from "./response.js";
import { type Circle, figureOf, type Polygon } from "./shapes.js";
import type { Vector } from "./vector.js";

const { contains, test_circle, test_polygon } = sat.exports;

// What the module is asked for, besides its verdict.
const PUSH = 1;
const WHETHER_A_IN_B = 2;
const WHETHER_B_IN_A = 4;

/** Not even a verdict is needed. */
const BOXES_APART = -1;

/** What is worth asking about a figure and a shape with this bounding box. */
function wantedOf(
  a: Figure,
  left: number,
  right: number,
  top: number,
  bottom: number,
): number {
  if (!(
    a.left <= right &&
    left <= a.right &&
    a.top <= bottom &&
    top <= a.bottom
  )) {
    return BOXES_APART;
  }
  let wanted = PUSH;
  if (
    left <= a.left &&
    a.right <= right &&
    top <= a.top &&
    a.bottom <= bottom
  ) {
    wanted |= WHETHER_A_IN_B;
  }
  if (
    a.left <= left &&
    right <= a.right &&
    a.top <= top &&
    bottom <= a.bottom
  ) {
    wanted |= WHETHER_B_IN_A;
  }
  return wanted;
}

function setPush(
  response: Response,
  x: number,
  y: number,
  depth: number,
): void {
  response.overlap = depth;
  response.overlapN.x = x;
  response.overlapN.y = y;
  response.overlapV.x = x * depth;
  response.overlapV.y = y * depth;
}

/** Gives the verdict of the module's reply, and fills in any response from it. */
function answer(
  address: number,
  a: Polygon,
  b: Circle | Polygon,
  response: Response | undefined,
): boolean {
  if (address === 0) {
    return false;
  }
  const reply = sat.reply(address);
  if (response) {
    response.a = a;
    response.b = b;
    setPush(response, reply.number(), reply.number(), reply.number());
    response.aInB = reply.flag();
    response.bInA = reply.flag();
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
  const { left, right, top, bottom } = second;
  const wanted = wantedOf(first, x + left, x + right, y + top, y + bottom);
  if (wanted === BOXES_APART) {
    return false;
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
    response ? wanted : 0,
  );
  return answer(address, a, b, response);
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
  const wanted = wantedOf(figure, x - r, x + r, y - r, y + r);
  if (wanted === BOXES_APART) {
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
    response ? wanted : 0,
  );
  return answer(address, a, b, response);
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
    response.a = a;
    response.b = b;
    // Subtracting from zero never gives -0.
    setPush(response, 0 - overlapN.x, 0 - overlapN.y, overlap);
    response.aInB = bInA;
    response.bInA = aInB;
  }
  return collides;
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
    response.a = a;
    response.b = b;
    if (distance > 0) {
      setPush(response, x / distance, y / distance, reach - distance);
    } else {
      setPush(response, 1, 0, reach);
    }
    response.aInB = distance <= radiusB - radiusA;
    response.bInA = distance <= radiusA - radiusB;
  }
  return collides;
}

/** Whether a point is inside a polygon or on its outline. */
export function pointInPolygon(point: Vector, polygon: Polygon): boolean {
  const figure = figureOf(polygon);
  const x = point.x - polygon.pos.x;
  const y = point.y - polygon.pos.y;
  if (wantedOf(figure, x, x, y, y) === BOXES_APART) {
    return false;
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
