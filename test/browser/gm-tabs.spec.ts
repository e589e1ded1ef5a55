import { expect, loadDice, ready, settle, test } from "./fixtures.ts";

/** Opens the page again, on a line that stalls when the page sends a certain message. With `isSent`, it only goes deaf. */
async function withStallingLine(page) {
  let held: (() => void)[] | null = null;
  let trigger: { pattern: RegExp; isSent: boolean } | null = null;
  const pass = (deliver) => (held ? held.push(deliver) : deliver());
  await page.routeWebSocket(/socket/, (client) => {
    const server = client.connectToServer();
    server.onMessage((message) => pass(() => client.send(message)));
    client.onMessage((message) => {
      if (!held && trigger?.pattern.test(String(message))) held = [];
      if (trigger?.isSent) server.send(message);
      else pass(() => server.send(message));
    });
  });
  await page.reload();
  await ready(page);
  return {
    stall(pattern?: RegExp, isSent = false) {
      if (pattern) trigger = { pattern, isSent };
      else held = [];
    },
    restore() {
      const backlog = held;
      held = trigger = null;
      for (const deliver of backlog) deliver();
    },
  };
}

const STALLS: Record<string, [RegExp?, boolean?]> = {
  "before it hears of the turn": [],
  "with its first write on the way": [/journal/],
  "once its first write is stored": [/journal/, true],
  "once its card is stored": [/"documentName":"ChatMessage"/, true],
};

for (const [moment, trigger] of Object.entries(STALLS)) {
  test(`Burning burns once if a GM's serving tab stalls ${moment}`, async ({ join }) => {
    const first = await join("gm");
    const line = await withStallingLine(first);
    const [second, ann] = [await join("gm"), await join("player1")];
    await first.evaluate(async () => {
      await game.actors.getName("Tamsin Reed").toggleStatusEffect("burning", { active: true });
      const combat = await Combat.create({ active: true });
      const fighters = canvas.scene.tokens.map(({ id, actorId }, index) => {
        return { tokenId: id, actorId, sceneId: canvas.scene.id, initiative: 20 - index };
      });
      await combat.createEmbeddedDocuments("Combatant", fighters);
      await combat.startCombat();
    });
    await settle(first);
    const state = () =>
      ann.evaluate(() => [game.actors.getName("Tamsin Reed").system.pools.health.value, game.messages.size]);
    const [health, cards] = await state();
    for (const page of [first, second]) await loadDice(page, 3, 3);

    line.stall(...trigger);
    await ann.evaluate(() => void game.combat.nextTurn());
    await expect.poll(state, { timeout: 10_000 }).toEqual([health - 3, cards + 1]);
    // The stalled tab must not undo what has happened since, either.
    await second.evaluate(() => game.realmspire.heal(game.actors.getName("Tamsin Reed"), 1).then(() => null));
    line.restore();
    await settle(first);
    // This waits behind whatever the stalled tab still had to do.
    await first.evaluate(() => game.realmspire.heal(game.actors.getName("Tamsin Reed"), 1).then(() => null));
    await settle(first);
    expect(await state()).toEqual([health - 1, cards + 3]);
    expect(await ann.evaluate(() => JSON.stringify(game.users.activeGM.flags))).not.toContain("journal");
  });
}
