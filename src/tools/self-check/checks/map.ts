import { bodyOf, terrainOf } from "../../../data/scene-map.ts";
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
        const [attacker, target] = scene.tokens.map(bodyOf);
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
};
