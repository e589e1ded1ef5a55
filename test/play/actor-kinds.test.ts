import { beforeEach, expect, it, vi } from "vitest";
import { conditions, drawn, pool, withDice } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";
import { salveOf } from "../support/example-abilities.ts";

let settle, brenna, tamsin, api;
beforeEach(async () => {
  ({ settle, brenna, tamsin } = await startParty());
  api = game.realmspire;
});

const data = () => ({
  name: "Hero",
  type: "character",
  system: { creating: false, overrides: { health: 100 }, pools: { health: { value: 80 }, actions: { value: 1 } } },
  items: [
    { name: "Club", type: "weapon", system: { damage: "2" } },
    { name: "Salve", type: "gear", system: salveOf("3") },
  ],
});

/** The subject, and those that a mix-up would change in its place: its original and a second token of that. */
async function stage(kind) {
  const original = await Actor.create(data());
  const namesake = await Actor.create(data());
  const place = async (actorLink) => {
    const token = await original.getTokenDocument({ actorLink });
    return (await game.scenes.contents[0].createEmbeddedDocuments("Token", [token.toObject()]))[0];
  };
  if (kind === "an actor with no token") return { subject: original, others: [namesake] };
  const token = await place(kind === "a linked actor");
  const others = token.actorLink ? [namesake] : [namesake, original, (await place(false)).actor];
  return { token, subject: token.actor, others };
}

const rolled = (faces, action) => (actor) => withDice(faces, () => action(actor));
const failed = rolled([19], (actor) => api.test(actor, { skill: "athletics" }));
const hit = rolled([5], (actor) => api.strike(actor, { targets: tamsin }));
const struck = rolled([5], (actor) => api.strike(brenna, { targets: actor, weapon: null }));
const blast = (actor) => api.rollDamage(null, { formula: "4", targets: [actor] });
const contested = rolled([19], (actor) => api.contest(brenna, actor, { skill: "athletics" }));
const asked = (actor) => api.request(actor, { skill: "athletics" });
const andThen = (first, next) => async (actor) => {
  const card = await first(actor);
  await next(card, actor);
  return card;
};
const paid = (key) => (actor) => pool(actor, key) - actor.system.pools[key].max;
const health = (actor) => pool(actor, "health");
const tests = (actor, card) => card.system.sides.filter((side) => side.actor === actor.uuid && side.test).length;
const wound = (actor) => actor.toggleStatusEffect("wounded", { active: true });

/** How a card with the button comes about, the button, and what to read afterwards with its right value. */
const BUTTONS = [
  ["Reroll", failed, "reroll", paid("luck"), -1],
  ["Lucky Success", rolled([5], (actor) => api.test(actor, { skill: "athletics" })), "luckySuccess", paid("luck"), -1],
  [
    "Physical Exertion",
    rolled([12], (actor) => api.test(actor, { skill: "athletics" })),
    "exertion",
    paid("stamina"),
    -1,
  ],
  ["Power Strike", hit, "powerStrike", paid("stamina"), -1],
  ["Dodge", struck, "dodge", tests, 1],
  ["a contest's answer", contested, "athletics", tests, 1],
  ["Roll Again", andThen(contested, (card) => withDice([19], () => api.answer(card, "athletics"))), "again", tests, 2],
  ["a request's Roll", asked, "roll", tests, 1],
  ["Roll for the rest", (actor) => api.request([actor, tamsin], { skill: "athletics" }), "absent", tests, 1],
  ["Accept", (actor) => api.offerBurn(actor, 1), "accept", (actor) => actor.system.attributes.luck.score, 9],
  ["Apply", blast, "apply", health, 76],
  ["an entry's Undo", andThen(blast, (card) => api.apply(card)), "undoEntry", health, 80],
  ["Undo", (actor) => api.damage(actor, 4), "undo", health, 80],
  ["Remove Wounded", async (actor) => (await wound(actor), api.rest(actor, "long")), "mend", conditions, []],
];

const ROLLS = {
  test: (actor) => api.test(actor, { skill: "athletics", exert: true }),
  contest: (actor) => api.contest(actor, tamsin, { skill: "athletics", exert: true }),
  strike: (actor) => api.strike(actor, { targets: tamsin, powerStrike: true }),
  useItem: (actor) => api.useItem(actor.items.getName("Salve")),
  rollDamage: (actor) => api.rollDamage(actor, { formula: "1", targets: [actor], applyAtOnce: true }),
  use: (actor) => api.use(actor, "march"),
  rest: (actor) => api.rest(actor, "long"),
  damage: (actor) => api.damage(actor, 1),
};

const stateOf = (actors) => JSON.stringify(actors.map((actor) => actor.toObject()));
const buttonOn = async (card, key) =>
  (await card.renderHTML()).querySelector(`[data-action="${key}"], [data-choice="${key}"]`);
const KINDS = ["a linked actor", "an unlinked token", "an actor with no token"];

it.each(KINDS)("each roll of %s changes that actor alone", async (kind) => {
  const { subject, others } = await stage(kind);
  const before = stateOf([...others, tamsin]);
  for (const [name, roll] of Object.entries(ROLLS)) {
    const own = stateOf([subject]);
    const card = await roll(subject);
    expect([name, card.system.changes[0].actor, stateOf([subject]) === own]).toEqual([name, subject.uuid, false]);
  }
  expect(stateOf([...others, tamsin])).toBe(before);
});

it("each roll of a deleted token is refused", async () => {
  const { token, subject, others } = await stage("an unlinked token");
  await token.delete();
  const before = [stateOf(others), game.messages.size];
  for (const roll of Object.values(ROLLS)) await expect(roll(subject)).rejects.toThrow(/no longer does/);
  expect([stateOf(others), game.messages.size]).toEqual(before);
});

it.each(KINDS)(
  "each card button acts for %s alone",
  async (kind) => {
    for (const [name, post, key, read, value] of BUTTONS) {
      const { subject, others } = await stage(kind);
      const card = await post(subject);
      const before = stateOf(others);
      const shown = JSON.stringify(card.system);
      (await buttonOn(card, key)).click();
      await vi.waitUntil(() => JSON.stringify(card.system) !== shown, 10_000);
      await settle();
      expect([name, read(subject, card), stateOf(others) === before]).toEqual([name, value, true]);
    }
  },
  60_000,
);

it("a card still draws after its token is deleted, with no button that would act for it", async () => {
  for (const [name, post, key] of BUTTONS.filter(([, , intent]) => intent !== "again")) {
    const { token, subject } = await stage("an unlinked token");
    const card = await post(subject);
    await token.delete();
    expect([name, (await drawn(card)).text !== "", (await buttonOn(card, key))?.outerHTML]).toEqual([
      name,
      true,
      undefined,
    ]);
  }
}, 60_000);
