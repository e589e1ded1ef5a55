import { beforeEach, describe, expect, it, vi } from "vitest";
import { gain } from "../support/compendia.ts";
import { startParty } from "../support/fight.ts";

let tokens, brenna, tamsin, goblin, twin, scene;
beforeEach(async () => {
  ({ tokens, brenna, tamsin, goblin, twin } = await startParty());
  scene = tokens[0].parent;
});

const between = async (...actors) => (await import("../../src/play/base/measure.ts")).distanceBetween(...actors);
const penalties = ({ system }) =>
  system.rows.map(({ by }) => system.sides[by].test.modifiers.find(({ label }) => label === "Long range")?.value ?? 0);

describe("the distance from Brenna, in the first space", () => {
  it.each([
    ["a goblin two spaces off", {}, { x: 200 }, 2, false],
    ["one on the diagonal", {}, { x: 100, y: 100 }, 1, true],
    ["the near edge of a giant", {}, { x: -300, y: -100, width: 3, height: 3 }, 1, true],
    ["one overhead", {}, { x: 100, elevation: 8 }, 8, false],
    ["the next square of five feet", { distance: 5, units: "ft" }, { x: 100 }, 1.524, true],
    ["one with no grid", { type: 0 }, { x: 300, y: 400 }, 5, false],
    ["a giant with no grid", { type: 0 }, { x: 100, y: -100, width: 3, height: 3 }, 1, true],
    ["a giant's corner with no grid", { type: 0 }, { x: 100, y: 100, width: 3, height: 3 }, Math.SQRT2, true],
    ["a giant overhead with no grid", { type: 0 }, { x: -100, y: -100, width: 3, height: 3, elevation: 4 }, 4, false],
    ["the side of a long token with no grid", { type: 0 }, { x: 200, y: -100, height: 3 }, 2, false],
  ])("to %s", async (_, grid, place, metres, isAdjacent) => {
    await scene.update({ grid });
    await tokens[2].update(place);
    expect(await between(brenna, goblin)).toEqual({ metres: expect.closeTo(metres), isAdjacent });
  });

  it.each([0, 1])("is to where a token is going while it is animated, on grid type %i", async (type) => {
    await scene.update({ grid: { type } });
    await tokens[2].update({ x: 300, y: 0 });
    // Foundry's animation writes each frame's place onto the document (issues 11398 and 14111).
    Object.assign(tokens[2], { x: 900, y: 700, elevation: 12, width: 2 });
    expect((await between(brenna, goblin)).metres).toBe(3);
  });

  it("is not known in other units, or with no token on the target's scene", async () => {
    await tokens[1].delete();
    expect(await between(tamsin, goblin)).toBeNull();
    await scene.update({ "grid.units": "hexes" });
    expect(await between(brenna, goblin)).toBeNull();
  });
});

describe("long range", () => {
  it("begins past the normal range, unless a macro says otherwise or nothing can be measured", async () => {
    const shoot = async (options) =>
      penalties(await game.realmspire.strike(tamsin, { targets: goblin, ...options }))[0];
    await tokens[2].update({ x: 2500 });
    expect([await shoot(), await shoot({ longRange: true })]).toEqual([0, -5]);
    await tokens[2].update({ x: 2600 });
    expect([await shoot(), await shoot({ longRange: false })]).toEqual([-5, 0]);
    await scene.update({ "grid.units": "hexes" });
    expect(await shoot()).toBe(0);
  });

  it("is measured for each of a crowd, with Shift too, which tells of one out of reach", async () => {
    const { startStrike } = await import("../../src/apps/dialogs/start-strike.ts");
    const warn = vi.spyOn(ui.notifications, "warn");
    const bows = [];
    for (const actor of [goblin, twin]) bows.push(await gain(actor, "equipment", "Shortbow"));
    await tokens[3].update({ x: 8000 });
    for (const token of tokens.slice(2)) token.object.control({ releaseOthers: false });
    tokens[0].object.setTarget();
    await startStrike(goblin, bows[0], { shiftKey: true });
    expect(penalties(game.messages.contents.at(-1))).toEqual([0, -5]);
    expect(warn.mock.calls).toEqual([["Goblin → Brenna Ashdown: 80 m, out of reach (75 m)"]]);
  });
});

it("a spell past its range is cast all the same, with a notice", async () => {
  const { startUse } = await import("../../src/apps/dialogs/start-use.ts");
  const warn = vi.spyOn(ui.notifications, "warn");
  const abilities = [{ id: "use", targets: "one", range: 4, outcomes: [{ kind: "damage", amount: "1" }] }];
  const [spell] = await tamsin.createEmbeddedDocuments("Item", [{ name: "Zap", type: "spell", system: { abilities } }]);
  tokens[2].object.setTarget();
  for (const x of [400, 500]) {
    await tokens[2].update({ x });
    await startUse(tamsin, spell, { shiftKey: false });
  }
  expect(warn.mock.calls).toEqual([["Goblin: 5 m, out of reach (4 m)"]]);
  expect(game.messages.filter(({ type }) => type === "use")).toHaveLength(2);
});
