import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readManifest } from "../../scripts/manifest.ts";
import { seedDice } from "../double/loaded-dice.ts";
import { become, drawn, withDice } from "../support/cards.ts";
import { createCombat, startParty } from "../support/fight.ts";
import { runs } from "../support/runs.ts";
import { click, open } from "../support/sheets.ts";
import { generation } from "../support/world.ts";

const picture = (mark) => `systems/realmspire/icons/${mark}.svg`;

/** An NPC whose blade poisons, who heals by its hits, and who has a curse. No score that varies changes a result. */
async function createNpc({ name, token, word, score, item = word }, look) {
  const lasting = { kind: "effect", duration: "3" };
  const curse = { id: "use", targets: "several", resist: { skill: "focus" }, outcomes: [lasting] };
  const venom = { id: "hit", when: "onHit", outcomes: [lasting, { kind: "heal", amount: "1", to: "self" }] };
  const actor = await Actor.create({
    name,
    type: "npc",
    img: picture(name),
    system: {
      attributes: Object.fromEntries(["agility", "perception"].map((key) => [key, { score }])),
      skills: { stealth: { rank: 2 } },
      pools: { health: { value: 10 } },
    },
    items: [
      { name: `${item}blade`, type: "weapon", img: picture(item), system: { damage: "1", carry: "equipped" } },
      { name: `${item}curse`, type: "perk", img: picture(item), system: { abilities: [curse] } },
      { name: `${word}venom`, type: "perk", img: picture(word), system: { abilities: [venom] } },
      { name: "Bread", type: "gear", system: { quantity: 9 } },
    ],
  });
  const data = { name: token, actorId: actor.id, texture: { src: picture(token) }, ...look };
  return (await canvas.scene.createEmbeddedDocuments("Token", [data]))[0].actor;
}

/** For each type of card, all the ways in which an NPC can come to be on one. */
const PLAYS = {
  async test({ api, npc, face }) {
    await withDice([2], () => api.test(npc, { skill: "stealth" }));
    await withDice([face], () => api.test(npc, { skill: "stealth", visibility: "gm" }));
  },
  async contest({ api, npc, brenna, face }) {
    await api.answer(await api.contest(npc, brenna, { skill: "stealth" }), "observation");
    const card = await api.contest(brenna, npc, { skill: "observation" });
    await withDice([face], () => api.answer(card, "stealth", { visibility: "gm" }));
  },
  async strike({ api, npc, brenna }) {
    const card = await withDice([2], () => api.strike(npc, { targets: brenna }));
    await api.apply(await api.answer(card, "none"));
    await withDice([2, 9], () => api.strike(brenna, { targets: npc, weapon: brenna.items.getName("Pin") }));
  },
  async use({ api, npc, brenna }) {
    await api.apply(await api.answer(await api.useItem(npc.items.contents[1], { targets: brenna }), "none"));
    await api.apply(await api.rollDamage(null, { formula: "1" }), { targets: npc });
  },
  async request({ api, npc, brenna, face }) {
    await api.groupTest([brenna, npc], { skill: "stealth" });
    const race = await api.request(brenna, { skill: "stealth", goal: 3, rivals: npc });
    await withDice([face], () => api.answer(race, "roll", { side: 1, visibility: "gm" }));
  },
  offer: ({ api, npc, brenna }) => api.offerBurn([npc, brenna], 1),
  async action({ api, npc, brenna }) {
    await api.groupAction([npc, brenna], "damage", { amount: 1 });
    await api.damage(npc, 1);
  },
  transfer: ({ api, npc, brenna }) => api.give(npc.items.getName("Bread"), brenna, 1),
  // It is the same in every world, and names nobody.
  welcome: () => ChatMessage.create({ type: "welcome" }),
};

/** Plays every type of card with an NPC in sight, whose weapon and curse are no secret, and with a hidden one. */
async function play({ order, seed, actorLink }, { word, score, face, x }) {
  const { world, brenna, settle } = await startParty();
  await brenna.createEmbeddedDocuments("Item", [
    { name: "Pin", type: "weapon", system: { damage: "1", carry: "equipped" } },
  ]);
  const npcs = [
    await createNpc({ name: `${word}face`, token: "Innkeeper", item: "Ladle", word, score }, { actorLink }),
    await createNpc({ name: `${word}soul`, token: `${word}lurker`, word, score }, { actorLink, hidden: true, x }),
  ];
  seedDice(seed);
  for (const type of order) {
    for (const npc of npcs) {
      const before = game.messages.size;
      await PLAYS[type]({ api: game.realmspire, npc, brenna, face });
      expect(game.messages.contents.slice(before).map((card) => card.type)).toContain(type);
    }
  }
  await settle();
  return { world, brenna, settle };
}

