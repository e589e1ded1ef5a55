import { AxeBuilder } from "@axe-core/playwright";
import { readManifest } from "../../scripts/manifest.ts";
import { expect, readNotices, test } from "./fixtures.ts";
import { findClipping } from "./gallery/clipping.ts";
import { GAME_IDS, tourAsPlayer, tourGallery } from "./gallery/gallery.ts";

/** It would end an attribute, open an element and spell an entity. The first sign shows where to look for the rest. */
const MARKUP = ` ¤"'><s>&lt;`;

const RARE_PROMPTS = ["ancestry", "container", "contents", "patient", "quantity"].map((name) => `dialog ${name}`);

test.skip(({ generation }) => generation !== 14, "What we draw is the same in both generations.");
test.slow();

/** Runs in the page. The frame of a window and the tracker's rows are Foundry's. */
async function findViolations(root) {
  const include = root.matches(".realmspire, .rs-menu")
    ? [root.querySelector(".window-content") ?? root]
    : [...root.querySelectorAll(".realmspire")];
  const faults = [];
  for (const theme of include.length > 0 ? ["dark", "light"] : []) {
    for (const each of ["dark", "light"]) document.body.classList.toggle(`theme-${each}`, each === theme);
    // A theme changes only colours.
    const only = theme === "light" && { runOnly: ["color-contrast", "link-in-text-block"] };
    const { violations } = await axe.run({ include }, { resultTypes: ["violations"], ...only });
    for (const { id, nodes } of violations) faults.push(`${theme} ${id}: ${nodes[0].html.slice(0, 120)}`);
  }
  return faults;
}

/** Runs in the page, on all of it and on what the messages store for a client without our cards. */
function findMarkup(markup) {
  const stored = game.messages.map(({ content, flavor }) => content + flavor).join("");
  const faults = [];
  for (const root of [document.body, new DOMParser().parseFromString(stored, "text/html").body]) {
    for (const element of root.querySelectorAll("s")) faults.push(`an element in ${element.parentElement.className}`);
    const labels = [...root.querySelectorAll("[aria-label], [data-tooltip-text], input")].flatMap(
      ({ ariaLabel, dataset, value }) => [ariaLabel, dataset.tooltipText, value],
    );
    // A stat block's text puts a backslash before a quotation mark.
    const rest = [root.textContent, ...labels].join("\n").replaceAll('\\"', '"').replaceAll(markup.trim(), "");
    faults.push(...(rest.match(/.{0,20}¤.{0,20}|\{\w+\}|REALMSPIRE\.[\w.]+/g) ?? []));
  }
  return faults;
}

/** Every word grows by 40%, as in German, and the blanks stay as they are. */
function lengthen(_key, text) {
  if (typeof text !== "string") return text;
  return text.replaceAll(/\{\w+\}|\p{L}+/gu, (word) =>
    word.startsWith("{") ? word : word + word.slice(0, Math.round(word.length * 0.4)).toLowerCase(),
  );
}

/** Tours a game, and gives each fault with the first place where it was seen. */
async function faultsIn(page, id, find, mark?, joinAsPlayer?) {
  const faults = new Map();
  const seen = [];
  const look = async (name, exhibit) => {
    seen.push(name);
    for (const fault of await find(exhibit)) if (!faults.has(fault)) faults.set(fault, `${name}: ${fault}`);
  };
  const exhibits = await tourGallery(page, id, look, mark);
  const dialogs = id === "realmspire" ? ["overrule", "burn", "import", "answerOther"] : [];
  expect(seen).toEqual(expect.arrayContaining(dialogs.map((name) => `dialog ${name}`)));
  if (joinAsPlayer) {
    // The preview finds a user by name, which the tour has changed.
    await page.evaluate(() =>
      game.users
        .find(({ character }) => character)
        .update({ name: "player1" })
        .then(() => null),
    );
    await tourAsPlayer(await joinAsPlayer(), exhibits, (name, exhibit) => look(`player ${name}`, exhibit));
    expect(seen).toEqual(expect.arrayContaining(["player npc limited", "player loot", "player dialog testAttribute"]));
  }
  test.info().annotations.push({ type: "exhibits", description: `${seen.length}` });
  const { Actor, Item, ChatMessage } = readManifest().documentTypes;
  const types = Object.keys({ ...Actor, ...Item, ...(id === "realmspire" && ChatMessage) });
  expect(types.filter((type) => !seen.some((name) => name.split(" ").includes(type)))).toEqual([]);
  expect(seen).toEqual(
    expect.arrayContaining([
      "character editing",
      "perk ability",
      "dialog testAttribute",
      "dialog rowMenu scissors",
      ...RARE_PROMPTS,
    ]),
  );
  return [...faults.values()];
}

for (const id of GAME_IDS) {
  test(`${id}: axe finds nothing in either theme, and typed markup stays text`, async ({ join }) => {
    const joinWithAxe = async (user) => {
      const page = await join(user, { world: "empty" });
      // This puts axe on the page once, where the builder would for each exhibit.
      await new AxeBuilder({ page }).setLegacyMode().include("#hotbar").analyze();
      return page;
    };
    const gm = await joinWithAxe("gm");
    const find = async (exhibit) => [
      ...(await exhibit.evaluate(findViolations)),
      ...(await exhibit.page().evaluate(findMarkup, MARKUP)),
    ];
    expect(await faultsIn(gm, id, find, MARKUP, () => joinWithAxe("player1"))).toEqual([]);

    await expect(gm.locator("#hotbar button").first()).toHaveAccessibleName(new RegExp(`Sword${MARKUP}`));
    await gm.evaluate((mark) => {
      const { uuid } = game.actors.getName(`Mira${mark}`);
      return game.realmspire.runShortcut({ actor: uuid, item: "", name: `Axe${mark}` });
    }, MARKUP);
    expect((await readNotices(gm)).at(-1).message).toContain(`Axe${MARKUP}`);
  });

  test(`${id}: nothing clips with 40% longer labels or a larger font`, async ({ join, context }) => {
    await context.route("**/lang/en.json", async (route) => {
      await route.fulfill({ json: JSON.parse(await (await route.fetch()).text(), lengthen) });
    });
    const gm = await join("gm", { world: "empty" });
    const find = async (exhibit) => {
      const faults = [];
      for (const size of ["20px", ""]) {
        await gm.evaluate((fontSize) => void Object.assign(document.documentElement.style, { fontSize }), size);
        faults.push(...(await exhibit.evaluate(findClipping)).map((fault) => `${fault} ${size}`));
      }
      return faults;
    };
    expect(await faultsIn(gm, id, find)).toEqual([]);
  });
}
