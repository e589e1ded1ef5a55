import { expect, lastMessage, loadDice, openTab, settle, test } from "./fixtures.ts";

const BRENNA = "Brenna Ashdown";
const button = (within, name) => within.getByRole("button", { name: new RegExp(`^${name}`) });

/** Runs a macro, which is given the API, Brenna and the goblins. */
async function play(page, dice, macro) {
  await loadDice(page, ...dice);
  const given = await page.evaluateHandle(() => {
    const [brenna, , ...goblins] = canvas.scene.tokens.contents.map(({ actor }) => actor);
    return { api: game.realmspire, brenna, goblins };
  });
  await given.evaluateHandle(macro);
  await settle(page);
}

/** The whole message counts, with Foundry's frame and sender line. */
async function expectHeight(pages, most, stage) {
  await settle(pages[0]);
  for (const [index, page] of pages.entries()) {
    await page.evaluate(() => document.fonts.ready);
    const height = await lastMessage(page).evaluate((message) => message.offsetHeight);
    test.info().annotations.push({ type: `${stage}, ${index ? "player" : "GM"}`, description: `${height} px` });
    expect.soft(height, `${stage}, page ${index}`).toBeLessThanOrEqual(most);
  }
}

test("cards are short enough to follow a fight by", async ({ join }) => {
  const pages = [await join("gm"), await join("player1")];
  const [gm, ann] = pages;
  expect(await gm.locator("#sidebar").evaluate(({ offsetWidth }) => offsetWidth)).toBe(300);

  for (const die of [6, 19]) {
    await play(gm, [die], ({ api, brenna }) => api.test(brenna, { skill: "athletics" }));
    await expect(button(lastMessage(ann), die === 6 ? "Lucky Success" : "Reroll")).toBeVisible();
    await expectHeight(pages, 150, `a test of ${die}`);
  }

  await play(gm, [12, 4, 2], ({ api, brenna, goblins }) => api.strike(brenna, { targets: goblins[0] }));
  await button(lastMessage(gm), "Apply").click();
  await expect(lastMessage(ann)).toContainText("Health −9");
  await expectHeight(pages, 240, "an applied Strike");

  await gm.evaluate(async () => {
    const goblin = canvas.scene.tokens.getName("Goblin").toObject();
    await canvas.scene.createEmbeddedDocuments("Token", [goblin, goblin, goblin, goblin]);
  });
  await play(gm, [13, 12, 11, 10, 9, 8], ({ api, brenna, goblins }) => api.strike(goblins, { targets: brenna }));
  await expect(button(lastMessage(ann), "Parry")).toHaveCount(6);
  await expect(lastMessage(ann).locator(".rs-who b")).toHaveText([1, 2, 3, 4, 5, 6].map((n) => `Goblin #${n}`));
  await expectHeight(pages, 480, "six attacks to answer");

  for (const [left, die] of [19, 2, 19, 2, 19, 2].entries()) {
    await loadDice(gm, die, 2);
    await button(lastMessage(ann), "Parry").first().click();
    await expect(button(lastMessage(ann), "Parry")).toHaveCount(5 - left);
  }
  await expectHeight(pages, 480, "six attacks to apply");
  await button(lastMessage(ann), "Apply all").click();
  await expect(lastMessage(gm).locator(".rs-applied")).toHaveCount(6);
  await expectHeight(pages, 480, "six attacks applied");
});

test("one click unfolds the arithmetic and an NPC's spends, which stay open when the card changes", async ({
  join,
}) => {
  const [gm, ann] = [await join("gm"), await join("player1")];
  await play(gm, [12, 4, 2], ({ api, brenna, goblins }) => api.strike(brenna, { targets: goblins[0] }));
  const sum = lastMessage(ann).getByText("Strength 14 + 4");
  await expect(sum).toBeHidden();
  await lastMessage(ann).locator("summary", { hasText: BRENNA }).click();
  await expect(sum).toBeVisible();

  const goblin = lastMessage(gm).getByRole("group", { name: "Goblin", exact: true });
  await expect(button(goblin, "Lucky Success")).toHaveCount(0);
  await goblin.locator("summary").click();
  await button(goblin, "Lucky Success").click();
  await expect(lastMessage(ann).getByRole("group", { name: "Goblin", exact: true })).toContainText("6 Successes");
  await expect(sum).toBeVisible();
});

