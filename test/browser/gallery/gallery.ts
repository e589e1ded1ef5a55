import type { Locator, Page } from "@playwright/test";
import { GAMES } from "../../../src/rules/games/index.ts";
import { openTab, settle, sheetOf } from "../fixtures.ts";
import { furnish, furnishForPrompts, postCards } from "./furnish.ts";

export const GAME_IDS = Object.keys(GAMES);

/** Is shown one thing that we draw, while it is open. */
export type Look = (name: string, exhibit: Locator) => Promise<void>;

/** The UUID of each document whose sheet is on the tour. */
type Exhibits = Record<string, string>;

interface Tour {
  readonly page: Page;
  readonly look: Look;
  readonly mark: string;
  /** The buttons that have been pressed, so that a dialog that many places share is opened once. */
  readonly tried: Set<string>;
}

/** Buttons that open a window or a menu, or in some games act at once. Those in the second list differ by their choice. */
const OPENERS =
  `testSkill testAttribute contestSkill playItem strikeUnarmed addSkill removeSkill deleteItem deleteEffect
  awardXp giveMoney splitMoney copyAsText resetGame addAbility addOutcome addAbilityPart deleteAbility`.split(/\s+/);
const CHOOSERS = ["usePool", "rest", "command"];
const WINDOWS = ".realmspire.application";

/** Opens every window, tab, dialog, menu and card of one game in turn. The page is a GM's, in an empty world. */
export async function tourGallery(page: Page, id: string, look: Look, mark = ""): Promise<Exhibits> {
  const rules = GAMES[id];
  const [skill] = Object.keys(rules.skills);
  const [attribute] = Object.keys(rules.attributes);
  const has = {
    edges: rules.mechanic.hasEdges,
    dc: rules.mechanic.aim === "over",
    combat: !!rules.combat,
    burn: Object.keys(rules.burns).length > 0,
  };
  const tour = { page, look, mark, tried: new Set<string>() };
  const { actors, others } = await page.evaluate(furnish, { id, skill, attribute, mark });
  await page.evaluate(postCards, { actors, skill, attribute, mark, has });

  await cards(tour);
  await page.locator("#scene").getByRole("button", { name: "Target" }).last().dispatchEvent("click");
  for (const [name, uuid] of Object.entries({ ...actors, ...others })) await sheet(tour, name, uuid);
  await tools(tour);
  await look("tracker", await openTab(page, "Combat"));
  await openTab(page, "Chat");
  await rarePrompts(tour, actors);
  if (id === "realmspire") await shortagePrompts(tour, actors.character);
  return { ...actors, ...others };
}

/** The same world as a player, who owns the characters and has limited permission for the NPC and the loot. */
export async function tourAsPlayer(page: Page, exhibits: Exhibits, look: Look): Promise<void> {
  const tour = { page, look, mark: "", tried: new Set<string>() };
  await cards(tour);
  for (const [name, uuid] of Object.entries(exhibits)) await sheet(tour, name, uuid);
  await look("tracker", await openTab(page, "Combat"));
}

/** The questions that no button on the tour asks, since each needs a state of its own. */
async function rarePrompts(tour: Tour, actors: Exhibits): Promise<void> {
  const { page, mark } = tour;
  await page.evaluate(furnishForPrompts, { actors, mark });
  const hero = await draw(tour, actors.character, "features");
  await hero.locator("[data-type=ancestry] [data-action=findItem]").dispatchEvent("click");
  const finder = page.locator(".rs-finder");
  await open(tour, "ancestry", finder.locator("[data-action=createItem]"));
  await close(finder);
  await finders(tour, actors);
  await draw(tour, actors.character, "inventory");
  const row = (name: string) => hero.locator(".rs-row").filter({ has: page.getByText(name + mark, { exact: true }) });
  for (const [name, item, icon] of [
    ["container", "Salve", "box-open"],
    ["contents", "Pack", "trash"],
  ]) {
    await row(item).first().locator("[data-action=rowMenu]").dispatchEvent("click");
    await open(tour, name, hero.locator(`.rs-menu .fa-${icon}`));
  }
  await open(tour, "patient", row("Salve").locator("[data-action=playItem]"));
  await close(hero);

  const chest = await draw(tour, actors.loot);
  const take = chest.locator(".rs-row", { hasText: "Salve" }).locator("[data-action=rowMenu]");
  await take.dispatchEvent("click");
  await open(tour, "quantity", chest.locator(".rs-menu .fa-hand").last());
  await close(chest);
}

