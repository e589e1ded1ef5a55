import { clamp } from "../limits.ts";
import { mapValues } from "../records.ts";
import type { GearSlot, RoleRule } from "./npc-rule.ts";
import type { Ruleset } from "../games/ruleset.ts";

export type Outfit =
  | { readonly identifier: string; readonly quantity: number }
  | { readonly natural: string; readonly icon: string; readonly damage: string };

export interface QuickNpc {
  readonly scores: Record<string, number>;
  readonly ranks: Record<string, number>;
  readonly entered: Record<string, number>;
  readonly gear: Outfit[];
}

/** How many points move between the scores of each member of a group. */
const POINTS_MOVED = 3;

/** The typical NPC of a role. Given `pick`, which returns a whole number below its argument, a variation on it. */
export function planNpc(
  ruleset: Ruleset,
  role: RoleRule,
  powerRank: number,
  pick?: (count: number) => number,
): QuickNpc {
  const keys = Object.keys(ruleset.attributes);
  const shifts = new Map<string, number>();
  const spread = ruleset.npcs?.spread ?? 1;
  const unmoved = [...keys];
  for (let step = 0; pick && step < 2 * POINTS_MOVED; step++) {
    for (const key of unmoved.splice(pick(unmoved.length), 1)) shifts.set(key, step % 2 === 0 ? spread : -spread);
  }
  const { initial, min, max } = ruleset.scores;
  const scores = keys.map((key, index) => {
    const grown = (role.scores[index] ?? initial) + Math.floor((role.growth[key] ?? 0) * (powerRank - 1));
    return [key, clamp(grown + (shifts.get(key) ?? 0), min, max)] as const;
  });
  const ranks = Object.entries(role.skills).map(
    ([key, lag]) => [key, Math.min(powerRank - lag, ruleset.training.length - 1)] as const,
  );
  return {
    scores: Object.fromEntries(scores),
    ranks: Object.fromEntries(ranks.filter(([, rank]) => rank > 0)),
    entered: mapValues(role.entered ?? {}, ([first, further]) => first + Math.floor(further * (powerRank - 1))),
    gear: role.gear.flatMap((slot) => outfit(slot, powerRank, pick)),
  };
}

function outfit(slot: GearSlot, powerRank: number, pick?: (count: number) => number): Outfit[] {
  const atRank = (list: readonly string[]): string => list[Math.min(powerRank, list.length) - 1] ?? "";
  if ("natural" in slot) return [{ ...slot, damage: atRank(slot.damage) }];
  if ("byRank" in slot) return [{ identifier: atRank(slot.byRank), quantity: 1 }];
  const { oneOf, from = 1, quantity = 1 } = slot;
  return powerRank < from ? [] : [{ identifier: oneOf[pick?.(oneOf.length) ?? 0] ?? "", quantity }];
}
