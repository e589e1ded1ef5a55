import { withHooks } from "../../play/base/hooks.ts";
import { enqueue } from "../../play/base/queue.ts";
import { requireWritable } from "../../play/base/checks.ts";
import { stockOf } from "../../play/inventory/library.ts";
import { GAMES } from "../../rules/games/index.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { additionAt, withAdditions } from "../../rules/house-rules/additions.ts";
import { EMPTY_BOOK, isBook, rulesIn, type Book } from "../../rules/house-rules/book.ts";
import type { Rules } from "../../rules/house-rules/overlay.ts";
import { isSame, own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { storedHouseRules, SYSTEM_ID } from "../../settings.ts";
import { vet, type Equipment } from "./vet.ts";

/** Without its house rules, but with room for what they add. */
export function shippedGame(id: string): Ruleset {
  const shipped = own(GAMES, id);
  if (!shipped) throw new Refusal("unknownGame", { id: id.slice(0, 80) });
  return withAdditions(shipped, rulesIn(storedHouseRules(), id));
}

/** The rules with some of them changed; `undefined` resets one, and takes an addition's own rules with it. */
export function withChanges(rules: Rules, changes: Rules): Rules {
  const all = { ...rules, ...changes };
  const isDeleted = (path = ""): boolean => path in changes && changes[path] === undefined;
  return Object.fromEntries(
    Object.entries(all).filter(([path]) => !isDeleted(path) && !isDeleted(additionAt(path)?.path)),
  );
}

export function changeRules(id: string, changes: Rules): Promise<void> {
  return rewrite({ [id]: (rules) => withChanges(rules, changes) });
}

/** Saves all of the games' new rules, or none. The other games stay as stored, known to this release or not. */
export function rewrite(edits: Readonly<Record<string, (rules: Rules) => Rules>>): Promise<void> {
  return enqueue(() => rewriteNow(edits));
}

/** For a caller that is in the queue already. */
export async function rewriteNow(edits: Readonly<Record<string, (rules: Rules) => Rules>>): Promise<void> {
  requireWritable();
  if (!game.user.isGM) throw new Refusal("gmOnly");
  const equipment = await loadEquipment();
  const book = storedBook();
  const games = { ...book.games };
  for (const [id, edit] of Object.entries(edits)) {
    const before = rulesIn(book, id);
    const rules = vet(shippedGame(id), before, edit(before), equipment);
    if (Object.keys(rules).length > 0) games[id] = rules;
    else delete games[id];
  }
  if (isSame(games, book.games)) return;
  const next = { ...book, games };
  await withHooks("changeHouseRules", null, next, async () => {
    await game.settings.set(SYSTEM_ID, "houseRules", next);
    if (!isSame(storedHouseRules(), next)) throw new Refusal("notSaved");
  });
}

/** The click that follows an edit comes while that edit is still on its way to the server. */
export function savesDone(): Promise<void> {
  return enqueue(() => Promise.resolve());
}

/** Rules in a later release's format must not be saved over. Anything else that is no book holds no rules. */
export function storedBook(): Book {
  const stored = storedHouseRules();
  if (isBook(stored)) return stored;
  if (Object.hasOwn(Object(stored) as object, "houseRules")) throw new Refusal("houseRulesUnreadable");
  return EMPTY_BOOK;
}

let listed: Equipment | undefined;

/** Remembered, since reading the compendium is a trip to the server. */
export async function loadEquipment(): Promise<Equipment> {
  if (listed) return listed;
  const withKits = Object.values(GAMES).filter(({ creation }) => Object.keys(creation.kits).length > 0);
  const entries = (await Promise.all(withKits.map(stockOf))).flatMap((stock) => [...stock]);
  return (listed = new Map(entries.flatMap(([key, { type, name }]) => (type === "perk" ? [] : [[key, name]]))));
}