/** All that this user can read: each message, with what it stores for an exported log, and their character's sheet. */
async function page(brenna) {
  const parts = [];
  for (const message of game.messages.filter(({ visible }) => visible)) {
    const html = await message.renderHTML();
    html.querySelector("time")?.remove();
    parts.push(`${html.outerHTML} ${message.speaker.alias} ${message.content}`);
  }
  parts.push((await open(brenna, "effects")).innerHTML);
  return parts.map((html) => html.replaceAll(/(?<=["\-.])(?=[A-Za-z\d]*[A-Z\d])[A-Za-z\d]{16}(?=["\-.])/g, "id"));
}

const TYPES = Object.keys(readManifest().documentTypes.ChatMessage);

it("has plays for every type of card in the manifest", () => {
  expect(Object.keys(PLAYS).toSorted()).toEqual(TYPES.toSorted());
});

it("changing a secret changes nothing on the page of a player who may not know it", async () => {
  const table = fc.record({
    order: fc.shuffledSubarray(TYPES, { minLength: TYPES.length }),
    seed: fc.nat(),
    actorLink: fc.boolean(),
  });
  const secrets = (word, [min, max]) =>
    fc.record({
      word: fc.constant(word),
      score: fc.integer({ min: 10 * min + 30, max: 10 * max + 30 }),
      face: fc.integer({ min, max }),
      x: fc.integer({ min, max }).map((step) => step * 100),
    });
  const law = fc.asyncProperty(table, secrets("Moon", [1, 9]), secrets("Gloom", [11, 20]), async (same, ...both) => {
    const pages = [];
    for (const each of both) {
      const { world, brenna } = await play(same, each);
      expect((await page(brenna)).join()).toContain(`${each.word}lurker`);
      pages.push(await page(...(await become("player1", world, brenna))));
    }
    // The Successes of an open Critical Success are a result that all may see, and they follow from the score.
    const [first, second] = pages.map((each) =>
      each.map((html) => html.replaceAll(/(?<=Critical Success<\/strong> <small>)\d+/g, "")),
    );
    expect(first).toEqual(second);
    for (const known of ["Innkeeper", "Ladlecurse", "Someone", "An effect"]) expect(pages[0].join()).toContain(known);
  });
  await fc.assert(law, { seed: 18, numRuns: runs(1, 10), endOnFailure: true });
}, 300_000);

it("whatever a hidden token is part of can be revealed", async () => {
  const secrets = { word: "Moon", score: 40, face: 3, x: 900 };
  const { world, brenna, settle } = await play({ order: TYPES, seed: 1, actorLink: false }, secrets);
  const cards = game.messages.filter(({ system }) => JSON.stringify(system).includes("Moonlurker"));
  const alone = game.messages.filter(({ type, speaker }) => type === "action" && speaker.alias === "Moonlurker");
  expect(new Set([...cards, ...alone].map(({ type }) => type)).size).toBe(TYPES.length - 1);
  for (const card of new Set([...cards, ...alone])) {
    for (let clicks = 0; clicks < 5; clicks++) {
      const button = (await card.renderHTML()).querySelector("[data-action^=reveal]");
      if (!button) break;
      click(button);
      await settle();
    }
  }
  const [own] = await become("player1", world, brenna);
  for (const { id, type } of [...cards, ...alone]) {
    const { textContent } = await game.messages.get(id).renderHTML();
    expect(textContent, type).toContain("Moonlurker");
    expect(textContent, type).not.toMatch(/Someone|Something stirs|Moonvenom/);
  }
  expect(own.effects.map(({ name }) => name).toSorted()).toEqual(["An effect", "Ladlecurse", "Mooncurse"]);
});

