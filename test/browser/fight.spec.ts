import {
  expect,
  failNextWrite,
  lastMessage,
  loadDice,
  openSheet,
  openTokenSheet,
  readNotices,
  readWrites,
  reload,
  selectToken,
  settle,
  targetToken,
  test,
} from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";
const TAMSIN = "Tamsin Reed";
const SHIFT = { modifiers: ["Shift"] };

const button = (within, name) => within.getByRole("button", { name: new RegExp(`^${name}`) });
const side = (page, name, index = 0) => lastMessage(page).getByRole("group", { name, exact: true }).nth(index);

/** A pool of each token on the scene: Brenna, Tamsin and the two goblins. */
async function pools(page, key) {
  await settle(page);
  return page.evaluate((pool) => canvas.scene.tokens.map(({ actor }) => actor.system.pools[pool].value), key);
}

/** Opens a sheet clear of the token list and the chat. */
async function aside(opening) {
  const sheet = await opening;
  await sheet.evaluate(
    ({ id }) => void foundry.applications.instances.get(id).setPosition({ left: 280, top: 40, width: 780 }),
  );
  return sheet;
}

/** The clicks that reach any page while something is done, and the messages that it posts. */
async function effort(pages, task) {
  const count = async () => {
    await settle(pages[0]);
    const clicks = await Promise.all(
      pages.map((page) =>
        page.evaluate(() => {
          if (!("clicks" in window)) addEventListener("click", () => window.clicks++, true);
          return (window.clicks ??= 0);
        }),
      ),
    );
    return [clicks.reduce((sum, each) => sum + each), await pages[0].evaluate(() => game.messages.size)];
  };
  const before = await count();
  await task();
  const after = await count();
  return { clicks: after[0] - before[0], messages: after[1] - before[1] };
}

