import { expect, test } from "vitest";
import { startParty } from "../support/fight.ts";
import { startWorld } from "../support/world.ts";

const [WITHIN, DOUBLE, BEYOND, PLAIN] = [0x3fb8a0, 0xf2c14e, 0xd9423a, 0x808080];

function colorOf(cost, teleport = false) {
  const ruler = new CONFIG.Token.rulerClass(canvas.tokens.placeables[2]);
  const waypoint = { actionConfig: { teleport }, measurement: { cost } };
  const { color } = ruler._getSegmentStyle(waypoint);
  expect(ruler._getGridHighlightStyle(waypoint, {})).toEqual({ color, alpha: 0.5 });
  return color;
}

const colorsOf = (...costs) => costs.map((cost) => colorOf(cost));

test("a move is coloured by the goblin's speed of 11 m, as it is now", async () => {
  const { goblin } = await startParty();
  expect(colorsOf(11.000001, 12, 22, 23, Infinity)).toEqual([WITHIN, DOUBLE, DOUBLE, BEYOND, BEYOND]);
  expect(colorOf(50, true)).toBe(PLAIN);
  await goblin.toggleStatusEffect("slowed", { active: true });
  expect(colorsOf(6, 7)).toEqual([WITHIN, DOUBLE]);
  await goblin.toggleStatusEffect("unconscious", { active: true });
  expect(colorsOf(0, 1)).toEqual([WITHIN, BEYOND]);
});

test("a scene in feet is converted, and other units are left plain", async () => {
  await startParty();
  await canvas.scene.update({ "grid.units": "ft" });
  expect(colorsOf(35, 40)).toEqual([WITHIN, DOUBLE]);
  await canvas.scene.update({ "grid.units": "leagues" });
  expect(colorOf(1)).toBe(PLAIN);
});

test("a player learns nothing of an NPC's speed", async () => {
  const { world } = await startParty();
  await startWorld({ world, user: "player1" });
  expect(colorOf(12)).toBe(PLAIN);
});
