// The rules of a small platformer. Speeds are in pixels a step.

import { Body, EventKind, Shape, Walker } from "hairline2d";
import { Loader } from "hairline2d/levels";

/** @import { BodyId } from "hairline2d" */
/** @import { Scene } from "hairline2d/levels" */
/** @typedef {{ run: number, jump: boolean, drop: boolean }} Input */

const UP = [0, -1];
const GRAVITY = 0.3;
const RUN_SPEED = 2;
const JUMP_SPEED = 6;
const LIFT_PERIOD = 360;
const BLADE_SPIN = 0.08;

/** What a body is to the game. It is kept in the body's tag. */
export const Role = { Coin: 1, Blade: 2, Hero: 3 };

/**
 * @param {string} url
 * @returns {Promise<Scene>}
 */
export function loadLevel(url) {
  return new Loader()
    .solid("layer=Walls")
    .oneWay("class=ledge")
    .movable("class=crate")
    .kinematic("class=lift")
    .sensor("class=coin")
    .sensor("class=blade")
    .withTag("class=coin", Role.Coin)
    .withTag("class=blade", Role.Blade)
    .load(url);
}

export class Game {
  steps = 0;
  coins = 0;
  falls = 0;
  velocity = { x: 0, y: 0 };

  /** @param {Scene} scene */
  constructor(scene) {
    const [world, ids] = scene.toWorld();
    this.world = world;
    const all = (/** @type {string} */ name) =>
      scene.entries
        .map((entry, index) => ({ ...entry, id: ids[index] }))
        .filter(({ label }) => label.class === name);
    this.allCoins = all("coin").length;
    this.lifts = all("lift");
    this.blades = all("blade");
    this.crates = all("crate").map(({ id }) => new Walker(id, UP));

    this.spawn = scene.marker("spawn")?.position ?? { x: 0, y: 0 };
    this.bottom = scene.bounds?.max.y ?? 0;
    const shape = Shape.capsule([0, -4], [0, 4], 6);
    this.hero = world.insert(new Body(shape).at(this.spawn).withTag(Role.Hero));
    this.walker = new Walker(this.hero, UP).withStepHeight(7).pushing();
  }

  /** @param {Input} input */
  step(input) {
    this.steps++;
    // Platforms move first, so that they carry their riders.
    this.moveMachines();
    this.moveHero(input);
    for (const crate of this.crates) {
      crate.step(this.world, [0, 3]);
    }

    this.world.update();
    for (const event of this.world.eventsOf(this.hero)) {
      if (event.kind === EventKind.Began) {
        this.meet(event.b, event.tagB);
      }
    }
  }

  moveMachines() {
    const phase = (2 * Math.PI * this.steps) / LIFT_PERIOD;
    for (const { id, body, label } of this.lifts) {
      const height =
        (Number(label.properties.rise) * (1 - Math.cos(phase))) / 2;
      const goal = body.position.y - height;
      this.world.push(id, [0, goal - this.world.body(id).position.y]);
    }
    for (const { id } of this.blades) {
      this.world.setAngle(id, this.steps * BLADE_SPIN);
    }
  }

  /** @param {Input} input */
  moveHero(input) {
    this.velocity.x = input.run * RUN_SPEED;
    this.velocity.y += GRAVITY;
    if (input.jump && this.walker.isOnFloor) {
      this.velocity.y = -JUMP_SPEED;
    }
    if (input.drop) {
      this.walker.dropThrough();
    }
    const walked = this.walker.step(this.world, this.velocity);
    this.velocity = walked.clip(this.velocity);
    if (walked.isCrushed || walked.moved.position.y > this.bottom) {
      this.respawn();
    }
  }

  /**
   * @param {BodyId} other
   * @param {number} role
   */
  meet(other, role) {
    if (role === Role.Coin) {
      this.world.remove(other);
      this.coins++;
    } else if (role === Role.Blade) {
      this.respawn();
    }
  }

  respawn() {
    this.falls++;
    this.velocity = { x: 0, y: 0 };
    // A crate may have been left there.
    const pose = this.world.nearestClearPose(this.hero, this.spawn);
    this.world.setPose(this.hero, pose);
  }
}
