import { hashOf } from "../text/hash.ts";

/** It ends the `source` of an effect that an ability gives to its own user. */
export const ON_ITS_USER = " on its user";

const HASHED = "#";

/** What follows the name of the item in a `source`, and is never hashed. */
const ENDING = new RegExp(`(${ON_ITS_USER}|${markSuffix()}.*)$`);

/** An effect's `source` names its item. That of an unidentified item is stored as a hash, which names nothing. */
export function hashedSource(source: string): string {
  if (source.startsWith(HASHED)) return source;
  const ending = ENDING.exec(source)?.[0] ?? "";
  return HASHED + hashOf(source.slice(0, source.length - ending.length)) + ending;
}

/** Two doses of one potion have the same source, though only one of them has been identified. */
export function isSameSource(a: string, b: string): boolean {
  return a === b || (a.startsWith(HASHED) !== b.startsWith(HASHED) && hashedSource(a) === hashedSource(b));
}

/** An item with no identifier goes by its name, so its effects have another source once it is renamed. */
export function isSameButForName(a: string, b: string): boolean {
  const afterName = (source: string): string => source.replace(/^[^. ]*/, "");
  return !a.startsWith(HASHED) && !b.startsWith(HASHED) && afterName(a) === afterName(b);
}

/** Two creatures can mark one foe with the same ability, and neither replaces the other's mark. */
export function markSuffix(giver = ""): string {
  return ` as a mark ${giver}`;
}
