// The call follows theripper93/autoanimations at a32b09f: src/system-support/external.js.
import { beforeEach, expect, test, vi } from "vitest";
import { loadDice } from "../double/loaded-dice.ts";
import { startParty } from "../support/fight.ts";
import { startWorld } from "../support/world.ts";
import { spellOf } from "../support/example-abilities.ts";

let world, tokens, brenna, tamsin, goblin, twin, played;

async function join(user = "gm", active = true) {
  const loadSystem = () => {
    game.modules.set("autoanimations", { id: "autoanimations", active });
    return import("../../src/main.ts");
  };
  await startWorld({ world, user, loadSystem });
  tokens = game.scenes.active.tokens.contents;
  [brenna, tamsin, goblin, twin] = tokens.map(({ actor }) => actor);
}

beforeEach(async () => {
  ({ world } = await startParty());
  played = [];
  const place = ({ document }) => tokens.indexOf(document);
  vi.stubGlobal("AutomatedAnimations", {
    async playAnimation(source, item, { targets, hitTargets }) {
      played.push({
        from: place(source),
        item: item.uuid ?? item.name,
        at: targets.map(place),
        hit: hitTargets.map(place),
      });
    },
  });
  await join();
});

async function spell(ability = {}) {
  const system = spellOf(1, { outcomes: [{ kind: "damage", amount: "3" }], ...ability });
  return (await brenna.createEmbeddedDocuments("Item", [{ name: "Spark", type: "spell", system }]))[0];
}

test("a Strike plays once, with its weapon, at the card's target and not at the user's", async () => {
  tokens[2].object.setTarget();
  const weapon = brenna.items.getName("Longsword");
  loadDice(12, 4);
  await game.realmspire.strike(brenna, { weapon, targets: twin });
  expect(played).toEqual([{ from: 0, item: weapon.uuid, at: [3], hit: [3] }]);
});

test("each of a crowd plays from its own token, and a miss hits nobody", async () => {
  loadDice(19, 3);
  await game.realmspire.strike([goblin, twin], { weapon: null, targets: [brenna, tamsin] });
  expect(played).toEqual([
    { from: 2, item: "Unarmed", at: [0], hit: [] },
    { from: 3, item: "Unarmed", at: [1], hit: [1] },
  ]);
});

test("a spell plays at all its targets but the hidden", async () => {
  const spark = await spell();
  await tokens[3].update({ hidden: true });
  await game.realmspire.useItem(spark, { targets: [tamsin, goblin, twin] });
  expect(played).toEqual([{ from: 0, item: spark.uuid, at: [1, 2], hit: [1, 2] }]);
});

test.each(["gm", "blind", "self"])("nothing plays for a card that is %s", async (visibility) => {
  await game.realmspire.strike(brenna, { targets: goblin, visibility });
  await game.realmspire.useItem(await spell({ test: { skill: "athletics" } }), { targets: goblin, visibility });
  expect([game.messages.size, played]).toEqual([2, []]);
});

test("nothing plays from a hidden token or at one", async () => {
  await tokens[2].update({ hidden: true });
  await game.realmspire.strike(goblin, { targets: brenna });
  await game.realmspire.strike(brenna, { targets: goblin });
  expect([game.messages.size, played]).toEqual([2, []]);
});

test("nothing plays while the module is off", async () => {
  await join("gm", false);
  await game.realmspire.strike(brenna, { targets: goblin });
  expect([game.messages.size, played]).toEqual([1, []]);
});
