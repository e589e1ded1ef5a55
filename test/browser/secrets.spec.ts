import { readManifest } from "../../scripts/manifest.ts";
import { expect, lastMessage, openSheet, reload, settle, test } from "./fixtures.ts";

/** Of both NPCs: the true name and portrait, and a score of 731 with all that follows from it. */
const OF_ANY_NPC = /Doppelganger|cowled\.svg#true|\b(73\d|36\d)\b|rank III/;
/** Of the hidden one: its token's name and picture, its skill, and its weapon and spell with their picture. */
const OF_THE_HIDDEN = /Lurker|#lurker|Stealth|Moonfang|Gloombolt/;

/** Runs in the GM's page. Two tokens of a Doppelganger: the Innkeeper is in sight, and the Lurker is hidden. */
async function furnish({ actorLink }) {
  const picture = (mark) => `systems/realmspire/icons/cowled.svg#${mark}.svg`;
  const score = { score: 731 };
  for (const [name, weapon, spell] of [
    ["Innkeeper", "Ladle", "Spark"],
    ["Lurker", "Moonfang", "Gloombolt"],
  ]) {
    const img = picture(name.toLowerCase());
    const use = {
      id: "use",
      targets: "several",
      action: "spell",
      test: { skill: "athletics" },
      resist: { skill: "dodge", modifier: "-1" },
      outcomes: [{ kind: "damage", amount: "1d2", magic: true }],
    };
    const actor = await Actor.create({
      name: "Doppelganger",
      type: "npc",
      img: picture("true"),
      system: {
        attributes: { agility: score, endurance: score, perception: score, luck: { score: 9 } },
        skills: { stealth: { rank: 3 }, athletics: { rank: 3 }, dodge: { rank: 3 } },
      },
      items: [
        { name: weapon, type: "weapon", img, system: { damage: "1d2", carry: "equipped" } },
        { name: spell, type: "spell", img, system: { memorised: true, abilities: [use] } },
        { name: "Bread", type: "gear", system: { quantity: 9 } },
      ],
    });
    const token = { name, actorId: actor.id, actorLink, texture: { src: img }, hidden: name === "Lurker" };
    await canvas.scene.createEmbeddedDocuments("Token", [token]);
  }
}

/** Runs in the GM's page. Every die is a 2, so that no result spells a secret number. */
async function playEverything({ name, mode }) {
  const api = game.realmspire;
  const token = canvas.scene.tokens.getName(name);
  const [npc, brenna] = [token.actor, game.actors.getName("Brenna Ashdown")];
  const [weapon, spell, bread] = npc.items.contents;
  const skill = name === "Lurker" ? "stealth" : "athletics";
  const setting = game.release.generation < 14 ? "rollMode" : "messageMode";
  await game.settings.set("core", setting, game.release.generation < 14 ? `${mode}roll` : mode);
  preview.loadDice(...Array(60).fill(2));

  await api.test(npc, { skill });
  await api.answer(await api.contest(npc, brenna, { skill }), "observation");
  await api.answer(await api.contest(brenna, npc, { skill: "athletics" }), skill);
  const ambush = await api.strike(npc, { weapon, targets: brenna });
  await api.undo(await api.apply(await api.answer(ambush, "none")));
  await api.strike(npc, { weapon, targets: brenna });
  await api.strike(brenna, { targets: npc });
  await api.answer(await api.useItem(spell, { targets: brenna }), "dodge");
  await api.apply(await api.rollDamage(null, { formula: "1" }), { targets: npc });
  await api.groupTest([brenna, npc], { skill: "athletics" });
  await api.rollForAbsent(await api.request([brenna, npc], { skill: "athletics" }));
  await api.answer(await api.offerBurn([brenna, npc], 1), "accept", { side: 1 });
  await api.groupAction([brenna, npc], "damage", { amount: 1 });
  await api.damage(npc, 1);
  await api.give(bread, brenna, 1);
}

/** Runs in a player's page, and keeps all that is ever put on it, however briefly. */
function watchPage() {
  window.seen = new Set();
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes)
      for (const node of addedNodes) window.seen.add(node.outerHTML ?? node.textContent);
  }).observe(document.body, { childList: true, subtree: true });
}

/** With what the messages store for a sender line, and for a client that cannot draw the card. */
async function wholePage(page) {
  await settle(page);
  return page.evaluate(() => {
    const stored = game.messages
      .filter(({ visible }) => visible)
      .map(({ speaker, content }) => speaker.alias + content);
    return [...(window.seen ?? []), document.body.outerHTML, ...stored, JSON.stringify(preview.notices)].join("\n");
  });
}

const leaks = (text, secret) => [...new Set(text.match(new RegExp(`.{0,50}(${secret.source}).{0,20}`, "g")))];

