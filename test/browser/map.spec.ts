import type { Page } from "@playwright/test";
import { expect, lastMessage, loadDice, openSheet, settle, targetToken, test } from "./fixtures.ts";

/** A point of the map on the screen, from one in spaces. */
async function spot(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = (await page.locator("#map svg").boundingBox())!;
  return [box.x + 1 + x * 30, box.y + 1 + y * 30];
}

async function dragOnMap(page: Page, from: [number, number], to: [number, number]): Promise<void> {
  await page.mouse.move(...(await spot(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await spot(page, ...to)), { steps: 2 });
  await page.mouse.up();
  await settle(page);
}

test("the preview's map moves, selects and targets tokens, and takes walls", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1");
  await dragOnMap(gm, [1.5, 0.5], [5.5, 3.5]);
  await dragOnMap(gm, [4, 1], [4, 6]);
  await dragOnMap(player, [0.5, 0.5], [2.5, 2.5]);
  await dragOnMap(player, [1.5, 1.5], [7.5, 7.5]);
  await player.mouse.click(...(await spot(player, 2.5, 2.5)));
  await player.mouse.click(...(await spot(player, 5.5, 3.5)), { button: "right" });
  const seen = await player.evaluate(() => ({
    places: canvas.scene.tokens.map(({ x, y }) => `${x} ${y}`),
    walls: canvas.scene.walls.map(({ c }) => c),
    chosen: [...canvas.tokens.controlled, ...game.user.targets].map(({ name }) => name),
  }));
  expect(seen).toEqual({
    places: ["200 200", "0 100", "500 300", "100 100"],
    walls: [[400, 100, 400, 600]],
    chosen: ["Brenna Ashdown", "Goblin"],
  });
});

test("a Strike's dialog follows flanking and cover until its user decides", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player1");
  await targetToken(player, "Goblin");
  const sheet = await openSheet(player, "Brenna Ashdown");
  await sheet
    .getByRole("button", { name: /^(Strike with )?Longsword/ })
    .first()
    .click();
  const dialog = player.locator(".rs-test-dialog");
  const [flanking, cover] = ["flanking", "cover"].map((name) => dialog.locator(`[name=${name}]`));
  await expect(flanking).not.toBeChecked();
  await dragOnMap(gm, [0.5, 1.5], [2.5, 0.5]);
  await expect(flanking).toBeChecked();
  await dragOnMap(gm, [1, 3], [1, 0]);
  await expect(cover).toBeChecked();
  await expect(flanking).not.toBeChecked();
  await expect(dialog.locator(".rs-switches")).toContainText("Full cover");
  await cover.uncheck();
  await dialog.getByRole("button", { name: "Roll" }).click();
  await expect(lastMessage(player)).toContainText("Longsword");
  await expect(lastMessage(player)).not.toContainText("cover");
});

test("a shape that is resized while it is aimed goes back to its ability's size", async ({ join }) => {
  const gm = await join("gm");
  await gm.evaluate(async () => {
    const abilities = [{ id: "use", area: { shape: "circle", size: 2 }, outcomes: [{ kind: "damage", amount: "1" }] }];
    const [{ id, actor }] = canvas.scene.tokens.contents;
    await actor.createEmbeddedDocuments("Item", [{ name: "Blast", type: "perk", system: { abilities } }]);
    const combat = await Combat.create({ active: true });
    await combat.createEmbeddedDocuments("Combatant", [{ tokenId: id, actorId: actor.id, sceneId: canvas.scene.id }]);
    await combat.startCombat();
  });
  await targetToken(gm, "Goblin");
  await gm
    .locator(".rs-turn-bar")
    .getByRole("button", { name: /^Blast/ })
    .first()
    .click();
  const drawn = () =>
    gm.evaluate(() =>
      canvas.scene[game.release.generation >= 14 ? "regions" : "templates"].map(({ _source }) => {
        const { x, radius, distance } = _source.shapes?.[0] ?? _source;
        return [x, radius ?? distance * 100];
      }),
    );
  await expect.poll(drawn).toEqual([[150, 200]]);
  await gm.evaluate(async () => {
    const [shape] = canvas.scene[game.release.generation >= 14 ? "regions" : "templates"].contents;
    const { shapes } = shape._source;
    await shape.update(shapes ? { shapes: [{ ...shapes[0], x: 450, radius: 500 }] } : { x: 450, distance: 5 });
  });
  await expect.poll(drawn).toEqual([[450, 200]]);
});

