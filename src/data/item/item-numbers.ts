import { changesOf } from "../../compat/effect-changes.ts";
import { formulasIn, type ItemNumbers } from "../../rules/abilities/own-numbers.ts";
import { storedAbilities } from "./item-abilities.ts";

export function numbersOfItem(item: Item.Implementation): ItemNumbers {
  const { x } = item.system as { x?: number | null };
  return { X: x ?? 1, ...(item.isType("perk") && { rank: item.system.rank }) };
}

/** Whether any of its abilities or effects reads its own number. */
export function usesX(item: Item.Implementation): boolean {
  const formulas = [
    ...storedAbilities(item).flatMap((ability) => (ability ? formulasIn(ability) : [])),
    ...item.effects.contents.flatMap(changesOf).map(({ value }) => value),
  ];
  return formulas.some((text) => /\bX\b/.test(text));
}
