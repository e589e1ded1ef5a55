import { effectData } from "../support/actors.ts";
import { EXAMPLES, spellOf } from "../support/example-abilities.ts";

export const createPack = (name, type, more = {}) =>
  foundry.documents.collections.CompendiumCollection.createCompendium({ name, type, label: `Our ${name}`, ...more });

export const example = ({ changes, ...data }) => ({
  ...structuredClone(data),
  effects: changes.map(([key, value]) => effectData(data.name, key, value)),
});

/** A little of everything that a book can hold. */
export async function fillLibrary() {
  const magic = await Folder.create({ name: "Magic", type: "Item", color: "#aa3300" });
  const fire = await Folder.create({ name: "Fire", type: "Item", folder: magic.id });
  const relics = await createPack("relics", "Item");
  const cursed = await Folder.create({ name: "Cursed", type: "Item" }, { pack: relics.collection });
  const curse = { ...effectData("Curse", "system.adjust.armor", -2), duration: { rounds: 3 } };
  const ring = await Item.create(
    { name: "Ring", type: "gear", folder: cursed.id, effects: [curse] },
    { pack: relics.collection },
  );
  const spell = {
    ...spellOf(3, { outcomes: [{ kind: "damage", amount: "2d6", type: "fire" }] }),
    description: `<p>Needs the @UUID[${ring.uuid}]{Ring} &amp; a spark.</p>`,
  };
  const keen = { _id: "keenEyes00000001", name: "Keen Eyes", type: "perk", system: { description: "<p>Sharp.</p>" } };
  const [flare] = await Item.createDocuments([
    { name: "Flare", type: "spell", folder: fire.id, ownership: { default: 2 }, system: spell },
    { name: "Rope", type: "gear", system: { price: 7 } },
    { name: "Kit", type: "container", system: { contents: [{ name: "Chalk", type: "gear" }] } },
    { name: "Elf", type: "ancestry", system: { features: [keen] } },
  ]);
  const bosses = await createPack("bosses", "Actor", { ownership: { PLAYER: "NONE", ASSISTANT: "OWNER" } });
  const items = [example(EXAMPLES.flamingSword), flare.toObject()];
  await Actor.create(
    { name: "Lich", type: "npc", items, system: { biography: `@UUID[${flare.uuid}]` } },
    { pack: bosses.collection },
  );
  await Actor.create({ name: "Wolf", type: "npc", effects: [effectData("Hide", "system.adjust.armor", 1)] });
  await game.realmspire.houseRules.set({
    "pools/health/formula": "6 * END",
    "conditions/houseHexed": { name: "Hexed" },
  });
}

const OF_THE_WORLD = new Set([
  "createdTime",
  "modifiedTime",
  "lastModifiedBy",
  "coreVersion",
  "systemId",
  "systemVersion",
]);

/** All that the server stores of the kinds that a book holds, read apart from the code under test. */
export function storedLibrary(world) {
  const { documents, compendia = [], settings } = world.snapshot();
  const byId = (list = []) => Object.fromEntries(list.map((each) => [each._id, each]));
  const library = {
    items: byId(documents.Item),
    npcs: byId(documents.Actor.filter(({ type }) => type === "npc")),
    folders: byId(documents.Folder),
    packs: compendia.map(({ name, label, type, documents: entries, folders }) => [
      name,
      label,
      type,
      byId(entries),
      byId(folders),
    ]),
    rules: settings["realmspire.houseRules"],
  };
  const tidy = (key, value) => (OF_THE_WORLD.has(key) ? undefined : key === "ownership" ? value.default : value);
  return JSON.parse(JSON.stringify(library, tidy));
}
