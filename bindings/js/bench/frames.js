// A whole frame, against check2d and rapier. A frame sets each body's pose with a
// call of its own, updates, and reads the push of every pair that meets.

import RAPIER from "@dimforge/rapier2d-compat";
import { System } from "check2d";
import { Body, Shape, World } from "hairline2d";
import { isQuick, printRow, race } from "./race.js";
import { Crowd, figures } from "./workload.js";

/** @import { Round } from "./race.js" */

/** Every result is added to this, so that none can be optimised away. */
export let sink = 0;

/** @type {(crowd: Crowd) => Round} */
function ours({ members }) {
  const shapes = figures.map((figure) => Shape.polygon(figure));
  const world = new World();
  const ids = members.map((member) =>
    world.insert(new Body(shapes[member.figure]).at(member, member.angle)),
  );
  return () => {
    for (let index = 0; index < members.length; index++) {
      world.setPose(ids[index], members[index], members[index].angle);
    }
    world.update();
    const contacts = world.contacts();
    for (const { contact } of contacts) {
      sink += contact.depth * contact.normal.x;
    }
    return contacts.length;
  };
}

/** @type {(crowd: Crowd) => Round} */
function check2d({ members }) {
  const system = new System();
  const bodies = members.map(({ figure, x, y, angle }) =>
    system.createPolygon({ x, y }, figures[figure], { angle }),
  );
  return () => {
    for (let index = 0; index < members.length; index++) {
      // Its docs advise putting off the tree's work until one update.
      bodies[index].setPosition(members[index].x, members[index].y, false);
      bodies[index].setAngle(members[index].angle, false);
    }
    system.update();
    let hits = 0;
    system.checkAll((response) => {
      hits++;
      sink += response.overlapV.x;
    });
    // It reports each pair from both sides.
    return hits / 2;
  };
}

/** @type {(crowd: Crowd) => Round} */
function rapier({ members }) {
  const world = new RAPIER.World({ x: 0, y: 0 });
  // Kinematic bodies leave the solver nothing to do.
  const bodies = members.map(({ x, y }) =>
    world.createRigidBody(
      RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y),
    ),
  );
  const colliders = members.map((member, index) => {
    const points = figures[member.figure].flatMap(({ x, y }) => [x, y]);
    const hull = RAPIER.ColliderDesc.convexHull(new Float32Array(points));
    const description = /** @type {RAPIER.ColliderDesc} */ (
      hull
    ).setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL);
    return world.createCollider(description, bodies[index]);
  });
  let hits = 0;
  /** @param {RAPIER.TempContactManifold} manifold */
  function read(manifold) {
    let gap = Infinity;
    for (let point = manifold.numContacts() - 1; point >= 0; point--) {
      gap = Math.min(gap, manifold.contactDist(point));
    }
    if (gap <= 0) {
      hits++;
      sink += gap * manifold.normal().x;
    }
  }
  return () => {
    for (let index = 0; index < members.length; index++) {
      bodies[index].setTranslation(members[index], true);
      bodies[index].setRotation(members[index].angle, true);
    }
    world.step();
    hits = 0;
    for (const collider of colliders) {
      world.contactPairsWith(collider, (other) => {
        if (collider.handle < other.handle) {
          world.contactPair(collider, other, read);
        }
      });
    }
    return hits;
  };
}

export async function frameRows() {
  await RAPIER.init();
  const crowd = new Crowd(isQuick ? 500 : 10_000);
  const [own, ...others] = race([ours(crowd), check2d(crowd), rapier(crowd)], {
    passes: 7,
    rounds: 30,
    between: () => crowd.advance(),
  });
  const name = `A frame of ${crowd.members.length.toLocaleString("en")} polygons`;
  const rivals = ["check2d", "rapier2d-compat"];
  for (const [index, rival] of rivals.entries()) {
    printRow(name, rival, own.mean, others[index].mean, "ms");
  }
  for (const [index, rival] of rivals.entries()) {
    printRow(
      "The worst of 30 such frames",
      rival,
      own.worst,
      others[index].worst,
      "ms",
    );
  }
}
