import { contributionOf } from "../abilities/outcomes/index.ts";
import { sumOfDice, termsOfDice } from "../text/dice.ts";
import { keptDice, throwOnce, type Rolling } from "./dice.ts";
import type { Blow, HitAbility } from "./hits.ts";
import type { Deed, Impact } from "./impact.ts";
import { isRowPublic } from "./sides.ts";
import type { Part } from "./state.ts";

/** A part's label ends with the dice that it came from, and whatever is added to them. */
const DICE_OF_LABEL = /\d+d\d+(?: [+-] \d+(?:d\d+)?)*$/;

function secondThrows({ index }: Blow, parts: readonly Part[]): { key: string; dice: string; at: number }[] {
  return parts.flatMap(({ label, faces }, at) => {
    const dice = faces && DICE_OF_LABEL.exec(label)?.[0];
    return dice ? { key: `${index}.twice.${at}`, dice, at } : [];
  });
}

export function rollsTwice({ results }: HitAbility): boolean {
  return results.some((result) => contributionOf(result, 0).rollsTwice);
}

/** Throws all the dice of a hit a second time. */
export function* throwAgain(blow: Blow, { parts }: Impact): Rolling {
  const { card, row } = blow;
  const thrower = { side: card.system.sides[row.by], isOpen: isRowPublic(card.system, row) };
  for (const { key, dice } of secondThrows(blow, parts))
    yield* throwOnce(card, key, thrower, { dice, bonus: 0 }, "damage");
}

/** The parts of a hit with the higher of their two throws, and with what they pass of armor and Wound Threshold. */
export function adjustedParts(blow: Blow, parts: readonly Part[], deeds: readonly Deed[]): Part[] {
  const twice = deeds.some((deed) => deed.rollsTwice);
  const again = [...parts];
  for (const { key, dice, at } of twice ? secondThrows(blow, parts) : []) {
    const [part, thrown] = [parts[at], keptDice(blow.card, key, { dice, bonus: 0 })];
    if (part && thrown) again[at] = { ...part, amount: Math.max(thrown.sum, 0), faces: thrown.faces };
  }
  const total = (list: readonly Part[]): number => list.reduce((sum, { amount }) => sum + amount, 0);
  const best = total(again) > total(parts) ? again : parts;
  const sumOf = (key: "pierce" | "wounding"): number => deeds.reduce((sum, deed) => sum + (deed[key] ?? 0), 0);
  const [pierce, wounding] = [sumOf("pierce"), sumOf("wounding")];
  const passed = { ...(pierce > 0 && { pierce }), ...(wounding > 0 && { wounding }) };
  return best.map((part, at) => (at === 0 ? { ...part, ...passed } : part));
}

/** A part of a hit with each of its dice on the highest face. One that is taken off shows a 1. */
export function atHighest(part: Part): Part {
  const dice = part.faces && DICE_OF_LABEL.exec(part.label)?.[0];
  if (!dice) return part;
  const faces = termsOfDice(dice).flatMap(({ sign, count, sides }) =>
    sides === 0 ? [] : Array.from({ length: count }, () => (sign > 0 ? sides : 1)),
  );
  return { ...part, faces, amount: Math.max(sumOfDice(dice, faces), 0) };
}
