import { plus, readDice } from "../rules/text/dice.ts";

export interface DamageRollOptions extends Roll.Options {
  kind: "damage" | "heal";
  /** What is added to the dice. */
  bonus: number;
}

/** What a card keeps of a damage roll, which stays out of its `rolls` where that would give a result away. */
export interface Thrown {
  faces: number[];
  /** Without the bonus. */
  sum: number;
}

/** Damage or healing. Stored messages find this class by its name. */
export class DamageRoll extends Roll {
  declare options: DamageRollOptions;

  get thrown(): Thrown {
    const faces = this.dice.flatMap((die) => die.results.map(({ result }) => result));
    return { faces, sum: (this.total ?? 0) - this.options.bonus };
  }
}

export async function throwDamage(
  dice: string,
  options: DamageRollOptions,
  allowInteractive: boolean,
): Promise<DamageRoll> {
  const formula = readDice(dice);
  const { bonus } = options;
  if (formula === null || !Number.isInteger(bonus)) throw new Error(`Not a damage formula: ${dice}`);
  const roll = new DamageRoll(plus(formula, bonus), {}, options);
  await roll.evaluate({ allowInteractive });
  return roll;
}