test("two GMs and two players play a whole fight", async ({ join }) => {
  const pages = [await join("gm"), await join("gm2"), await join("player1"), await join("player2")];
  const [gm, gm2, ann, bob] = pages;
  const host = (await gm.evaluate(() => game.user.isActiveGM)) ? gm : gm2;
  const brenna = await aside(openSheet(ann, BRENNA));
  const tamsin = await aside(openSheet(bob, TAMSIN));

  await test.step("Tamsin sneaks up on a goblin", async () => {
    await loadDice(host, 9, 4);
    const spent = await effort(pages, async () => {
      await targetToken(bob, "Goblin");
      await button(tamsin, "Contest with Stealth").click(SHIFT);
      await button(side(gm2, "Goblin"), "Observation").click();
    });
    expect(spent).toEqual({ clicks: 3, messages: 1 });
    for (const page of pages) await expect(lastMessage(page)).toContainText("Tamsin Reed wins");
  });

  await gm.evaluate(async () => {
    const combat = await Combat.create({ active: true });
    const combatants = canvas.scene.tokens.contents.map(({ id, actorId, parent }, index) => {
      return { tokenId: id, actorId, sceneId: parent.id, initiative: 20 - index };
    });
    await combat.createEmbeddedDocuments("Combatant", combatants);
    await combat.startCombat();
  });

  await test.step("Brenna strikes the second goblin, which defends itself", async () => {
    await loadDice(host, 12, 4, 2);
    const spent = await effort(pages, async () => {
      await targetToken(ann, "Goblin", { index: 1 });
      await button(brenna, "Longsword").click(SHIFT);
      await expect(lastMessage(ann)).toContainText("9 damage");
      await expect(button(lastMessage(ann), "Apply")).toHaveCount(0);
      await expect(lastMessage(gm)).toContainText("Brenna Ashdown could still spend Luck Points");
      await button(lastMessage(gm), "Apply").click();
    });
    expect(spent).toEqual({ clicks: 3, messages: 1 });
    expect(await pools(gm, "health")).toEqual([30, 20, 15, 6]);
    expect(await pools(gm, "actions")).toEqual([2, 3, 3, 2]);
  });

  const goblin = await aside(openTokenSheet(gm2, "Goblin"));

  await test.step("a goblin strikes Brenna, who parries too weakly", async () => {
    await loadDice(host, 13, 3, 5);
    const spent = await effort(pages, async () => {
      await targetToken(gm2, BRENNA);
      await button(goblin, "Spear").click(SHIFT);
      await expect(side(bob, BRENNA)).toContainText("To answer");
      await button(side(ann, BRENNA), "Parry").click();
      await button(lastMessage(ann), "Apply").click();
    });
    expect(spent).toEqual({ clicks: 4, messages: 1 });
    expect(await pools(gm, "health")).toEqual([24, 20, 15, 6]);
    await expect(button(lastMessage(ann), "Undo all")).toHaveCount(0);
    await button(lastMessage(ann), "Undo").dblclick();
    expect(await pools(gm, "health")).toEqual([30, 20, 15, 6]);
  });

  await test.step("both GMs press Apply together", async () => {
    const before = (await readWrites(gm)).length;
    const buttons = await Promise.all([gm, gm2].map((page) => button(lastMessage(page), "Apply").elementHandle()));
    // A button that has just been drawn over still acts, as it would for a GM whose screen lags.
    await Promise.all(buttons.map((handle) => handle.evaluate((control) => control.click())));
    expect(await pools(gm, "health")).toEqual([24, 20, 15, 6]);
    expect((await readWrites(gm)).slice(before).map(({ documentName }) => documentName)).toEqual([
      "ChatMessage",
      "Actor",
      "ChatMessage",
    ]);
    const notices = [...(await readNotices(gm)), ...(await readNotices(gm2))];
    expect(notices.map(({ message }) => message)).toEqual([
      expect.stringMatching(/already been applied|nothing for you to apply/),
    ]);
  });

  await test.step("both goblins attack on one card, and a player reloads before answering", async () => {
    await loadDice(host, 8, 7);
    const spent = await effort(pages, async () => {
      await selectToken(gm2, "Goblin");
      await selectToken(gm2, "Goblin", { index: 1, add: true });
      await targetToken(gm2, TAMSIN, { add: true });
      await button(goblin, "Spear").click(SHIFT);
    });
    expect(spent).toEqual({ clicks: 4, messages: 1 });
    await reload(bob);
    await loadDice(host, 19, 4);
    await button(side(bob, TAMSIN), "Dodge").click();
    await expect(lastMessage(ann)).toContainText("6 damage");
    await loadDice(host, 1);
    await button(side(ann, BRENNA), "No defence").click();
    await button(lastMessage(gm), "Apply all").click();
    await expect(button(lastMessage(gm), "Apply")).toHaveCount(0);
    expect(await pools(gm, "health")).toEqual([22, 14, 15, 6]);
  });

  await test.step("Brenna fells her goblin, and is asked before a third attack", async () => {
    await loadDice(host, 15, 18, 1, 3);
    await button(brenna, "Longsword").click();
    await ann.getByRole("checkbox", { name: /^Power Strike/ }).check();
    await button(ann.locator(".rs-test-dialog"), "Roll").click();
    await expect(lastMessage(gm)).toContainText("11 damage");
    await button(lastMessage(gm), "Apply").click();
    await expect(lastMessage(bob)).toContainText("Unconscious gained");
    expect(await pools(gm, "health")).toEqual([22, 14, 15, 0]);
    const spent = await effort(pages, async () => {
      await button(brenna, "Unarmed").click(SHIFT);
      await expect(ann.getByText("has no Action Points left")).toBeVisible();
      await button(ann, "Cancel").click();
    });
    expect(spent.messages).toBe(0);
  });
});

test("a player's choice of privacy holds on a card that the GM's client makes", async ({ join }) => {
  const [gm, ann, bob] = [await join("gm"), await join("player1"), await join("player2")];
  const sheet = await aside(openSheet(ann, BRENNA));
  await ann.getByLabel("Message mode").selectOption({ label: "Blind to GM" });
  await loadDice(gm, 12, 4, 2);
  await targetToken(ann, "Goblin");
  await button(sheet, "Longsword").click(SHIFT);
  await expect(lastMessage(gm)).toContainText("9 damage");
  await expect(side(ann, BRENNA)).toContainText("Hidden");
  await expect(lastMessage(ann)).not.toContainText(/Hit|damage/);
  await expect(bob.locator(".rs-side")).toHaveCount(0);
  expect(await bob.evaluate(() => game.messages.contents.at(-1).rolls.map(({ total }) => total))).toEqual([4]);

  await button(lastMessage(gm), "Reveal").click();
  await expect(lastMessage(bob)).toContainText("9 damage");
});