test("an area spell finds four victims in four clicks, and its dialog follows the shape", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player2");
  await gm.evaluate(async () => {
    const { scene } = canvas;
    const [brenna, tamsin, goblin] = scene.tokens.contents;
    const spells = await game.packs.get("realmspire.spells").getDocuments();
    await game.realmspire.acquire(
      spells.find(({ name }) => name === "Cinder Burst"),
      tamsin.actor,
    );
    const more = [{}, {}, { hidden: true, name: "Lurker" }].map((data) => ({ ...goblin.toObject(), ...data }));
    await scene.createEmbeddedDocuments("Token", more);
    const places = [
      [17, 3],
      [15, 5],
      [17, 5],
      [18, 4],
      [18, 6],
      [19, 5],
      [17, 6],
    ];
    await scene.updateEmbeddedDocuments(
      "Token",
      scene.tokens.contents.map(({ id }, index) => ({ _id: id, x: places[index][0] * 100, y: places[index][1] * 100 })),
    );
    await brenna.update({ y: 200 });
  });
  await settle(gm);
  const shapes = player.locator(".map-shape");
  const dialog = player.locator(".rs-test-dialog");
  const boxes = dialog.locator(".rs-field:has([name^='caught:'])");
  const sheet = await openSheet(player, "Tamsin Reed");
  await sheet.getByRole("button", { name: "Spells & Perks" }).click();
  const cast = async () => {
    await sheet.getByRole("button", { name: "Cast Cinder Burst" }).first().click();
    await expect(dialog).toBeVisible();
  };
  await sheet.evaluate((frame) => foundry.applications.instances.get(frame.id).setPosition({ left: 0 }) && null);

  await cast();
  await expect(dialog).toContainText("Target a token to aim");
  await player.mouse.click(...(await spot(player, 17.5, 5.5)), { button: "right" });
  await expect(boxes).toHaveText(["Goblin #1, 2 m", "Goblin #2, 3 m", "Goblin #3, 3 m", "Goblin #4, 4 m"]);
  await expect(shapes).toHaveCount(1);
  await dragOnMap(player, [16.5, 5.5], [16.5, 2.5]);
  await expect(boxes).toHaveText(["Brenna Ashdown (friend), 3 m", "Goblin #2, 3 m", "Goblin #4, 4 m"]);
  await boxes.first().getByRole("checkbox").uncheck();
  await expect(dialog).toContainText("In the area: 2.");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(shapes).toHaveCount(0);

  // The target was the first click.
  await loadDice(gm, 2, 19, 19, 19, 19, 19, 6);
  await cast();
  await dialog.getByRole("button", { name: "Roll" }).click();
  await expect(lastMessage(player).locator("[data-row]")).toHaveCount(4);
  await expect(lastMessage(gm).locator("[data-row]")).toHaveCount(5);
  await expect(player.locator("body")).not.toContainText(/Lurker|Someone/);
  await settle(gm);
  await expect(shapes).toHaveCount(1);
  await lastMessage(gm).getByRole("button", { name: "Apply all" }).click();
  await expect(shapes).toHaveCount(0);
  await settle(gm);
  const health = await gm.evaluate(() =>
    canvas.scene.tokens.contents.slice(2).map(({ actor }) => actor.system.pools.health.value),
  );
  expect(health).toEqual(Array(5).fill(15 - 6));
});

test("a player's zone catches a goblin that crosses it, and a trap is unseen until it is sprung", async ({ join }) => {
  const gm = await join("gm");
  const player = await join("player2", { ping: 400 });
  await gm.evaluate(async () => {
    const [, tamsin, goblin] = canvas.scene.tokens.contents;
    const spells = await game.packs.get("realmspire.spells").getDocuments();
    const fog = spells.find(({ name }) => name === "Choking Fog");
    await game.realmspire.acquire(fog, tamsin.actor);
    await goblin.update({ x: 1200, y: 400 });
    await game.realmspire.useItem(tamsin.actor.items.getName(fog.name), { aim: { x: 750, y: 450 } });
  });
  const shapes = player.locator(".map-shape");
  await expect(shapes).toHaveCount(1);
  await loadDice(gm, 19, 3);
  await dragOnMap(gm, [12.5, 4.5], [3.5, 4.5]);
  await expect(lastMessage(player)).toContainText(/Choking Fog.*Goblin/s);
  expect(await gm.evaluate(() => canvas.scene.tokens.contents[2].actor.system.pools.health.value)).toBe(15 - 3);
  await gm.mouse.click(...(await spot(gm, 7.5, 4.5)), { button: "right" });
  await expect(shapes).toHaveCount(0);

  await gm.keyboard.down("Alt");
  await dragOnMap(gm, [0, 3], [2, 4]);
  await gm.keyboard.up("Alt");
  await expect(gm.locator(".map-shape")).toHaveCount(1);
  await settle(gm);
  await expect(shapes).toHaveCount(0);
  await expect(player.locator("#chat")).not.toContainText("Trap");
  await dragOnMap(player, [0.5, 1.5], [0.5, 5.5]);
  await expect(lastMessage(player)).toContainText("Hunting Trap");
  await expect(lastMessage(player).getByRole("button", { name: /^Dodge/ })).toBeVisible();
  await expect(gm.locator(".map-shape.disabled")).toHaveCount(1);
});
