import { effectData } from "./actors.ts";
import { EXAMPLES } from "./example-abilities.ts";

/** Gives an actor one of the example items, or a perk with these abilities. */
export function give(actor, example, system = {}) {
  const abilities = Array.isArray(example) && example.map((ability, index) => ({ id: `a${index}`, ...ability }));
  const { changes = [], ...data } = abilities
    ? { name: "Knack", type: "perk", system: { abilities } }
    : EXAMPLES[example];
  const effects = changes.map(([key, value]) => ({ ...effectData(data.name, key, value), transfer: true }));
  return Item.create({ ...data, effects, system: { ...structuredClone(data.system), ...system } }, { parent: actor });
}
