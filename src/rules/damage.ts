import type { Alteration } from "./alteration.ts";
import type { Creature } from "./creature.ts";

export interface Armor {
  /** After any Damaged quality. */
  readonly rating: number;
  /** Whether half of the rating holds against magic. */
  readonly wards: boolean;
}

export interface Blow {
  readonly amount: number;
  readonly ignoreArmor?: boolean | undefined;
  readonly magic?: boolean | undefined;
}

export interface Harm {
  readonly absorbed: number;
  readonly taken: number;
  readonly alteration: Alteration;
}

export function harmFrom(creature: Creature, armor: Armor | null, blow: Blow): Harm {
  const absorbed = Math.min(protection(armor, blow), blow.amount);
  const taken = blow.amount - absorbed;
  const { wound } = creature.ruleset.harm;
  const heavy = wound !== undefined && taken > creature.number("woundThreshold");
  return {
    absorbed,
    taken,
    alteration: { shift: { health: 0 - taken }, add: heavy ? [wound] : [], ...(heavy && { heavy }) },
  };
}

function protection(armor: Armor | null, { ignoreArmor, magic }: Blow): number {
  if (!armor || ignoreArmor) return 0;
  if (!magic) return armor.rating;
  return armor.wards ? Math.floor(armor.rating / 2) : 0;
}
