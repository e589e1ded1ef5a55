import type { Creature } from "../creature/creature.ts";
import type { Fortune } from "./test.ts";

export const FORTUNES = ["lucky", "unlucky"] as const;

/** The numbers in force. Those beyond a count that has fallen are kept, and come back if it rises. */
export function fortuneOf({ stats }: Creature, { lucky, unlucky }: Fortune): Fortune {
  return { lucky: lucky.slice(0, stats.luckyNumbers), unlucky: unlucky.slice(0, stats.unluckyNumbers) };
}

/** The list that the next roll goes to, or none if all are rolled. */
export function missingFortune({ ruleset, stats }: Creature, held: Fortune): keyof Fortune | undefined {
  const isRoom = held.lucky.length + held.unlucky.length < (ruleset.fortune?.faces ?? 0);
  return FORTUNES.find((kind) => isRoom && held[kind].length < (stats[`${kind}Numbers`] ?? 0));
}
