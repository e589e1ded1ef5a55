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

async function useOfGoblin(ability, aim) {
  const abilities = [{ id: "use", outcomes: [{ kind: "push", distance: "3" }], ...ability }];
  const [item] = await goblin.createEmbeddedDocuments("Item", [{ name: "Gust", type: "perk", system: { abilities } }]);
  return game.realmspire.useItem(item, { aim });
}

it.each([
  ["circle", 1, 400],
  ["line", 9, 800],
])("a %s is aimed at the centre of a small token's space", async (shape, size, x) => {
  await tokens[2].update({ x: 100, y: 500 });
  await tokens[3].update({ x, y: 500 });
  const { system } = await useOfGoblin({ area: { shape, size } }, tokens[0]);
  expect(system.sides.slice(1).map(({ actor }) => actor)).toEqual([tokens[3].actor.uuid, brenna.uuid]);
});

it.each(["cone", "circle"])("a %s pushes a small token along the row", async (shape) => {
  await tokens[2].update({ x: 200, y: 500 });
  await game.realmspire.apply(await useOfGoblin({ area: { shape, size: shape === "cone" ? 3 : 0.5 } }, tokens[0]));
  expect([tokens[0].x, tokens[0].y]).toEqual([600, 500]);
});
