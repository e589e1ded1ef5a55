import { term } from "../../i18n.ts";
import { entryName } from "./labels.ts";
import { keySpellings } from "./spellings.ts";
import type { Equipment } from "./vet.ts";
import { EDGES, keysIn, need } from "../../rules/house-rules/check.ts";
import type { KeySet } from "../../rules/house-rules/slots.ts";
import { meaningOf, spellingOf, type Spelling } from "../../rules/text/typed-formula.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { ModifierValue } from "../../rules/tests/test.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import type { Option } from "../../apps/base/fields.ts";

/** What is in one line of a rule's controls, by each control's name, as it was typed. */
export type Cells = Record<string, string | boolean>;

export interface Context {
  /** As it ships. */
  readonly game: Ruleset;
  /** Under the house rules. */
  readonly ruleset: Ruleset;
  readonly equipment: Equipment;
}

/** Anything else is passed on as it is, for the check of its range to refuse. */
export function numberIn(cell: unknown): unknown {
  return readTypedNumber(`${cell as string}`) ?? cell;
}

/** The entries of a list. A comma between brackets belongs to its formula. */
export function listIn(cell: unknown): string[] {
  const entries = [""];
  let depth = 0;
  for (const letter of `${cell as string}`.normalize("NFKC")) {
    depth += Number(letter === "(") - Number(letter === ")");
    if (depth === 0 && /[,;、]/.test(letter)) entries.push("");
    else entries.push(`${entries.pop()}${letter}`);
  }
  return entries.map((entry) => entry.trim()).filter(Boolean);
}

/** Where something else parts the entries, a comma between digits is in a number: `800, 1,200`. */
export function numbersIn(cell: string): unknown[] {
  const text = cell.normalize("NFKC").trim();
  const entries = text.split(/,\s|;/.test(text) ? /,(?!\d)|;/ : ",");
  return entries.filter((entry) => entry.trim()).map(numberIn);
}

export function keysFrom(cell: unknown, set: KeySet, context: Context): string[] {
  const spellings = spellingsIn(set, context);
  const keys = listIn(cell).map((name) => {
    const key = meaningOf(name, spellings);
    need(key, "unknownName", name);
    return key;
  });
  return [...new Set(keys)];
}

export function keysText(keys: readonly string[], set: KeySet, context: Context): string {
  return keys.map((key) => spellingOf(key, spellingsIn(set, context))).join(", ");
}

export function keyOptions(game: Ruleset, keys: readonly string[], kinds: readonly string[]): Option[] {
  return keys.map((value) => ({ value, label: entryName(game, value, kinds) }));
}

export function modifierIn(cell: unknown, { game }: Context): unknown {
  const spellings = EDGES.flatMap((edge): Spelling[] => [
    [term(game, `modifier.${edge}`), edge],
    [edge, edge],
  ]);
  return meaningOf(`${cell as string}`, spellings) ?? numberIn(cell);
}

export function modifierCell(value: ModifierValue, { game }: Context): string {
  return typeof value === "number" ? `${value}` : term(game, `modifier.${value}`);
}

/** A list may go on naming a skill that was removed. */
function spellingsIn(set: KeySet, { game, ruleset }: Context): Spelling[] {
  return keySpellings(game, [...new Set([...keysIn(ruleset, set), ...keysIn(game, set)])]);
}
