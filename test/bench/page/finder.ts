// The finder on 5,000 entries: copies of the shipped equipment, spells and perks, each with a name and text of its own.
import { closeWindows, find, ourWindows, redrawn, type } from "./hands.ts";
import { someCreature, someName, times } from "./inputs.ts";

const ENTRIES = 5000;

async function stockWorld() {
  if (game.items.size >= ENTRIES) return;
  const packs = ["equipment", "spells", "perks"].map((name) => game.packs.get(`realmspire.${name}`).getDocuments());
  const originals = (await Promise.all(packs)).flat();
  const entries = times(ENTRIES, (index) => {
    const data = game.items.fromCompendium(originals[index % originals.length], { clearFolder: true });
    const description = `${data.system.description}<p>${times(20, someName).join(" ")}.</p>`;
    return { ...data, name: `${someName()} ${data.name}`, system: { ...data.system, identifier: "", description } };
  });
  await Item.createDocuments(entries);
}

async function openForSeeker() {
  await stockWorld();
  const actor =
    game.actors.getName("Seeker") ?? (await Actor.create({ ...someCreature("character", 30), name: "Seeker" }));
  return () => game.realmspire.openFinder({ actor, qualifies: true });
}

/** Each text has other results than the one before it, so every row is drawn anew. */
const TYPED = ["ka", "fire", "weapons under 20 galleons", "mir sword", "reroll", "vorul damage"];
let keystrokes = 0;

async function typing() {
  const isFinder = ({ options }) => options.classes.includes("rs-finder");
  if (!ourWindows().some(isFinder)) await (await openForSeeker())();
  const finder = ourWindows().find(isFinder);
  const box = find(finder.element, "[name=search]");
  box.focus();
  return () => redrawn(finder, () => type(box, TYPED[keystrokes++ % TYPED.length]));
}

const opening = (isFirst) => async () => {
  await closeWindows();
  const open = await openForSeeker();
  // A change of rules makes the finder forget what it has read.
  if (isFirst) Hooks.callAll("realmspire.rulesChanged");
  return open;
};

export const FINDER = {
  "Finder: a keystroke among five thousand entries": typing,
  "Finder: first opening with 5,000 entries": opening(true),
  "Finder: later opening with 5,000 entries": opening(false),
};
