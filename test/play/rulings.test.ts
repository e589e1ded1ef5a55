import { expect, it } from "vitest";
import { become, drawn, pool } from "../support/cards.ts";
import { startParty } from "../support/fight.ts";

it("Refuse gives back Luck Points and burned Luck, after other changes too, and only once", async () => {
  const { brenna } = await startParty();
  const { use, ruleOnUse, setPool, damage } = game.realmspire;
  const luck = () => [pool(brenna, "luck"), brenna.system.attributes.luck.score];
  const [points, score] = luck();
  const paid = await use(brenna, "wellActually", { points: 2 });
  expect((await drawn(paid)).buttons).toEqual(["undo", "allow", "refuse"]);
  await ruleOnUse(paid, false);
  expect(luck()).toEqual([points, score]);

  await setPool(brenna, "luck", 0);
  const burned = await use(brenna, "wellActually", { burn: true });
  expect(luck()).toEqual([0, score - 1]);
  await damage(brenna, 6);
  await ruleOnUse(burned, false);
  expect(luck()).toEqual([0, score]);
  expect(await drawn(burned)).toEqual({ text: expect.stringContaining("The GM refuses"), buttons: [] });
  await expect(ruleOnUse(burned, false)).rejects.toMatchObject({ reason: "cardMovedOn" });
});

it("a player waits, cannot rule, and cannot take back what was allowed", async () => {
  const { world, brenna: original } = await startParty();
  const [brenna] = await become("player1", world, original);
  const asked = await game.realmspire.use(brenna, "wellActually");
  expect(await drawn(asked)).toEqual({ text: expect.stringContaining("Waiting for the GM"), buttons: ["undo"] });
  await expect(game.realmspire.ruleOnUse(asked, true)).rejects.toThrow("GM");
  await game.realmspire.ruleOnUse((await become("gm", world, asked))[0], true);
  const [card, actor] = await become("player1", world, asked, brenna);
  expect(await drawn(card)).toEqual({ text: expect.stringContaining("The GM allows it"), buttons: [] });
  await expect(game.realmspire.undo(card)).rejects.toMatchObject({ reason: "undo.gmOnly" });
  expect(pool(actor, "luck")).toBe(3);
});

it("only the uses that a game leaves to the GM ask for a ruling", async () => {
  const { brenna } = await startParty();
  const attributes = { luck: { score: 40 } };
  const hero = await Actor.create({ name: "Hero", type: "character", system: { ruleset: "uesrpg", attributes } });
  expect((await drawn(await game.realmspire.use(hero, "changeStory"))).buttons).toContain("refuse");
  expect((await drawn(await game.realmspire.use(brenna, "march"))).buttons).toEqual(["undo"]);
});