describe("a player is shown", () => {
  const seen = async (world, card, user = "player1") => {
    await become(user, world);
    return drawn(card);
  };

  it("one name for what an NPC's passive ability gives, and for what its spell gives", async () => {
    const { world, brenna } = await startParty();
    const npc = await createNpc({ name: "Spider", token: "Spider", word: "Red", score: 40 }, {});
    const api = game.realmspire;
    const bite = await api.apply(
      await api.answer(await withDice([2], () => api.strike(npc, { targets: brenna })), "none"),
    );
    const curse = await api.apply(
      await api.answer(await api.useItem(npc.items.contents[1], { targets: brenna }), "none"),
    );
    expect(brenna.effects.map(({ name }) => name)).toEqual(["An effect", "Redcurse"]);
    const { text } = await seen(world, bite);
    expect(text).toMatch(/An effect for 3 rounds.*An effect gained/);
    expect(text).not.toContain("Redvenom");
    expect((await drawn(curse)).text).toMatch(/Redcurse for 3 rounds.*Redcurse gained/);
  });

  it("no winner of a race while a rival is hidden, and the true one after Reveal", async () => {
    const { world, brenna, goblin, twin } = await startParty();
    await twin.token.update({ hidden: true });
    const api = game.realmspire;
    const card = await api.request(brenna, { skill: "athletics", goal: 4, rivals: [goblin, twin] });
    for (const [side, face] of [5, 3, 4].entries()) await withDice([face], () => api.answer(card, "roll", { side }));
    expect((await drawn(card)).text).toContain("Goblin #1's side wins");
    expect((await seen(world, card)).text).not.toContain("wins");
    await become("gm", world);
    await (await import("../../src/play/cards/reveal.ts")).reveal(game.messages.get(card.id), 2);
    expect((await seen(world, card)).text).toContain("Goblin #1's side wins");
  });

  it("their own part of damage to a group with a hidden token, as if it were not there", async () => {
    const { world, brenna, goblin } = await startParty();
    await goblin.token.update({ hidden: true });
    const options = { amount: 2, ignoreArmor: true };
    const alone = await game.realmspire.groupAction([brenna], "damage", options);
    const card = await game.realmspire.groupAction([goblin, brenna], "damage", options);
    const shown = await seen(world, card);
    expect(shown.text).toMatch(/Brenna Ashdown Health .2/);
    expect(shown).toEqual(await drawn(alone));
  });

  it("their Well Actually in the blind mode, which nobody else sees", async () => {
    const { world, brenna } = await startParty();
    const [own] = await become("player1", world, brenna);
    await game.settings.set("core", ...(generation < 14 ? ["rollMode", "blindroll"] : ["messageMode", "blind"]));
    const card = await game.realmspire.use(own, "wellActually");
    expect((await drawn(card)).text).toMatch(/Luck Points .1 Waiting for the GM/);
    expect((await seen(world, card, "player2")).text).toBe("");
  });

  it("that a timed condition was applied to an NPC, and not that nothing changed", async () => {
    const { world, brenna, goblin } = await startParty();
    const ability = { id: "a", targets: "one", outcomes: [{ kind: "condition", condition: "slowed", duration: "2" }] };
    const [item] = await brenna.createEmbeddedDocuments("Item", [
      { name: "Net", type: "perk", system: { abilities: [ability] } },
    ]);
    const card = await game.realmspire.apply(await game.realmspire.useItem(item, { targets: goblin }));
    expect((await seen(world, card)).text).toMatch(/Slowed for 2 rounds Applied$/);
  });

  it("no distance to a hidden token, and takes no penalty that would tell it", async () => {
    const { world, tamsin, goblin } = await startParty();
    await goblin.token.update({ hidden: true, x: 9000 });
    const linesFor = async (actor, target) => {
      const { distanceLines } = await import("../../src/apps/dialogs/distances.ts");
      const { isFarFrom } = await import("../../src/play/actions/strike.ts");
      const lines = distanceLines([{ actor, target, reach: { normal: 10 } }]);
      return [lines.length, isFarFrom(actor, actor.items.getName("Shortbow"), {}, target)];
    };
    expect(await linesFor(tamsin, goblin)).toEqual([1, true]);
    expect(await linesFor(...(await become("player2", world, tamsin, goblin)))).toEqual([0, false]);
  });

  it("only the total of an NPC's initiative", async () => {
    const { world, tokens } = await startParty();
    await (await createCombat([tokens[1], tokens[2]], { rolling: true })).rollAll();
    const parts = async () => {
      const frames = await Promise.all(game.messages.contents.slice(-2).map((message) => message.renderHTML()));
      return frames.map((frame) => frame.querySelectorAll(".dice-formula, .dice-total").length);
    };
    expect(await parts()).toEqual([2, 2]);
    await become("player1", world);
    expect(await parts()).toEqual([2, 1]);
  });
});
