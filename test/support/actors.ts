import { generation } from "./world.ts";

/** A character with 10 in each score, but for those given. Anything else goes into `system`. */
export function createCharacter({ scores = {}, items = [], effects = [], owner = "", ...system } = {}) {
  const attributes = Object.fromEntries(
    Object.entries({ luck: 10, ...scores }).map(([key, score]) => [key, { score }]),
  );
  const ownership = owner ? { [game.users.getName(owner).id]: 3 } : {};
  return Actor.create({ name: "Ada", type: "character", ownership, items, effects, system: { attributes, ...system } });
}

/** Creation data for an effect with one change, in this generation's shape. */
export function effectData(name, key, value) {
  const isTest = key.startsWith("realmspire.");
  if (generation === 13) return { name, changes: [{ key, value: `${value}`, mode: isTest ? 0 : 2 }] };
  return { name, system: { changes: [{ key, value, type: isTest ? "custom" : "add" }] } };
}
