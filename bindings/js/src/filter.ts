// Which bodies a call may find.

import * as check from "./check.js";
import {
  type BodyId,
  checkBodyId,
  checkLayers,
  type Layers,
  writeBodyId,
  writeLayers,
} from "./numbers.js";
import type { Call } from "./wire.js";

interface Conditions {
  readonly layers: Layers | null;
  readonly metBy: BodyId | null;
  readonly isSolid: boolean;
  readonly heedsOneWay: boolean;
  readonly except: readonly BodyId[];
}

/**
 * Which bodies a query may find, or may stop a move. Start from `Filter.ALL`. Each
 * method gives a narrower copy, and a second call of one replaces the first.
 */
export class Filter {
  /** Every body that is enabled, sensors included. */
  static readonly ALL: Filter = new Filter({
    layers: null,
    metBy: null,
    isSolid: false,
    heedsOneWay: false,
    except: [],
  });

  /** @internal */
  readonly conditions: Conditions;

  private constructor(conditions: Conditions) {
    this.conditions = conditions;
  }

  /** Only bodies on one of these layers. */
  on(layers: Layers): Filter {
    return new Filter({ ...this.conditions, layers: checkLayers(layers) });
  }

  /** No sensors. */
  solid(): Filter {
    return new Filter({ ...this.conditions, isSolid: true });
  }

  /** One-way bodies stop a ray, a cast or sight only from their solid side. */
  heedingOneWay(): Filter {
    return new Filter({ ...this.conditions, heedsOneWay: true });
  }

  /** None of these bodies. */
  except(bodies: Iterable<BodyId>): Filter {
    const ids = check.list(bodies, "the list of bodies");
    const except = Array.from(ids, checkBodyId);
    return new Filter({ ...this.conditions, except });
  }

  /** Only what this body can meet, which leaves out the body itself. */
  metBy(body: BodyId): Filter {
    return new Filter({ ...this.conditions, metBy: checkBodyId(body) });
  }
}

export function writeFilter(call: Call, filter: Filter = Filter.ALL): void {
  const wanted = "made from Filter.ALL";
  const { conditions } = check.instance(filter, "the filter", Filter, wanted);
  call.option(writeLayers, conditions.layers);
  call.option(writeBodyId, conditions.metBy);
  call.flag(conditions.isSolid).flag(conditions.heedsOneWay);
  call.list(writeBodyId, conditions.except, "the list of bodies");
}