test("a contest needs no token, takes another skill, and refuses those with no right to it", async ({ join }) => {
  const [gm, ann, bob] = [await join("gm"), await join("player1"), await join("player2")];
  const sheet = await aside(openSheet(ann, BRENNA));
  await loadDice(gm, 19, 19, 6, 6);
  await button(sheet, "Contest with Intimidation").click(SHIFT);
  await ann.getByRole("combobox", { name: "Against" }).selectOption({ label: TAMSIN });
  await ann.getByRole("combobox", { name: /^Aggressor/ }).selectOption("opponent");
  await button(ann.locator(".rs-test-dialog"), "Roll").click();
  await expect(side(ann, TAMSIN)).toContainText("To answer");

  await ann.evaluate(() => {
    const payload = { card: game.messages.contents.at(-1).id, side: 1, key: "focus" };
    const request = {
      kind: "ask",
      id: foundry.utils.randomID(),
      to: game.users.activeGM.id,
      command: "answer",
      payload,
    };
    game.socket.emit("system.realmspire", request);
  });
  await settle(gm);
  await button(side(bob, TAMSIN), "More options").click();
  await bob.getByRole("combobox", { name: "Answer with" }).selectOption("deception");
  await button(bob, "Next").click();
  await button(bob.locator(".rs-test-dialog"), "Roll").click();
  await expect(lastMessage(gm)).toContainText("Unresolved");
  await button(lastMessage(bob), "Roll Again").click();
  await button(side(ann, BRENNA), "Intimidation").click();
  await expect(lastMessage(gm)).toContainText("A tie, which Tamsin Reed loses as the aggressor");

  await gm.close();
  await settle(ann);
  await button(side(ann, BRENNA), "Lucky Success").click();
  await expect.poll(() => readNotices(ann)).toMatchObject([{ message: "This needs a GM to be online." }]);
  expect((await pools(ann, "luck"))[0]).toBe(4);
});

test("damage lands once when the GM drops out in the middle of applying it", async ({ join }) => {
  const [gm, gm2] = [await join("gm"), await join("gm2")];
  const [host, other] = (await gm.evaluate(() => game.user.isActiveGM)) ? [gm, gm2] : [gm2, gm];
  await other.evaluate(async () => (await game.realmspire.rollDamage(null, { formula: "25" })).id);
  await selectToken(other, BRENNA);
  await failNextWrite(other, { documentName: "Actor" }, "disconnectAfter");
  await button(lastMessage(other), "Apply").click();
  await expect.poll(() => readNotices(other)).toMatchObject([{ message: expect.stringContaining("do not repeat") }]);
  await host.close();
  await expect(lastMessage(other)).toContainText("Health −22 Wounded gained");
  expect((await pools(other, "health"))[0]).toBe(8);
  await button(lastMessage(other), "Undo$").click();
  expect((await pools(other, "health"))[0]).toBe(30);
});

