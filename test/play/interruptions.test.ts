import { describe, expect, it, vi } from "vitest";
import { loadDice, seedDice, unloadDice } from "../double/loaded-dice.ts";
import { USER_IDS } from "../double/server.ts";
import { failAfter, remote } from "../inventory/table.ts";
import { gain } from "../support/compendia.ts";
import { startParty } from "../support/fight.ts";
import { runs } from "../support/runs.ts";
import { createWorld, startWorld } from "../support/world.ts";
import { ACTIONS, cast } from "./actions-table.ts";

const byId = (documents) => Object.fromEntries(documents.map((document) => [document.id, document]));

/** All that an action may change, as this client has it. */
function state() {
  const tokens = game.scenes.active.tokens.contents;
  const actors = [...game.actors, ...tokens.filter(({ actorLink }) => !actorLink).map(({ actor }) => actor)];
  const ours = ({ flags }) => {
    const { journal, actions: _, ...rest } = flags.realmspire ?? {};
    return { ...rest, isUnfinished: Boolean(journal) };
  };
  return {
    time: game.time.worldTime,
    tokens: Object.keys(byId(tokens)).toSorted(),
    actors: Object.fromEntries(
      actors.map((actor) => [
        actor.uuid,
        {
          ...ours(actor),
          system: actor.toObject().system,
          statuses: [...actor.statuses].toSorted(),
          effects: actor.appliedEffects.map(({ name }) => name).toSorted(),
          items: Object.fromEntries(actor.items.map((item) => [item.id, [item.toObject().system, item.effects.size]])),
        },
      ]),
    ),
    cards: Object.fromEntries(
      game.messages.map((card) => [card.id, [card.toObject().system, card.rolls.length, ours(card)]]),
    ),
    combats: game.combats.map((combat) => [combat.round, combat.turn, ours(combat), combat.combatants.map(ours)]),
  };
}

/** An action that another client does from the start has ids of its own. */
const withoutIds = (value) => JSON.parse(JSON.stringify(value).replaceAll(/"[A-Za-z\d]{12}0{2}[a-z\d]{2}"/g, '"id"'));

async function prepared({ prepare, preparedDice = [] }, user) {
  const started = await startParty();
  seedDice(1);
  loadDice(...preparedDice);
  await prepare?.(cast());
  await started.settle();
  return user === "gm" ? started : startWorld({ world: started.world, user });
}

function perform({ run, dice = [] }) {
  unloadDice();
  seedDice(2);
  loadDice(...dice);
  return run(cast());
}

/** The world as a client that dropped out after each write would leave it. */
async function snapshotsAfterEachWrite(world, settle, action) {
  const snapshots = [];
  let isWatching = true;
  world.failNext(() => {
    if (isWatching) snapshots.push(world.snapshot());
  });
  await perform(action);
  await settle();
  isWatching = false;
  return snapshots.slice(1);
}

async function stateAfterLogins(snapshot, ...users) {
  const world = createWorld({ snapshot });
  seedDice(2);
  for (const user of users) await startWorld({ world, user });
  return withoutIds(state());
}

const isShape = ({ documentName }) => ["Region", "MeasuredTemplate"].includes(documentName);

/** Between them, these keep a journal on a card, an actor and a combat, and write items, effects, tokens and the clock. */
const SAMPLE = ["Apply all", "a hand-over", "merging stacks", "a new round", "a journey", "looting the defeated"];

describe.each(runs(SAMPLE, Object.keys(ACTIONS)))("%s", (name) => {
  const action = ACTIONS[name];

  it("is whole, with its card, if the GM drops out after any write, and absent if any write fails", async () => {
    vi.spyOn(console, "warn").mockReturnValue();
    const { world, settle } = await prepared(action, "gm");
    const [before, start] = [state(), world.snapshot()];
    const cuts = await snapshotsAfterEachWrite(world, settle, action);
    const whole = withoutIds(state());
    expect(whole).not.toEqual(withoutIds(before));
    expect(JSON.stringify(whole)).not.toContain('"isUnfinished":true');

    for (const [index, snapshot] of [...cuts.entries()].slice(action.followsMove ? 1 : 0)) {
      expect(await stateAfterLogins(snapshot, "gm2"), `after write ${index}`).toEqual(whole);
      if (runs(false, true))
        expect(await stateAfterLogins(snapshot, "player1", "player2", "gm"), `players first, ${index}`).toEqual(whole);
    }

    if (action.begunByFoundry) return;
    const again = await startWorld({ world: createWorld({ snapshot: start }) });
    // The last of several writes only clears the journal.
    for (let skip = 0; skip < Math.max(cuts.length - (action.drawsShape ? 1 : 0), 1); skip++) {
      failAfter(again.world, skip, skip % 2 ? "reject" : "undefined", (write) => !isShape(write));
      await expect(perform(action), `write ${skip} fails`).rejects.toThrow("could not be saved");
      await again.settle();
      expect(state(), `write ${skip} fails`).toEqual(before);
    }
  });
});

const ALONE = [
  "a potion",
  "a reroll",
  "a test with Exertion",
  "heavy damage while Concentrating",
  "buying a perk",
  "merging stacks",
];

it.each(ALONE.slice(0, runs(2, Infinity)))(
  "%s is whole if a player with no GM drops out after any write",
  async (name) => {
    const action = ACTIONS[name];
    // A card that the GM's client made is not the player's to write.
    const { world, settle } = await prepared(name === "a reroll" ? {} : action, action.player);
    if (name === "a reroll") await perform({ run: action.prepare, dice: action.preparedDice });
    const cuts = await snapshotsAfterEachWrite(world, settle, action);
    const whole = withoutIds(state());
    expect(cuts.length).toBeGreaterThan(1);
    for (const snapshot of cuts) {
      for (const user of [action.player, "gm"]) expect(await stateAfterLogins(snapshot, user), user).toEqual(whole);
    }
  },
);