test("a hit is dealt or taken by where the viewer stands, and a namesake lights up its token", async ({ join }) => {
  const [gm, ann, bob] = [await join("gm"), await join("player1"), await join("player2")];
  await play(gm, [12, 4, 2], ({ api, brenna, goblins }) => api.strike(brenna, { targets: goblins[0] }));
  await expect(lastMessage(ann).locator(".rs-amount")).toHaveText("9 damage dealt");
  await expect(lastMessage(gm).locator(".rs-amount")).toHaveText("9 damage taken");
  await expect(lastMessage(bob).locator(".rs-amount")).toHaveText("9 damage");

  await play(gm, [19, 19], ({ api, brenna, goblins }) => api.strike(goblins, { targets: brenna }));
  await ann.evaluate(() => void Hooks.on("hoverToken", ({ id }, on) => (window.lit = on && id)));
  await lastMessage(ann).getByText("Goblin #2").first().hover();
  expect(await ann.evaluate(() => window.lit)).toBe(await ann.evaluate(() => canvas.scene.tokens.contents[3].id));
});

test("a module's hook sees the card, and what it adds shows once after every redraw", async ({ join }) => {
  const ann = await join("player1");
  await ann.evaluate(() => {
    Hooks.on("renderChatMessageHTML", (message, html, context) => {
      const note = `<p class="note">${html.querySelector(".rs-card h3").textContent} ${context.user.name}</p>`;
      for (const place of [".message-content", ".rs-card article"])
        html.querySelector(place).insertAdjacentHTML("beforeend", note);
    });
  });
  const notes = lastMessage(ann).locator(".note");
  await play(ann, [19], ({ api, brenna }) => api.test(brenna, { skill: "athletics" }));
  await expect(notes).toHaveText(["Athletics player1", "Athletics player1"]);
  await play(ann, [], ({ api, brenna }) => api.setPool(brenna, "luck", 0));
  await expect(button(lastMessage(ann), "Burn Luck")).toBeVisible();
  await expect(notes).toHaveText(["Athletics player1", "Athletics player1"]);
});

test("a pool change redraws the cards on screen, and the others when they come into view", async ({ join }) => {
  const ann = await join("player1");
  await play(ann, Array(40).fill(19), async ({ api, brenna }) => {
    for (let count = 0; count < 40; count++) await api.test(brenna, { skill: "athletics" });
  });
  const cards = ann.locator("#chat .chat-message");
  const burning = cards.filter({ has: button(ann, "Burn Luck") });
  await play(ann, [], ({ api, brenna }) => api.setPool(brenna, "luck", 0));
  await expect(button(cards.last(), "Burn Luck")).toBeVisible();
  expect(await burning.count()).toBeLessThan(10);

  // The keyboard scrolls to a card too, and must stay on it.
  await ann.keyboard.press("Shift");
  await button(cards.first(), "Reroll").focus();
  await expect(button(cards.first(), "Burn Luck")).toBeVisible();
  await expect(cards.first().locator(":focus")).toHaveCount(1);
  expect(await burning.count()).toBeLessThan(20);

  await openTab(ann, "Actors");
  await ann.evaluate(() => void Hooks.on("renderChatMessageHTML", () => (window.wasDrawn = true)));
  await play(ann, [], ({ api, brenna }) => api.setPool(brenna, "luck", 2));
  await ann.waitForTimeout(200);
  expect(await ann.evaluate(() => window.wasDrawn)).toBeUndefined();
  await openTab(ann, "Chat");
  await expect(button(cards.last(), "Reroll")).toBeVisible();
});

test("the keyboard stays on a card that it answers", async ({ join }) => {
  const [gm, ann] = [await join("gm"), await join("player1")];
  const press = async (control) => {
    await ann.keyboard.press("Shift");
    await control.focus();
    await ann.keyboard.press("Enter");
  };
  const expectFocus = async (text) => {
    await expect(lastMessage(ann)).toContainText(text);
    await settle(gm);
    await expect(lastMessage(ann).locator(":focus")).toHaveCount(1);
  };
  await play(gm, [13], ({ api, brenna, goblins }) => api.strike(goblins[0], { targets: brenna }));
  await loadDice(gm, 3, 5);
  await press(button(lastMessage(ann), "Parry"));
  await expectFocus("6 damage");

  await play(gm, [13, 12], ({ api, brenna, goblins }) => api.strike(goblins, { targets: brenna }));
  await loadDice(gm, 8);
  await press(button(lastMessage(ann), "No defence").first());
  await expectFocus("9 taken");

  await loadDice(gm, 15);
  await press(button(lastMessage(ann), "More options"));
  await press(button(ann, "Next"));
  await press(button(ann.locator(".application"), "Roll$"));
  await expectFocus("15");
});
