import { spellOf } from "../../support/example-abilities.ts";

import { someItems, sturdy, times } from "./inputs.ts";

/** A world to act in: a hero, a friend, a chest, and a scene of unlinked NPC tokens. */
export async function setTable({ items, crowd }) {
  // The preview draws its whole token list for every write, which would hide all else. Foundry has no such list.
  await foundry.applications.instances.get("scene").close();
  const spell = {
    name: "Flare",
    type: "spell",
    system: spellOf(1, { outcomes: [{ kind: "damage", amount: "1d6", magic: true }] }),
  };
  const caster = sturdy("character", items - 1);
  const [hero, friend, npc, chest] = await Actor.createDocuments([
    { ...caster, items: [...caster.items, spell], effects: [{ name: "Blessed" }] },
    sturdy("character", items),
    sturdy("npc", 4),
    { name: "Chest", type: "loot", items: someItems(items) },
  ]);
  await game.user.update({ character: hero.id });
  const scene = await Scene.create({ name: "Field", active: true });
  const placed = await Promise.all(times(crowd, (index) => npc.getTokenDocument({ x: 100 * index, y: 0 })));
  const tokens = await scene.createEmbeddedDocuments(
    "Token",
    placed.map((token) => token.toObject()),
  );
  return {
    items,
    crowd,
    hero,
    friend,
    npc,
    chest,
    get foes() {
      return tokens.map((token) => token.actor);
    },
  };
}
