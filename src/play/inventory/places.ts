import * as v from "valibot";
import { burdensOf } from "../../data/actor/burdens.ts";
import type { Holder, PhysicalItem } from "../../data/types.ts";
import { CARRY_STATES, type Burden } from "../../rules/inventory/load.ts";
import { DEPTH_LIMIT, packingProblem, type Place } from "../../rules/inventory/packing.ts";
import { Refusal } from "../../rules/refusal.ts";
import { Whole } from "../commands/options.ts";
import { rulesetFor } from "./holders.ts";

export function placeOf(actor: Holder, item: PhysicalItem): Place {
  const { parent = null, carry = "carried" } = actor.system.placements.get(item.id ?? "") ?? {};
  return { container: parent, carry: parent ? "carried" : carry };
}

export function isAt(actor: Holder, item: PhysicalItem, place: Place): boolean {
  const { container, carry } = placeOf(actor, item);
  return container === place.container && carry === place.carry;
}

export function placeOn(actor: Holder, { container, carry }: Place): Place {
  if (container !== null && !actor.items.get(container)?.isType("container")) throw new Refusal("noContainer");
  return { container, carry: container !== null || actor.isLoot() ? "carried" : carry };
}

/** The place for an item that comes from elsewhere, which is never worn at once. */
export function arrivalPlace(actor: Holder, { container, carry }: Place): Place {
  return placeOn(actor, { container, carry: carry === "left" ? carry : "carried" });
}

/** Refuses a change that would tie a knot, nest too deep or overfill a container. */
export function checkPacking(actor: Holder, change: (burdens: Burden[]) => Burden[]): void {
  const before = burdensOf(actor.items);
  const problem = packingProblem(rulesetFor(actor).load, before, change(before));
  if (problem?.kind === "full") {
    const { container, capacity, filled } = problem;
    throw new Refusal("containerFull", { name: actor.items.get(container)?.name ?? "", capacity, filled });
  }
  if (problem) throw new Refusal(problem.kind, { max: DEPTH_LIMIT });
}

export function changing(id: string | null, change: Partial<Burden>): (burdens: Burden[]) => Burden[] {
  return (burdens) => burdens.map((burden) => (burden.id === id ? { ...burden, ...change } : burden));
}

/** A place, as a command's payload or a macro's option. */
export const PlaceSchema = v.strictObject({ container: v.nullable(v.string()), carry: v.picklist(CARRY_STATES) });

export const Count = v.pipe(Whole, v.minValue(1));
