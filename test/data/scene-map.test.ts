import { beforeEach, expect, it } from "vitest";
import { startParty } from "../support/fight.ts";
import { generation } from "../support/world.ts";

let tokens, scene, map;
beforeEach(async () => {
  ({ tokens } = await startParty());
  scene = tokens[0].parent;
  map = await import("../../src/data/scene-map.ts");
});

it("reads walls, and leaves out an open door", async () => {
  await scene.createEmbeddedDocuments("Wall", [
    { c: [1, 2, 3, 4], door: 1, ds: 2, levels: ["hall"] },
    { c: [0, 0, 9, 9], door: 1, ds: 1 },
    { c: [0, 0, 9, 9], move: 0, sight: 10, dir: 1, ds: 1 },
    { c: [0, 0, 9, 9], sight: 0, dir: 2 },
  ]);
  const levels = generation >= 14 ? ["hall"] : [];
  expect(map.terrainOf(scene)).toMatchObject({
    grid: { kind: "square", size: 100 },
    walls: [
      { from: { x: 1, y: 2 }, to: { x: 3, y: 4 }, stopsMovement: true, sight: "blocked", side: "both", levels },
      { stopsMovement: false, sight: "limited", side: "left", levels: [] },
      { stopsMovement: true, sight: "clear", side: "right" },
    ],
  });
});

it.each([0, 1])("reads a large token's stored place while it is animated, on grid type %i", async (type) => {
  await scene.update({ grid: { type, distance: 5, units: "ft" } });
  await tokens[2].update({ x: 300, y: 100, width: 2, elevation: 10 });
  Object.assign(tokens[2], { x: 900, y: 700, elevation: 0 });
  const body = map.bodyOf(tokens[2]);
  expect(body).toMatchObject({ centre: { x: 400, y: 150, z: 200 }, width: 200, height: 100 });
  expect(body.spaces.flatMap(({ x, y }) => [x, y])).toEqual([350, 150, 450, 150]);
  expect(map.pixelsPerMetre(scene)).toBeCloseTo(100 / 1.5);
});

it("cannot measure in units that are no length", async () => {
  await scene.update({ "grid.units": "hexes" });
  expect(map.pixelsPerMetre(scene)).toBeNull();
});
