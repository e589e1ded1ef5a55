// The sheet and preparation targets. These time the drawing alone: the write before it is part of preparing.
import { ABILITIES } from "./abilities.ts";
import { FINDER } from "./finder.ts";
import { opened, sheetOf } from "./hands.ts";
import { someCreature, times } from "./inputs.ts";

async function owner(items) {
  const name = `Owner of ${items}`;
  return game.actors.getName(name) ?? Actor.create({ ...someCreature("character", items), name });
}

const opening = (items, tab) => async () => {
  const sheet = await sheetOf(await owner(items), tab);
  await sheet.close();
  return () => opened(() => sheet.render({ force: true }));
};

const SILENTLY = { render: false };

function changePool(actor) {
  const { value } = actor.system.pools.health;
  return actor.update({ "system.pools.health.value": value === 19 ? 18 : 19 }, SILENTLY);
}

function changeQuantity(actor) {
  const item = actor.items.getName("Longsword");
  return item.update({ "system.quantity": item.system.quantity + 1 }, SILENTLY);
}

const patching = (sheet) => sheet.render();

/** Every part is drawn from its template and put in whole, as on a sheet that keeps nothing. */
async function everyPart(sheet) {
  sheet.window.content.replaceChildren();
  await sheet.render();
}

const redrawing = (tab, change, redraw) => async () => {
  const actor = await owner(100);
  const sheet = await sheetOf(actor, tab);
  await change(actor);
  return () => redraw(sheet);
};

const unsaved: any[] = [];

const preparing = (count) => () => {
  const make = () => new Actor.implementation(someCreature("character", 30));
  unsaved.push(...times(Math.max(0, count - unsaved.length), make));
  const actors = unsaved.slice(0, count);
  return () => actors.forEach((actor) => actor.prepareData());
};

export const DRAWING = {
  "Pool change, Inventory tab": redrawing("inventory", changePool, patching),
  "Quantity change, Inventory tab": redrawing("inventory", changeQuantity, patching),
  "Full redraw, Inventory tab": redrawing("inventory", changePool, everyPart),
  "Pool change, first tab": redrawing("play", changePool, patching),
  "Full redraw, first tab": redrawing("play", changePool, everyPart),
  "Open with 100 items, Inventory tab": opening(100, "inventory"),
  "Open with 1,000 items, Inventory tab": opening(1000, "inventory"),
  "Open with 100 items, first tab": opening(100, "play"),
  "Open with 1,000 items, first tab": opening(1000, "play"),
  "Prepare 1,000 actors of 30 items": preparing(1000),
  "Prepare 10,000 actors of 30 items": preparing(10_000),
  ...ABILITIES,
  ...FINDER,
};
