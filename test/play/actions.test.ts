import { beforeEach, expect, it } from "vitest";
import { USER_IDS } from "../double/server.ts";
import { createCharacter } from "../support/actors.ts";
import { generation, startWorld } from "../support/world.ts";

let world;
beforeEach(async () => ({ world } = await startWorld()));

const value = (actor, pool) => actor.system.pools[pool].value;

it("surges only for an Action Point that is spent, once for each", async () => {
  const actor = await createCharacter({ pools: { actions: { value: 2 } } });
  const results = await Promise.allSettled([1, 2].map(() => game.realmspire.use(actor, "actionSurge")));
  expect(results[1].reason.message).toBe("Ada has no spent Action Points to regain.");
  expect([value(actor, "actions"), value(actor, "stamina")]).toEqual([3, 4]);
});

it("marches into Fatigue, but not past its last level", async () => {
  const actor = await createCharacter({ pools: { stamina: { value: 0 } } });
  await game.realmspire.use(actor, "march", { points: 3 });
  await expect(game.realmspire.use(actor, "march", { points: 3 })).rejects.toThrow("enough Stamina");
  await expect(game.realmspire.use(actor, "march", { points: 4 })).rejects.toThrow("from 1 to 3");
  expect(value(actor, "stamina")).toBe(-3);
});

it("loses none of several changes made at once", async () => {
  const actor = await createCharacter();
  await Promise.all([3, 4, 5].map((amount) => game.realmspire.damage(actor, amount)));
  expect(value(actor, "health")).toBe(13);
});

it("takes worn armor off damage, and records what was really lost", async () => {
  const items = [{ name: "Mail", type: "armor", system: { rating: 5, damaged: 1, carry: "equipped" } }];
  const actor = await createCharacter({ items });
  await game.realmspire.damage(actor, 19);
  expect([value(actor, "health"), actor.statuses.has("wounded")]).toEqual([10, false]);
  const card = await game.realmspire.damage(actor, 16, { ignoreArmor: true });
  expect(card.system.changes).toMatchObject([{ pools: { health: -10 }, added: ["wounded", "unconscious"] }]);
  await game.realmspire.rest(actor, "long");
  expect([value(actor, "health"), actor.statuses.has("unconscious"), actor.statuses.has("wounded")]).toEqual([
    5,
    false,
    true,
  ]);
});

it.each([[-1], [1.5], [Number.NaN], ["7"], [1e9]])("refuses %j damage", async (amount) => {
  const actor = await createCharacter();
  await expect(game.realmspire.damage(actor, amount)).rejects.toThrow("whole number from 0");
  expect(value(actor, "health")).toBe(25);
});

const MODES = [
  ["public", "publicroll", [], false],
  ["gm", "gmroll", [USER_IDS.gm, USER_IDS.gm2], false],
  ["blind", "blindroll", [USER_IDS.gm, USER_IDS.gm2], true],
  ["self", "selfroll", [USER_IDS.player1], false],
];

it.each(MODES)("posts every card in the mode %s (fault 9)", async (messageMode, rollMode, whisper, blind) => {
  const { id } = await createCharacter({ owner: "player1", pools: { actions: { value: 0 } } });
  await startWorld({ world, user: "player1" });
  await game.settings.set("core", ...(generation === 13 ? ["rollMode", rollMode] : ["messageMode", messageMode]));
  const actor = game.actors.get(id);
  const { test, use, rest, beginGameSession, damage } = game.realmspire;
  const cards = await Promise.all([
    test(actor, { skill: "dodge" }),
    ...["actionSurge", "march"].map((key) => use(actor, key)),
    ...["short", "long"].map((kind) => rest(actor, kind)),
    beginGameSession(actor),
    damage(actor, 1),
  ]);

  // Only a card with dice has anything to keep from its player.
  expect(cards[0].blind).toBe(blind);
  for (const card of cards) expect([[...card.whisper], card.blind]).toEqual([whisper, blind && card.rolls.length > 0]);
  // A GM has to see what they are to allow or refuse.
  const asked = await use(actor, "wellActually");
  const readers = messageMode === "self" ? [USER_IDS.gm, USER_IDS.gm2] : whisper;
  expect([[...asked.whisper], asked.blind]).toEqual([readers, false]);
});
