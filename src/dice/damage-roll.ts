import { plus, readDice } from "../rules/text/dice.ts";
import type { ThrowDice } from "./throw.ts";

export interface DamageRollOptions extends Roll.Options {
  kind: "damage" | "heal";
  /** What is added to the dice. */
  bonus: number;
}

/** Damage or healing. Stored messages find this class by its name. */
export class DamageRoll extends Roll {
  declare options: DamageRollOptions;
}

export function throwDamage(dice: string, options: DamageRollOptions, throwDice: ThrowDice): Promise<DamageRoll> {
  const formula = readDice(dice);
  const { bonus } = options;
  if (formula === null || !Number.isInteger(bonus)) throw new Error(`Not a damage formula: ${dice}`);
  return throwDice(new DamageRoll(plus(formula, bonus), {}, options));
}