for (const actorLink of [false, true]) {
  test(`no card in any visibility tells a player the secrets of ${actorLink ? "linked" : "unlinked"} tokens`, async ({
    join,
  }) => {
    const [gm, ann] = [await join("gm"), await join("player1")];
    await gm.evaluate(furnish, { actorLink });
    await ann.evaluate(watchPage);
    for (const name of ["Innkeeper", "Lurker"])
      for (const mode of ["public", "gm", "blind", "self"]) await gm.evaluate(playEverything, { name, mode });

    // The player also tries what they may not do, and is told why.
    const refusals = await ann.evaluate(async () => {
      const { actor } = canvas.scene.tokens.getName("Lurker");
      const card = game.messages.find(({ type, system }) => type === "strike" && system.sides[0].actor === actor.uuid);
      const tries = [
        game.realmspire.spend(card, "reroll", { side: 0 }),
        game.realmspire.giveMoney(actor, game.user.character, 1),
      ];
      return (await Promise.allSettled(tries)).map(({ reason }) => reason.message);
    });
    expect(refusals).toEqual([expect.stringContaining("Someone"), expect.stringContaining("Someone")]);
    await gm.evaluate(() => game.realmspire.pileLoot([canvas.scene.tokens.getName("Lurker")]).then(() => null));
    await gm.evaluate(() =>
      canvas.scene.tokens
        .getName("Innkeeper")
        .delete()
        .then(() => null),
    );
    await expect(ann.locator("#realmspire-results")).toContainText("Someone");

    const types = await gm.evaluate(() => [...new Set(game.messages.map(({ type }) => type)), "welcome"]);
    expect(new Set(types)).toEqual(new Set(Object.keys(readManifest().documentTypes.ChatMessage)));
    const live = await wholePage(ann);
    await reload(ann);
    for (const page of [live, await wholePage(ann)]) {
      expect(leaks(page, OF_ANY_NPC)).toEqual([]);
      expect(leaks(page, OF_THE_HIDDEN)).toEqual([]);
      for (const known of ["Innkeeper", "#innkeeper", "Ladle", "Spark", "Someone"]) expect(page).toContain(known);
    }
    // The search can find them: they are on the GM's page.
    const full = await gm.locator("#chat").innerHTML();
    for (const secret of ["Lurker", "#lurker", "Stealth", "Moonfang", "Gloombolt", "731", "rank III"])
      expect(full).toContain(secret);
  });
}

test("Reveal names a hidden token, and its numbers open to observers or by the setting", async ({ join }) => {
  const [gm, ann, bob] = [await join("gm"), await join("player1"), await join("player2")];
  await gm.evaluate(furnish, { actorLink: true });
  await gm.evaluate(async () => {
    preview.loadDice(2);
    await game.realmspire.test(canvas.scene.tokens.getName("Lurker").actor, { skill: "stealth" });
  });
  const sender = (page) => lastMessage(page).locator(".message-sender");
  await expect(sender(gm)).toHaveText("Lurker");
  await expect(sender(ann)).toHaveText("Someone");
  await expect(lastMessage(ann).locator(".rs-card")).toHaveText("Something stirs 2 Success 2 Successes");

  await lastMessage(gm).getByRole("button", { name: "Reveal" }).click();
  await expect(sender(ann)).toHaveText("Lurker");
  await expect(lastMessage(ann).locator(".rs-card")).toHaveText("Stealth 2 Success 2 Successes");

  await gm.evaluate(async () => {
    const ownership = { [game.users.getName("player1").id]: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER };
    await canvas.scene.tokens.getName("Lurker").actor.update({ ownership });
  });
  await expect(lastMessage(ann)).toContainText("vs TN 737");
  await expect(lastMessage(bob)).not.toContainText("737");
  await gm.evaluate(() => game.settings.set("realmspire", "openNpcs", true));
  await expect(lastMessage(bob)).toContainText("vs TN 737");
});

test("a linked actor is shown as the token that the player targeted", async ({ join }) => {
  const [gm, ann] = [await join("gm"), await join("player1")];
  await gm.evaluate(furnish, { actorLink: true });
  await gm.evaluate(async () => {
    const data = canvas.scene.tokens.getName("Innkeeper").toObject();
    await canvas.scene.createEmbeddedDocuments("Token", [{ ...data, name: "Guard" }]);
  });
  await settle(gm);
  await ann.evaluate(async () => {
    const { object, actor } = canvas.scene.tokens.getName("Guard");
    object.setTarget(true);
    await game.realmspire.contest(game.user.character, actor, { skill: "athletics" });
  });
  await expect(lastMessage(ann).locator(".rs-who b")).toHaveText(["Brenna Ashdown", "Guard"]);
});

test("the Actors tab's sheet asks which token acts, and a hidden member of a group can be revealed", async ({
  join,
}) => {
  const [gm, ann] = [await join("gm"), await join("player1")];
  await gm.evaluate(() => canvas.scene.tokens.contents[3].update({ hidden: true }).then(() => null));
  const sheet = await openSheet(gm, "Goblin");
  await sheet
    .getByRole("button", { name: "Spear" })
    .first()
    .click({ modifiers: ["Shift"] });
  await gm.getByLabel("Token", { exact: true }).selectOption({ label: "Goblin #2" });
  await gm.getByRole("button", { name: "Next", exact: true }).click();
  await expect(lastMessage(ann).locator(".message-sender")).toHaveText("Someone");

  await gm.evaluate(async () => {
    const actors = canvas.scene.tokens.map(({ actor }) => actor);
    await game.realmspire.groupAction([actors[0], actors[3]], "damage", { amount: 9 });
  });
  await expect(lastMessage(ann).locator(".rs-member > b")).toHaveText(["Brenna Ashdown"]);
  await lastMessage(gm).getByRole("button", { name: "Reveal" }).click();
  await expect(lastMessage(ann).locator(".rs-member > b")).toHaveText(["Brenna Ashdown", "Goblin"]);
});
