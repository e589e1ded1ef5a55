import { action, click, drop, opened, posted, redrawn, find, sheetOf, type, written } from "./hands.ts";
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

async function shop({ items }) {
  const [merchant, buyer] = await Actor.createDocuments([
    { name: someName(), type: "loot", items: someItems(items), system: { shop: { isMerchant: true } } },
    { name: someName(), type: "character", system: { money: 999_999 } },
  ]);
  const ware = { name: someName(), type: "gear", system: { price: 5 } };
  const [item] = await merchant.createEmbeddedDocuments("Item", [ware]);
  await game.user.update({ character: buyer.id });
  return { merchant, buyer, item };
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
      await hero.update({ "system.money": 999_999 });
      const sheet = await sheetOf(hero, "inventory");
      const priced = equipment.filter(({ system }) => system.price > 0);
      const prompt = await opened(() => drop(pick(priced), sheet));
      return () => written(() => prompt.form.requestSubmit());
    },
  },
  "Buy from a merchant": {
    async macro(table) {
      const { item, buyer } = await shop(table);
      return () => api.trade(item, buyer);
    },
    async click(table) {
      const { merchant, item } = await shop(table);
      const control = find((await sheetOf(merchant)).element, `[data-item-id="${item.id}"] [data-action=buyItem]`);
      const prompt = await opened(() => click(control, false));
      return () => posted(() => prompt.form.requestSubmit());
    },
  },
  "Light a torch": {
    async macro({ hero }) {
      const torch = equipment.find(({ name }) => name === "Torch").toObject();
      const [item] = await hero.createEmbeddedDocuments("Item", [torch]);
      return () => api.useItem(item);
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
