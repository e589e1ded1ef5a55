import type { Ruleset } from "../../rules/games/ruleset.ts";
import { isRecord } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { worldRuleset } from "../../settings.ts";
import { changeRules, shippedGame } from "./edit.ts";
import { entriesOf } from "./listing.ts";
import { importBook, readText } from "./transfer.ts";

export { exportText } from "./transfer.ts";

export interface Listed {
  path: string;
  label: string;
  value: unknown;
  default: unknown;
  standing: string;
}

export function list(id: unknown): Listed[] {
  return entriesOf(gameOf(id)).map(({ path, title, value, shipped, standing, changed }) => ({
    path,
    label: title,
    value: structuredClone(value),
    default: structuredClone(shipped),
    standing: changed || !standing ? "house" : standing,
  }));
}

export function set(rules: unknown, id: unknown): Promise<void> {
  if (!isRecord(rules))
    throw new Refusal("houseRulesCall", { call: "set", example: '{ "pools/health/formula": "6 * END" }' });
  // As they will be stored: NaN, a function or a Set is not to pass the checks in one form and be saved in another.
  return changeRules(gameOf(id).id, JSON.parse(JSON.stringify(rules)) as typeof rules);
}

export function reset(paths: unknown, id: unknown): Promise<void> {
  if (!Array.isArray(paths) || !paths.every((path) => typeof path === "string"))
    throw new Refusal("houseRulesCall", { call: "reset", example: '["pools/health/formula"]' });
  return changeRules(gameOf(id).id, Object.fromEntries(paths.map((path) => [path, undefined])));
}

export function importText(text: unknown): Promise<void> {
  if (typeof text !== "string") throw new Refusal("houseRulesFile.notBook");
  return importBook(readText(text));
}

function gameOf(id: unknown = worldRuleset().id): Ruleset {
  return shippedGame(String(id));
}