it("a player who plays on from a hand-over that was cut off keeps what they did when the GM returns", async () => {
  const { world, settle } = await prepared({}, "gm");
  const [cut] = await snapshotsAfterEachWrite(world, settle, ACTIONS["a hand-over"]);
  const later = createWorld({ snapshot: cut });
  await startWorld({ world: later, user: "player2" });
  await game.realmspire.discard(cast().tamsin.items.getName("Torch"));
  await startWorld({ world: later });
  const { brenna, tamsin } = cast();
  expect([brenna, tamsin].map(({ items }) => items.getName("Torch")?.system.quantity)).toEqual([1, undefined]);
});

it("a player's wound that ends an ally's ward is whole, though their card may not write to the ally", async () => {
  const { world, settle } = await prepared({}, "gm");
  const { api, tamsin, foes } = cast();
  const outcomes = [{ kind: "effect", duration: "3", concentration: true }];
  const [ward] = await tamsin.createEmbeddedDocuments("Item", [
    { name: "Ward", type: "perk", system: { abilities: [{ id: "a", targets: "one", outcomes }] } },
  ]);
  await api.apply(await api.useItem(ward, { targets: foes[0] }));
  const wound = { actor: tamsin.uuid, options: { amount: 14, ignoreArmor: true }, visibility: "public" };
  expect(foes[0].appliedEffects.length).toBe(1);

  const run = () => remote(world, "player2")("damage", wound);
  const cuts = await snapshotsAfterEachWrite(world, settle, { run, dice: [19] });
  const whole = withoutIds(state());
  expect([foes[0].appliedEffects.length, cuts.length > 2]).toEqual([0, true]);
  for (const snapshot of cuts) expect(await stateAfterLogins(snapshot, "gm2")).toEqual(whole);
});

it("a journal that a player forged does nothing that they could not do themselves", async () => {
  const { world } = await prepared({}, "player1");
  const { brenna, tamsin } = cast();
  const forge = (on, write) => {
    const writes = [
      { action: "update", type: "Actor", parent: null, id: tamsin.id, data: { system: { money: 0 } }, ...write },
    ];
    return on.setFlag("realmspire", "journal", JSON.stringify({ id: "forged", on: on.uuid, by: "nobody", writes }));
  };
  await forge(brenna, {});
  await forge(game.user, {});
  const forgeries = [
    {},
    { action: "delete" },
    { type: "Time", id: "world", data: { to: 3600, isForward: true } },
    { action: "delete", type: "Item", parent: tamsin.uuid, id: tamsin.items.contents[0].id },
    { id: brenna.id, data: { ownership: { default: 3 } } },
    { id: brenna.id, data: { "ownership.default": 3 } },
    { id: brenna.id, data: { "==ownership": { default: 3 } } },
    { type: "ChatMessage", id: (await ChatMessage.create({ content: "Mine" })).id, data: { "==author": USER_IDS.gm } },
    { action: "create", id: "newActor00000000", data: { name: "Twin", type: "npc" } },
    { action: "create", type: "ChatMessage", id: "newMessage000000", data: { content: "The GM says so" } },
  ];
  for (const write of forgeries) await forge(await ChatMessage.create({ content: "Hello" }), write);
  const { length } = world.writes;
  await startWorld({ world });
  expect(world.writes.slice(length)).toEqual([]);
});

it("a forged journal gains nothing when a GM takes its card over", async () => {
  const { world } = await prepared({ prepare: ({ brenna }) => gain(brenna, "equipment", "Caltrops") }, "player1");
  const { id, uuid } = await game.realmspire.useItem(cast().brenna.items.getName("Caltrops"));
  const writes = [{ action: "update", type: "Actor", parent: null, id: cast().tamsin.id, data: { name: "Robbed" } }];
  const journal = JSON.stringify({ id: "forged", on: uuid, by: "nobody", writes });
  await game.messages.get(id).setFlag("realmspire", "journal", journal);

  await startWorld({ world });
  const { tamsin } = cast();
  const { name } = tamsin;
  const card = await game.realmspire.apply(game.messages.get(id), { targets: tamsin });
  await startWorld({ world });
  expect([card.author.id, game.actors.get(tamsin.id).name]).toEqual([USER_IDS.gm, name]);
});

it("an unlinked token's part is finished though its base actor has the action's stamp", async () => {
  const { world, settle } = await prepared({}, "gm");
  await cast().foes[0].update({ "system.pools.health.value": 9 });
  // With a linked token, the base actor is in play itself.
  const { actorId, parent } = cast().foes[0].token;
  await parent.createEmbeddedDocuments("Token", [{ name: "Chief", actorId, actorLink: true, x: 900, y: 900 }]);
  const run = ({ foes: [goblin] }) =>
    game.realmspire.groupAction([goblin.token.baseActor, goblin], "damage", { amount: 6 });
  const cuts = await snapshotsAfterEachWrite(world, settle, { run });
  const whole = cast().foes[0].system.pools.health.value;
  expect(whole).toBeLessThan(9);
  for (const snapshot of cuts) {
    await startWorld({ world: createWorld({ snapshot }) });
    expect(cast().foes[0].system.pools.health.value).toBe(whole);
  }
});
