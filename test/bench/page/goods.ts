import { action, click, drop, posted, redrawn, find, sheetOf, type, written } from "./hands.ts";
import { equipment, pick, someItems, someName } from "./inputs.ts";

const api = game.realmspire;

async function gift({ hero }) {
  const [item] = await hero.createEmbeddedDocuments("Item", [{ name: someName(), type: "gear" }]);
  return item;
}

/** A new taker each time, or the runs would grow. */
async function hoard({ crowd }) {
  const [pile, taker] = await Actor.createDocuments([
    { name: someName(), type: "loot", items: someItems(2 * crowd), system: { money: 50 } },
    { name: someName(), type: "character" },
  ]);
  await game.user.update({ character: taker.id });
  return { pile, taker };
}

export const GOODS = {
  Give: {
    async macro(table) {
      const item = await gift(table);
      return () => api.give(item, table.friend);
    },
    async click(table) {
      const item = await gift(table);
      const sheet = await sheetOf(table.friend, "inventory");
      return () => posted(() => drop(item, sheet));
    },
  },
  "Drop from a compendium": {
    macro:
      ({ hero }) =>
      () =>
        api.acquire(pick(equipment), hero),
    async click({ hero }) {
      const sheet = await sheetOf(hero, "inventory");
      return () => written(() => drop(pick(equipment), sheet));
    },
  },
  "Change a quantity": {
    macro:
      ({ hero }) =>
      () =>
        api.shiftQuantity(hero.items.getName("Longsword"), 1),
    async click({ hero }) {
      const control = action(await sheetOf(hero, "inventory"), "stepQuantity", /\+/);
      return () => written(() => click(control));
    },
  },
  "Search an inventory": {
    async click({ friend }) {
      const sheet = await sheetOf(friend, "inventory");
      const control = find(sheet.element, "[type=search]");
      await redrawn(sheet, () => type(control, ""));
      return () => redrawn(sheet, () => type(control, "mir"));
    },
  },
  "Take all loot": {
    async macro(table) {
      const { pile, taker } = await hoard(table);
      return () => api.takeAll(pile, taker);
    },
    async click(table) {
      const control = action(await sheetOf((await hoard(table)).pile), "takeAll");
      return () => posted(() => click(control));
    },
  },
};
