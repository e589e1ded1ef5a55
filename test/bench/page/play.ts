// A case prepares, untimed, and returns what is timed. `macro` goes through game.realmspire, and `click` through the page.
import { action, cardButton, changed, click, find, opened, posted, redrawn, sheetOf, type, written } from "./hands.ts";
import { between } from "./inputs.ts";

const api = game.realmspire;

/** The click on a control of the hero's first tab that posts a card. */
const onSheet =
  (name, text?, targets = Infinity) =>
  async ({ hero }) => {
    for (const [index, token] of canvas.tokens.placeables.entries())
      token.setTarget(index < targets, { releaseOthers: false });
    const control = action(await sheetOf(hero, "play"), name, text);
    return () => posted(() => click(control));
  };

/** Both ways of acting on the card that `post` makes. */
function onCard(post, call, text) {
  return {
    async macro(table) {
      const card = await post(table);
      return () => call(card);
    },
    async click(table) {
      await post(table);
      const control = await cardButton(text);
      return () => written(() => click(control));
    },
  };
}

function failedTest({ hero }) {
  preview.loadDice(19);
  return api.test(hero, { attribute: "strength" });
}

const damageCard = ({ hero, foes }) => api.rollDamage(hero, { formula: "1d4 + 8", targets: foes });
const appliedCard = async (table) => api.apply(await damageCard(table));

export const PLAY = {
  Test: {
    macro:
      ({ hero }) =>
      () =>
        api.test(hero, { skill: "athletics" }),
    click: onSheet("testSkill", /Athletics/),
  },
  "Spend Luck on a reroll": onCard(failedTest, (card) => api.spend(card, "reroll"), /Reroll/),
  Contest: {
    macro:
      ({ hero, foes }) =>
      () =>
        api.contest(hero, foes, { skill: "stealth" }),
    click: onSheet("contestSkill"),
  },
  Strike: {
    macro:
      ({ hero, foes }) =>
      () =>
        api.strike(hero, { targets: foes[0], weapon: hero.items.getName("Longsword") }),
    click: onSheet("playItem", /Longsword/, 1),
  },
  "Strike by a crowd": {
    macro:
      ({ hero, foes }) =>
      () =>
        api.strike(foes, { targets: hero }),
  },
  Apply: onCard(damageCard, (card) => api.apply(card), /^Apply all/),
  Undo: onCard(appliedCard, (card) => api.undo(card), /^Undo all/),
  Spell: {
    macro:
      ({ hero, foes }) =>
      () =>
        api.useItem(hero.items.getName("Flare"), { targets: foes }),
    click: onSheet("playItem", /Flare/),
  },
  "Update 20 or 200 cards, after a pause": {
    async macro(table) {
      while (game.messages.size < 4 * table.crowd) await failedTest(table);
      const card = (await cardButton(/^/)).closest(".chat-message");
      // Each card offers to spend Luck Points, or to burn Luck when there are none.
      const luck = table.hero.system.pools.luck.value > 0 ? 0 : 90;
      await new Promise((resolve) => setTimeout(resolve, 50));
      const log = card.parentElement;
      const { top } = log.parentElement.getBoundingClientRect();
      const onScreen = [...log.querySelectorAll(".rs-card")].filter(
        (each) => each.getBoundingClientRect().bottom > top,
      );
      return async () => {
        await changed(log, () => api.setPool(table.hero, "luck", luck));
        while (onScreen.some(({ isConnected }) => isConnected)) await changed(log, () => {});
      };
    },
  },
  Rest: {
    async macro({ hero }) {
      await api.shiftPool(hero, "stamina", -2);
      return () => api.rest(hero, "long");
    },
    async click(table) {
      await api.shiftPool(table.hero, "stamina", -2);
      return onSheet("rest", /Long/)(table);
    },
  },
  Damage: {
    macro:
      ({ hero }) =>
      () =>
        api.damage(hero, between(1, 4), { ignoreArmor: true }),
    async click({ hero }) {
      const control = find((await sheetOf(hero, "play")).element, "[data-pool=health] [data-step='-1']");
      return () => written(() => click(control));
    },
  },
};

const GAMES = {
  realmspire: "Realmspire",
  uesrpg: "UESRPG",
  alteredRealms: "Altered Realms",
  threeRanks: "Three Ranks",
  unboundTales: "Unbound Tales",
};

async function playerOf(ruleset, table) {
  const items = table.hero.items.map((item) => item.toObject());
  const actor =
    game.actors.getName(ruleset) ??
    (await Actor.create({ name: ruleset, type: "character", items, system: { ruleset } }));
  await actor.update({ system: { creating: false } });
  return actor;
}

function gameCases([ruleset, name]) {
  const test = {
    async macro(table) {
      const actor = await playerOf(ruleset, table);
      return () => api.test(actor, { attribute: Object.keys(actor.system.attributes).at(-1) });
    },
    async click(table) {
      const control = action(await sheetOf(await playerOf(ruleset, table)), "testAttribute");
      return () => posted(() => click(control));
    },
  };
  const odds = {
    async click(table) {
      const sheet = await sheetOf(await playerOf(ruleset, table));
      const shown = [...foundry.applications.instances.values()].find((app) => app.element.querySelector(".rs-odds"));
      const dialog = shown ?? (await opened(() => click(action(sheet, "testAttribute"), false)));
      const control = dialog.element.querySelector("input[data-kind=number]");
      return () => redrawn(dialog, () => type(control, String((Number(control.value) % 9) + 1)));
    },
  };
  return [
    [`${name}: test`, test],
    [`${name}: odds, as a number is typed`, odds],
  ];
}

export const EACH_GAME = Object.fromEntries(Object.entries(GAMES).flatMap(gameCases));
