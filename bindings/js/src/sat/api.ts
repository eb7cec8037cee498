// SAT.js's names.

export { isSeparatingAxis } from "./axis.js";
export { Response } from "./response.js";
export { Box, Circle, Polygon } from "./shapes.js";
export {
  pointInCircle,
  pointInPolygon,
  testCircleCircle,
  testCirclePolygon,
  testPolygonCircle,
  testPolygonPolygon,
} from "./tests.js";
export { Vector, Vector as V } from "./vector.js";
