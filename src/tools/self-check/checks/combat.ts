import { isAutomated } from "../../../data/combatants.ts";
import { TIES_PATH } from "../../../play/combat/initiative.ts";
import { measure } from "../../../play/base/measure.ts";
import { worldRuleset } from "../../../settings.ts";
import type { Checks } from "../check.ts";

/** Never saved: a stored combat would show in the players' tracker, and set off turn events. */
function unsavedCombat(combatants: object[]): Combat.Implementation {
  const withIds = combatants.map((each) => ({ _id: foundry.utils.randomID(), ...each }));
  return new Combat.implementation({ round: 1, turn: 0, combatants: withIds });
}

export const COMBAT_CHECKS: Checks = {
  turnOrder: {
    expected: { order: ["first", "second", "third"], rolls: true },
    async observe(scratch) {
      const { id: actorId } = await scratch.creature();
      const entry = (name: string, initiative: number, tie: number, id: string): object =>
        foundry.utils.expandObject({ _id: id.repeat(16), name, actorId, initiative, [TIES_PATH]: [tie] });
      const combat = unsavedCombat([entry("third", 5, 1, "a"), entry("second", 5, 2, "b"), entry("first", 9, 0, "c")]);
      const turns = combat.setupTurns();
      const roll = await turns[0]?.getInitiativeRoll().evaluate({ allowInteractive: false });
      return { order: turns.map(({ name }) => name), rolls: (roll?.dice.length ?? 0) > 0 };
    },
  },

  distance: {
    expected: { squares: [4, 6], gridless: [4, 10] },
    observe() {
      const place = (x: number, more: object = {}): object => ({
        _id: foundry.utils.randomID(),
        name: "-",
        x,
        y: 0,
        ...more,
      });
      const tokens = [place(0, { width: 3, height: 3 }), place(400, { y: 100 }), place(0, { y: 100, elevation: 6 })];
      // Never saved, so that it is also a scene that nobody is viewing.
      const metres = (type: number, pairs: number[][]): unknown[] => {
        const data = { name: "-", grid: { type, size: 100, distance: 2, units: "m" }, tokens };
        const placed = new Scene.implementation(data as Scene.CreateData).tokens.contents;
        // An animation moves a token in the same way, and must not count.
        Object.assign(placed[0] ?? {}, { x: 2000, elevation: 20 });
        return pairs.map((pair) => {
          const [from, to] = pair.map((index) => placed[index]);
          return from && to && measure(from, to)?.metres;
        });
      };
      // No pair stands on a diagonal of a grid, which each world counts in its own way.
      return {
        squares: metres(1, [
          [0, 1],
          [0, 2],
        ]),
        gridless: metres(0, [
          [0, 1],
          [1, 2],
        ]),
      };
    },
  },

  turnBar: {
    expected: { retitled: true, targets: true },
    async observe(scratch) {
      const sheet = await scratch.sheet(await scratch.creature());
      await sheet.render({ window: { title: "2" } });
      return {
        retitled: sheet.window.title?.textContent === "2",
        targets: ["setTarget", "control"].every((name) => name in foundry.canvas.placeables.Token.prototype),
        trackerDrawn: ui.combat?.rendered,
      };
    },
  },

  movement: {
    expected: { asksBeforeClearing: true, clearsOne: true },
    observe: () => ({
      asksBeforeClearing: "_clearMovementHistoryOnStartTurn" in Combat.prototype,
      clearsOne: "clearMovementHistory" in Combatant.prototype,
    }),
  },

  defeated: {
    expected: { fallen: true, asked: true },
    async observe(scratch) {
      if (!isAutomated("defeat")) return null;
      const { id } = await scratch.creature({
        system: { ruleset: worldRuleset().id, pools: { health: { value: 0 } } },
      });
      const combat = unsavedCombat([{ initiative: 2 }, { initiative: 1, actorId: id }]);
      const [, next] = combat.setupTurns();
      const fallen = next?.isDefeated;

      // Stopping at the question keeps Foundry from announcing a turn to modules.
      const stop = new Error();
      Object.defineProperty(combat, "update", { value: () => Promise.resolve(combat) });
      Object.defineProperty(next, "isDefeated", {
        get() {
          throw stop;
        },
      });
      const thrown: unknown = await combat.nextTurn().catch((error: unknown) => error);
      return { fallen, asked: thrown === stop };
    },
  },
};
