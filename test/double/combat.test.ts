import { beforeEach, expect, test } from "vitest";
import { loadDice } from "./loaded-dice.ts";
import { createHero, placeTokens, startSample } from "./sample-system.ts";

let world, settle, events;

function init() {
  const note = (text, { skipped }) => void events.push(skipped ? `(${text})` : text);
  CONFIG.Combat.documentClass = class extends Combat {
    _onEndTurn({ name }, context) {
      note(`end ${name}`, context);
    }
    _onEndRound(context) {
      note(`end ${context.round}`, context);
    }
    _onStartRound(context) {
      note(`start ${context.round}`, context);
    }
    _onStartTurn({ name }, context) {
      note(`start ${name}`, context);
    }
  };
}

async function eventsOf(method) {
  events = [];
  await game.combat[method]();
  await settle();
  return events.join(", ");
}

beforeEach(async () => {
  ({ world, settle } = await startSample({ init }));
  const tokens = await placeTokens(await createHero(), 3);
  const combat = await Combat.create({ active: true });
  const combatants = tokens.map(({ id, actorId, parent }, index) => {
    return { name: "CAB"[index], tokenId: id, actorId, sceneId: parent.id, hidden: index === 0 };
  });
  await combat.createEmbeddedDocuments("Combatant", combatants);
  loadDice(2, 19, 11);
  await combat.rollAll();
});

test("initiative sorts downwards, and a hidden combatant rolls in private", () => {
  expect(game.combat.turns.map(({ name, initiative }) => name + initiative)).toEqual(["A19", "B11", "C2"]);
  expect(game.messages.map(({ whisper }) => whisper.length)).toEqual([2, 0, 0]);
});

test("turn events run in order, and again after a rewind", async () => {
  expect(await eventsOf("startCombat")).toBe("start 1, start A");
  expect(await eventsOf("nextTurn")).toBe("end A, start B");
  expect(await eventsOf("previousTurn")).toBe("");
  expect(await eventsOf("nextTurn")).toBe("end A, start B");
  expect(await eventsOf("nextRound")).toBe("end B, (start C), (end C), end 1, start 2, start A");
});

test("a defeated combatant's turn is skipped, with events", async () => {
  await game.settings.set("core", "combatTrackerConfig", { skipDefeated: true });
  await game.combat.turns[1].actor.toggleStatusEffect("dead");
  await eventsOf("startCombat");
  expect(await eventsOf("nextTurn")).toBe("end A, (start B), (end B), start C");
});

test("only the active GM gets turn events", async () => {
  world.connect("gm");
  await startSample({ world, init, user: "gm2" });
  expect(await eventsOf("startCombat")).toBe("");
  expect(game.combat.combatant.name).toBe("A");
});
