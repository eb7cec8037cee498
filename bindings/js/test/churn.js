// Makes and drops objects, and prints the memory in use after each tenth of the
// work. The collector is never forced. Arguments: what to make, and how.

const memories = [];
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(module) {
    super(module);
    memories.push(this.exports.memory);
  }
};
const { Body, Shape, Tile, TileGrid, World } = await import("hairline2d");
const SAT = await import("hairline2d/sat");

function shapes(drop) {
  const probe = Shape.circle(1).at([0, 0]);
  return (index) => {
    const size = 1 + (index % 1000);
    const dart = [
      [0, 0],
      [size, 1],
      [0, 2],
      [0.5, 1],
    ];
    const shape = index % 4 === 0 ? Shape.polygon(dart) : Shape.rect(size, 2);
    shape.at([0, 0]).overlaps(probe);
    drop(shape);
  };
}

/** Rollback: each round saves, moves on, and goes back to a recent snapshot. */
function snapshots(drop) {
  const world = new World();
  const grid = new TileGrid([200, 50], [16, 16]);
  for (let x = 0; x < 200; x++) {
    grid.set([x, 40 + (x % 3)], Tile.FULL);
  }
  world.insert(Body.fixed(grid.toShape()));
  const ball = new Body(Shape.circle(4));
  const ids = Array.from({ length: 50 }, (_, x) =>
    world.insert(ball.at([20 * x, 0])),
  );
  const recent = [];
  return (index) => {
    recent.push(world.snapshot());
    world.slide(ids[index % ids.length], [0, 1]);
    world.update();
    world.restore(recent[index % recent.length]);
    if (recent.length > 8) {
      drop(recent.shift());
    }
  };
}

function dropIn() {
  const other = new SAT.Box(new SAT.Vector(), 1, 1).toPolygon();
  return (index) => {
    const box = new SAT.Box(new SAT.Vector(), 1 + index, 1).toPolygon();
    SAT.testPolygonPolygon(box, other);
    SAT.testPolygonCircle(other, new SAT.Circle(new SAT.Vector(), index));
  };
}

const [what, how] = process.argv.slice(2);
const [setUp, total] = {
  shapes: [shapes, 1e6],
  snapshots: [snapshots, 1e5],
  dropIn: [dropIn, 1e6],
}[what];
const round = setUp(
  how === "disposing" ? (object) => object.dispose() : () => {},
);

const samples = [];
for (let index = 1; index <= total; index++) {
  round(index);
  if (how === "in frames" && index % (total / 2000) === 0) {
    await new Promise((resolve) => setTimeout(resolve));
  }
  if (index % (total / 10) === 0) {
    const wasm = memories.reduce(
      (sum, { buffer }) => sum + buffer.byteLength,
      0,
    );
    samples.push({
      wasm: wasm / 2 ** 20,
      rss: process.memoryUsage.rss() / 2 ** 20,
    });
  }
}
console.log(JSON.stringify(samples));