async function finders(tour: Tour, actors: Exhibits): Promise<void> {
  const { page, mark } = tour;
  const finder = page.locator(".rs-finder");
  for (const [name, uuid, type] of [
    ["items", actors.character],
    ["loot", actors.loot],
    ["npcs", undefined, "npc"],
  ]) {
    await page.evaluate(
      (given) =>
        game.realmspire.openFinder({ actor: given.uuid && foundry.utils.fromUuidSync(given.uuid), type: given.type }),
      { uuid, type },
    );
    const marked = finder.locator("[data-action=read]", { hasText: mark });
    if (await marked.count()) await press(tour, marked.first());
    await tour.look(`finder ${name}`, finder);
    if (name === "loot") await open(tour, "fill", finder.locator("[data-action=fillFromSearch]"));
    await close(finder);
  }
}

async function cards(tour: Tour): Promise<void> {
  const { page, look } = tour;
  await settle(page);
  const messages = await page.evaluate(() =>
    game.messages.filter((each) => each.visible && each.isContentVisible).map(({ id, type }) => [id, type]),
  );
  for (const [index, [id, type]] of messages.entries()) {
    const card = page.locator(`#chat [data-message-id="${id}"] .rs-card`);
    await card.evaluate((element) => {
      for (const details of element.querySelectorAll("details")) details.open = true;
      element.scrollIntoView();
    });
    await look(`card ${type} ${index}`, card);
  }
  const other = page.locator("#chat [data-action=answerOther]");
  if (await other.count()) await open(tour, "answerOther", other);
}

/** What Realmspire asks of a character with no Action Points or Luck Points, and before an import replaces house rules. */
async function shortagePrompts(tour: Tour, uuid: string): Promise<void> {
  const { page } = tour;
  await page.evaluate(() => game.combat.startCombat().then(() => null));
  await settle(page);
  await page.evaluate(async (address) => {
    for (const pool of ["actions", "luck"]) await game.realmspire.setPool(foundry.utils.fromUuidSync(address), pool, 0);
  }, uuid);
  const hero = await draw(tour, uuid, "play");
  await open(tour, "overrule", hero.locator("[data-action=strikeUnarmed]"));
  await open(tour, "burn", hero.locator("[data-action=usePool]").last(), { shiftKey: true });
  await close(hero);

  await (await openTab(page, "Settings")).getByRole("button", { name: /^House/ }).dispatchEvent("click");
  const rules = page.locator(".rs-house-rules");
  const buffer = Buffer.from(await page.evaluate(() => game.realmspire.houseRules.export()));
  await rules.locator("[type=file]").setInputFiles({ name: "rules.json", mimeType: "application/json", buffer });
  await page.locator(".rs-prompt").waitFor();
  await show(tour, "import");
  await close(rules);
}

async function draw(tour: Tour, uuid: string, tab?: string): Promise<Locator> {
  await tour.page.evaluate((address) => void foundry.utils.fromUuidSync(address).sheet.render(true), uuid);
  const shown = await sheetOf(tour.page, uuid);
  if (tab) await press(tour, shown.locator(`[data-action=tab][data-tab=${tab}]`));
  return shown;
}

async function sheet(tour: Tour, name: string, uuid: string): Promise<void> {
  const shown = await draw(tour, uuid);
  await pages(tour, name, shown, "tab");
  const edit = shown.locator("[data-action=toggleEditing]");
  if (await edit.count()) {
    await press(tour, edit);
    await visit(tour, `${name} editing`, shown);
  }
  const ability = shown.locator("[data-action=toggleAbility]").first();
  if (await ability.count()) {
    await press(tour, ability);
    for (const picker of await shown.locator("[data-action=togglePicker]").all()) await press(tour, picker);
    await visit(tour, `${name} ability`, shown);
  }
  await close(shown);
}

