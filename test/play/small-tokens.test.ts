import { beforeEach, expect, it } from "vitest";
import { flanks } from "../../src/rules/map/position.ts";
import { startParty } from "../support/fight.ts";

// Brenna has half the usual size, and stands in the upper left of the square at 3, 5.
let tokens, brenna, goblin;
beforeEach(async () => {
  ({ tokens, brenna, goblin } = await startParty());
  await tokens[0].update({ x: 300, y: 500, width: 0.5, height: 0.5 });
});

it.each([
  [400, false],
  [500, true],
  [600, false],
])("a small token is flanked from the same squares as any other (y %i)", async (y, isFlanked) => {
  const { bodyOf, terrainOf } = await import("../../src/data/scene-map.ts");
  await tokens[2].update({ x: 200, y: 500 });
  await tokens[3].update({ x: 400, y });
  const [target, , attacker, ally] = tokens.map((token) => bodyOf(token));
  expect(flanks(attacker, ally, target, terrainOf(tokens[0].parent))).toBe(isFlanked);
});

it.each(["cone", "line"])("a small user's %s reaches as many squares as any other's", async (shape) => {
  await tokens[2].update({ x: 600, y: 500 });
  const abilities = [{ id: "use", area: { shape, size: 3 }, outcomes: [{ kind: "damage", amount: "1" }] }];
  const [item] = await brenna.createEmbeddedDocuments("Item", [{ name: "Flame", type: "perk", system: { abilities } }]);
  const card = await game.realmspire.useItem(item, { aim: tokens[2] });
  expect(card.system.sides.map(({ actor }) => actor)).toEqual([brenna.uuid, goblin.uuid]);
});
