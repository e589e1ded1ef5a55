import {
  expect,
  failNextWrite,
  lastMessage,
  loadDice,
  openSheet,
  readNotices,
  ready,
  settle,
  targetToken,
  test,
} from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";
const button = (within, name) => within.getByRole("button", { name: new RegExp(`^${name}`) });

/** Opens the page again, on a line that can be made deaf for a while. */
async function withFaultyLine(page) {
  let held: (() => void)[] | null = null;
  await page.routeWebSocket(/socket/, (client) => {
    client
      .connectToServer()
      .onMessage((message) => (held ? held.push(() => client.send(message)) : client.send(message)));
  });
  await page.reload();
  await ready(page);
  return {
    deafen: () => (held = []),
    restore() {
      const backlog = held ?? [];
      held = null;
      for (const deliver of backlog) deliver();
    },
  };
}

test("a command that a deaf GM never answered does not run when they hear again", async ({ join }) => {
  const gm = await join("gm");
  const line = await withFaultyLine(gm);
  const ann = await join("player1");
  const sheet = await openSheet(ann, BRENNA);
  const march = button(sheet, "March");
  await settle(ann);

  line.deafen();
  await march.click({ modifiers: ["Shift"] });
  await expect(march).toHaveAttribute("aria-busy", "true");
  await march.click({ modifiers: ["Shift"], force: true });
  await expect
    .poll(() => readNotices(ann), { timeout: 25_000 })
    .toMatchObject([{ message: expect.stringContaining("nothing was done") }]);
  line.restore();
  await settle(ann);
  await march.click({ modifiers: ["Shift"] });
  await expect(lastMessage(gm)).toContainText("March");
  await settle(ann);
  expect(
    await gm.evaluate((name) => [game.actors.getName(name).system.pools.stamina.value, game.messages.size], BRENNA),
  ).toEqual([5, 1]);
});

test("a GM's other tab finishes an action when the serving tab closes", async ({ join }) => {
  const [first, second, ann] = [await join("gm"), await join("gm"), await join("player1")];
  const money = () => ann.evaluate(() => game.actors.contents.slice(0, 2).map(({ system }) => system.money));
  const [hers, his] = await money();
  await failNextWrite(first, { documentName: "ChatMessage" }, "disconnectAfter");
  await ann.evaluate(() => void game.realmspire.giveMoney(...game.actors.contents.slice(0, 2), 10).catch(() => null));
  await expect(lastMessage(second)).toContainText("10");
  await first.close();
  await expect.poll(money, { timeout: 5000 }).toEqual([hers - 10, his + 10]);
  await expect(button(lastMessage(second), "Undo")).toBeVisible();
});

test("a fight and a hand-over play at a ping of 150 ms", async ({ join }) => {
  const pages = [await join("gm"), await join("player1")];
  for (const page of pages) {
    await page.goto(`${page.url()}&ping=150`);
    await ready(page);
  }
  const [gm, ann] = pages;
  await gm.evaluate(async () => {
    const combat = await Combat.create({ active: true });
    const fighters = canvas.scene.tokens.map(({ id, actorId }, index) => ({
      tokenId: id,
      actorId,
      sceneId: canvas.scene.id,
      initiative: 20 - index,
    }));
    await combat.createEmbeddedDocuments("Combatant", fighters);
    await combat.startCombat();
  });
  const sheet = await openSheet(ann, BRENNA);
  await sheet.evaluate(
    ({ id }) => void foundry.applications.instances.get(id).setPosition({ left: 280, top: 40, width: 780 }),
  );
  await targetToken(ann, "Goblin");
  for (const left of [4, 0]) {
    await loadDice(gm, 10, 19, 4);
    await button(sheet, "Longsword")
      .first()
      .click({ modifiers: ["Shift"] });
    await button(lastMessage(gm), "Apply").click();
    await expect
      .poll(() => ann.evaluate(() => canvas.scene.tokens.getName("Goblin").actor.system.pools.health.value))
      .toBe(left);
  }
  await gm.evaluate(() => game.combat.nextRound().then(() => undefined));
  await expect.poll(() => ann.evaluate(() => game.user.character.system.pools.actions.value)).toBe(3);

  await ann.evaluate(async () => {
    await game.realmspire.give(game.user.character.items.getName("Torch"), game.actors.getName("Tamsin Reed"), 2);
  });
  await expect(lastMessage(gm)).toContainText("Torch");
  const torches = () => gm.evaluate(() => game.actors.map(({ items }) => items.getName("Torch")?.system.quantity ?? 0));
  await expect.poll(torches).toEqual([1, 2, 0]);
  await button(lastMessage(gm), "Undo").click();
  await expect.poll(torches).toEqual([3, 0, 0]);
});