async function tools(tour: Tour): Promise<void> {
  const { page, mark } = tour;
  for (const [tab, buttons] of [
    ["Actors", ".rs-open-screen, .rs-npc-tools button"],
    ["Settings", ".header-actions button:not(:first-child)"],
  ] as const) {
    for (const button of await (await openTab(page, tab)).locator(buttons).all()) {
      await button.dispatchEvent("click");
      const shown = page.locator(WINDOWS).first();
      const kind = (await shown.getAttribute("class"))?.match(/rs-[\w-]+/g)?.at(-1);
      for (const box of await shown.locator("thead input[type=checkbox]").all()) await box.check();
      for (const source of await shown.locator(".rs-import-source textarea").all()) {
        await source.fill(
          `${await page.evaluate(() => game.realmspire.writeStatBlock(game.actors.find(({ type }) => type === "npc")))}\nGrey${mark}`,
        );
        await shown.locator(".rs-block").first().waitFor();
      }
      await pages(tour, `${kind}`, shown, "showPage");
      await close(shown);
    }
  }
}

async function pages(tour: Tour, name: string, shown: Locator, action: string): Promise<void> {
  await settle(tour.page);
  const tabs = await shown.locator(`[data-action=${action}]`).all();
  if (tabs.length === 0) await visit(tour, name, shown);
  for (const tab of tabs) {
    await press(tour, tab);
    await tab.and(shown.locator("[aria-current]")).waitFor();
    await visit(tour, `${name} ${await tab.evaluate(({ dataset }) => dataset.tab ?? dataset.page)}`, shown);
  }
}

async function visit(tour: Tour, name: string, shown: Locator): Promise<void> {
  await shown.evaluate((root) => root.querySelectorAll("details").forEach((details) => (details.open = true)));
  await shown.evaluate((root) => {
    for (const list of root.querySelectorAll(".rs-states, .rs-skills, .rs-rows, .rs-conditions, .rs-run")) {
      list.querySelector<HTMLElement>("[data-action=toggleDetails][aria-expanded=false]")?.click();
    }
  });
  await settle(tour.page);
  await tour.look((await shown.locator(".rs-outline").count()) ? `${name} limited` : name, shown);
  const buttons = await shown
    .locator("[data-action]:enabled")
    .evaluateAll((all) => all.map(({ dataset }) => ({ action: dataset.action ?? "", choice: dataset.choice })));
  for (const { action, choice } of buttons) {
    const isChooser = CHOOSERS.includes(action);
    const key = isChooser ? `${action} ${choice}` : action;
    if (!(isChooser || OPENERS.includes(action)) || tour.tried.has(key)) continue;
    tour.tried.add(key);
    await open(tour, key, shown.locator(`[data-action=${action}]${isChooser ? `[data-choice="${choice}"]` : ""}`));
  }
  for (const offer of await shown.locator("[data-kind=improvement]").all()) {
    await open(tour, "improvement", offer.locator("[data-action=buy]"));
  }
  if (name === "character inventory") await rowMenus(tour, shown);
}

async function rowMenus(tour: Tour, shown: Locator): Promise<void> {
  const menu = shown.locator(".rs-row", { hasText: "Salve" }).locator("[data-action=rowMenu]");
  await open(tour, "rowMenu", menu);
  for (const icon of ["hand-holding", "box-open", "scissors"]) {
    await menu.dispatchEvent("click");
    const entry = shown.locator(`.rs-menu .fa-${icon}`);
    await entry.waitFor();
    await open(tour, `rowMenu ${icon}`, entry);
  }
}

/** Presses a button, and shows whatever dialog or menu comes of it. */
async function open(tour: Tour, name: string, button: Locator, keys = {}): Promise<void> {
  const { page } = tour;
  const before = await page.evaluate(() => game.messages.size + preview.notices.length);
  await button.first().dispatchEvent("click", keys);
  await page.waitForFunction(
    (count) => document.querySelector(".rs-prompt, .rs-menu") || game.messages.size + preview.notices.length > count,
    before,
  );
  await show(tour, name);
}

async function show({ page, look }: Tour, name: string): Promise<void> {
  const opened = page.locator(".rs-prompt, .rs-menu");
  if (!(await opened.count())) return;
  await look(`dialog ${name}`, opened);
  await opened.dispatchEvent("keydown", { key: "Escape" });
  await opened.waitFor({ state: "detached" });
}

async function press({ page }: Tour, button: Locator): Promise<void> {
  await button.dispatchEvent("click");
  await settle(page);
}

async function close(shown: Locator): Promise<void> {
  await shown.evaluate(({ id }) =>
    foundry.applications.instances
      .get(id)
      .close({ animate: false })
      .then(() => null),
  );
}
