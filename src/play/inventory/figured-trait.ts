import { changesOf, dataForChanges } from "../../compat/effect-changes.ts";
import { copyOf } from "./library.ts";
import { DAMAGE_TAKEN_PREFIX, IMMUNITY_PREFIX } from "../../rules/creature/effect-keys.ts";
import type { EffectChange } from "../../rules/creature/effects.ts";
import type { ItemEntry } from "../../rules/stat-block/stat-block.ts";
import { identifierFor } from "../../rules/text/fold.ts";
import { usesX } from "../../data/item/item-numbers.ts";

interface Copy {
  name: string;
  type: string;
  system: { identifier: string; abilities: { outcomes?: Record<string, unknown>[] }[] } & Record<string, unknown>;
  effects: object[];
}

const NUMBER = /^-?\d+$/;

/**
 * A copy of a perk that acts on a printed trait's types and number. Types go into a perk whose one change is to damage
 * taken, and a number alone becomes its `X`, or else goes into a perk that has just one. Any other perk cannot take them, and gives no copy.
 */
export function withFigures(
  perk: Item.Stored,
  name: string,
  { amount, keys }: Pick<NonNullable<ItemEntry["trait"]>, "amount" | "keys">,
): Copy | undefined {
  const copy = copyOf(perk) as unknown as Copy;
  let changes = perk.effects.map(changesOf);
  const all = changes.flat();
  if (keys.length > 0) {
    const [guard, other] = all;
    if (!guard?.key.startsWith(DAMAGE_TAKEN_PREFIX) || other) return undefined;
    const isImmunity = guard.value === "immune";
    if (isImmunity ? amount !== undefined : keys.some((key) => key.startsWith(IMMUNITY_PREFIX))) return undefined;
    const value = amount === undefined ? guard.value : signedLike(guard.value, amount);
    changes = changes.map((list) =>
      list.flatMap((change): EffectChange[] => keys.map((key) => ({ ...change, key, value }))),
    );
  } else if (amount !== undefined && usesX(perk as Item.Implementation)) {
    copy.system.x = amount;
  } else {
    const outcomes = copy.system.abilities.flatMap((ability) => ability.outcomes ?? []);
    const places = [...outcomes, ...(all as unknown as Record<string, unknown>[])].flatMap((holder) =>
      ["amount", "value"].flatMap((field) =>
        typeof holder[field] === "string" && NUMBER.test(holder[field]) ? { holder, field } : [],
      ),
    );
    const [place, other] = places;
    if (!place || other || amount === undefined) return undefined;
    place.holder[place.field] = signedLike(place.holder[place.field] as string, amount);
  }
  const effects = copy.effects.map((effect, index) =>
    foundry.utils.mergeObject(effect, { name, ...dataForChanges(changes[index] ?? []) }),
  );
  delete copy.system.asksType;
  // Two resistances are different perks, though they were copied from one.
  return { ...copy, effects, system: { ...copy.system, identifier: identifierFor(name) } };
}

/** A number takes the place of a value that protects as one that protects. */
function signedLike(value: string, amount: number): string {
  return value === "half" || value.startsWith("-") ? `${-amount}` : `${amount}`;
}