test("one roll faces six goblins, which attack together and meet a spell", async ({ join }) => {
  const [gm, bob] = [await join("gm"), await join("player2")];
  await gm.evaluate(async (name) => {
    const goblin = canvas.scene.tokens.getName("Goblin").toObject();
    await canvas.scene.createEmbeddedDocuments("Token", [goblin, goblin, goblin, goblin]);
    const spells = [
      {
        name: "Flare",
        type: "spell",
        system: {
          abilities: [
            {
              id: "use",
              targets: "several",
              action: "spell",
              prices: [{ pool: "magic", amount: 4 }],
              outcomes: [{ kind: "damage", amount: "1d6" }],
            },
          ],
        },
      },
      {
        name: "Soothe",
        type: "spell",
        system: {
          abilities: [
            {
              id: "use",
              targets: "several",
              action: "spell",
              prices: [{ pool: "magic", amount: 2 }],
              outcomes: [{ kind: "heal", amount: "1d4" }],
            },
          ],
        },
      },
    ];
    await game.actors.getName(name).createEmbeddedDocuments("Item", spells);
  }, TAMSIN);
  for (let index = 0; index < 6; index++) {
    await targetToken(bob, "Goblin", { index, add: true });
    await selectToken(gm, "Goblin", { index, add: true });
  }
  const tamsin = await aside(openSheet(bob, TAMSIN));

  await loadDice(gm, 5, 2, 3, 4, 9, 19, 19);
  await button(tamsin, "Contest with Stealth").click(SHIFT);
  await button(lastMessage(gm), "Roll for all NPCs").click();
  await expect(lastMessage(bob).locator(".rs-ruling strong")).toHaveText([
    ...Array(3).fill("Tamsin Reed wins"),
    "Goblin #4 wins",
    ...Array(2).fill("Critical Win for Tamsin Reed"),
  ]);

  const goblin = await aside(openTokenSheet(gm, "Goblin"));
  await targetToken(gm, TAMSIN);
  await loadDice(gm, 19, 19, 19, 19, 19, 6, 8);
  expect(await effort([gm, bob], () => button(goblin, "Spear").click(SHIFT))).toEqual({ clicks: 1, messages: 1 });
  await button(lastMessage(bob), "No defence").click();
  await button(lastMessage(bob), "Apply").click();
  expect((await pools(gm, "health"))[1]).toBe(10);

  await loadDice(gm, 5, 3);
  await button(tamsin, "Flare").click();
  await button(lastMessage(gm), "Apply all").click();
  await expect(button(lastMessage(gm), "Undo$")).toHaveCount(6);
  // The goblins are still targeted, so the healer is asked whom it is for.
  await button(tamsin, "Soothe").click();
  const question = bob.locator(".application", { hasText: "Whom is this for?" });
  await question.getByRole("combobox").selectOption({ label: TAMSIN });
  await question.locator("[type=submit]").click();
  await expect(lastMessage(bob)).toContainText("3 healing");
  expect(await pools(gm, "health")).toEqual([30, 13, 10, 10, 10, 10, 10, 10]);
  expect((await pools(gm, "mana"))[1]).toBe(19);
  await tamsin.getByText("Spells & Perks").click();
  await tamsin.getByRole("switch", { name: "Flare is memorised" }).click();
  await expect(tamsin).toContainText("1 of 5 memorised");
});

test("a shot's dialog follows the distance until its user decides, and the GM refuses a Well Actually", async ({
  join,
}) => {
  const gm = await join("gm");
  const bea = await join("player2", { theme: "light" });
  const moveGoblin = async (metres) => {
    const input = gm.locator("#scene .token").nth(2).getByLabel("x", { exact: true });
    await input.fill(`${metres}`);
    await input.press("Enter");
  };
  await targetToken(bea, "Goblin");
  const sheet = await aside(openTokenSheet(bea, TAMSIN));
  await sheet.locator(".rs-weapon-section .rs-entry", { hasText: "Shortbow" }).click();
  const dialog = bea.locator(".rs-test-dialog");
  const longRange = dialog.locator("[name=longRange]");
  await expect(dialog).toContainText("Goblin: 1 m");
  await expect(longRange).not.toBeChecked();
  await moveGoblin(40);
  await expect(dialog).toContainText("Goblin: 40 m, long range");
  await expect(longRange).toBeChecked();
  await longRange.uncheck();
  await moveGoblin(100);
  await expect(dialog).toContainText("Goblin: 100 m, out of reach (75 m)");
  await expect(longRange).not.toBeChecked();
  await dialog.locator("[type=submit]").click();
  await expect(lastMessage(bea)).toContainText("Shortbow");
  await expect(lastMessage(bea)).not.toContainText("Long range");

  await bea.evaluate(
    () => void game.realmspire.use(game.user.character, "wellActually", { points: 2, note: "A rope!" }),
  );
  await expect(lastMessage(bea)).toContainText("Waiting for the GM");
  expect((await pools(gm, "luck"))[1]).toBe(3);
  await button(lastMessage(gm), "Refuse").click();
  await expect(lastMessage(bea)).toContainText("The GM refuses");
  expect((await pools(gm, "luck"))[1]).toBe(5);
});
