import { levelOf } from "../../../compat/levels.ts";
import { createShape, placeOfShape, shapeData, shapesOn } from "../../../compat/shapes.ts";
import { bodyOf, terrainOf } from "../../../data/scene-map.ts";
import { sendWrites, writeTo } from "../../../play/changes/writes.ts";
import { SHAPES } from "../../../rules/map/area.ts";
import { coverOf } from "../../../rules/map/position.ts";
import type { Checks } from "../check.ts";

export const MAP_CHECKS: Checks = {
  walls: {
    expected: { wall: "full", openDoor: "none", lockedDoor: "full", window: "none" },
    observe() {
      // The scene is never saved, so it is also one that nobody is viewing.
      const coverBehind = (wall: object): unknown => {
        const scene = new Scene.implementation({
          name: "-",
          grid: { type: 1, size: 100 },
          tokens: [0, 400].map((x) => ({ _id: foundry.utils.randomID(), name: "-", x, y: 100 })),
          walls: [{ _id: foundry.utils.randomID(), c: [300, 0, 300, 300], ...wall }],
        } as unknown as Scene.CreateData);
        const [attacker, target] = scene.tokens.map((token) => bodyOf(token));
        return attacker && target && coverOf(target, attacker, terrainOf(scene));
      };
      return {
        wall: coverBehind({}),
        openDoor: coverBehind({ door: 1, ds: 1 }),
        lockedDoor: coverBehind({ door: 1, ds: 2 }),
        window: coverBehind({ sight: 0 }),
      };
    },
  },

  pushes: {
    expected: { place: "300 200", cost: 0, hasEdges: true },
    async observe(scratch) {
      const token = await scratch.token(await scratch.creature());
      await sendWrites([writeTo(token, "update", { x: 300, y: 200 })]);
      const { width = 0, height = 0 } = token.parent?.dimensions ?? {};
      return {
        place: `${token._source.x} ${token._source.y}`,
        cost: token.movementHistory.reduce((sum, { cost }) => sum + cost, 0),
        hasEdges: width > 0 && height > 0,
      };
    },
  },

  shapes: {
    expected: { circle: "300 200", cone: "300 200 90", line: "300 200 90", emanation: "300 200" },
    async observe(scratch) {
      const token = await scratch.token(await scratch.creature());
      const scene = token.parent;
      if (!scene?.id) return null;
      const found: Record<string, string> = {};
      for (const shape of SHAPES) {
        const id = foundry.utils.randomID();
        const figure = { shape, size: 200, angle: 90, width: 100, pitch: 0, level: levelOf(token), scene: scene.id };
        const first = { ...figure, origin: { x: 100, y: 100, z: 0 }, direction: 0 };
        const made = await createShape(scene, first, { id, name: scratch.name, flags: {}, isSecret: true });
        await made?.update(shapeData(scene, { ...figure, origin: { x: 300, y: 200, z: 0 }, direction: 90 }));
        const stored = shapesOn(scene).find((each) => each.id === id);
        const { x, y, direction } = (stored && placeOfShape(stored)) ?? {};
        found[shape] = [x, y, ...(shape === "cone" || shape === "line" ? [direction] : [])].join(" ");
      }
      return found;
    },
  },
};
