// Generated documents. They draw on the double's dice, so one seed repeats the inputs and the rolls.
import { randomUniform } from "../../double/loaded-dice.ts";

const ATTRIBUTES = ["strength", "endurance", "agility", "perception", "intellect", "willpower", "charisma", "luck"];
const SKILLS = ["athletics", "dodge", "fightingStyle", "observation", "stealth", "survival"];

/** Enough of everything that no run ends in a refusal. */
const PLENTY = { health: 900, mana: 900, stamina: 90, luck: 90, capacity: 9000 };

export const between = (min, max) => min + Math.floor(randomUniform() * (max - min + 1));
export const pick = (list) => list[between(0, list.length - 1)];
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

const word = () => times(3, () => pick(["ka", "lo", "mir", "dun", "eth", "sa", "vor", "ul"])).join("");
export const someName = () => `${word()} ${word()}`.replaceAll(/\b\w/g, (letter) => letter.toUpperCase());

export const equipment = await game.packs.get("realmspire.equipment").getDocuments();
const stock = equipment.map((entry) => game.items.fromCompendium(entry, { clearFolder: true }));
const containers = stock.filter(({ type }) => type === "container");
const goods = stock.filter(({ type }) => type !== "container");

function copy(data, system, name = `${data.name} of ${word()}`) {
  return { ...data, _id: foundry.utils.randomID(), name, system: { ...data.system, ...system } };
}

/** A wielded longsword, then the shipped equipment at random: a tenth is containers, and a third is packed in them. */
export function someItems(count) {
  const longsword = stock.find(({ system }) => system.identifier === "longsword");
  const bags = times(Math.floor(count / 10), () => copy(pick(containers), { capacity: null }));
  const loose = times(count - bags.length - 1, (index) => {
    const container = bags.length > 0 && index % 3 === 0 ? pick(bags)._id : null;
    return copy(pick(goods), { quantity: between(1, 5), container });
  });
  return [copy(longsword, { carry: "equipped" }, "Longsword"), ...bags, ...loose];
}

export function someCreature(type, itemCount, system = {}) {
  return {
    name: someName(),
    type,
    items: someItems(itemCount),
    system: {
      attributes: Object.fromEntries(ATTRIBUTES.map((key) => [key, { score: between(9, 14) }])),
      skills: Object.fromEntries(SKILLS.map((key) => [key, { rank: between(1, 2) }])),
      money: between(100, 900),
      ...system,
    },
  };
}

export const sturdy = (type, itemCount) => someCreature(type, itemCount, { overrides: PLENTY });

export function someItemTable(count) {
  const row = (index) =>
    [
      `${pick(goods).name} of ${word()} ${index}`,
      `${between(1, 900)} gl`,
      "1/2",
      pick(["1d8", "2d6 + 1", ""]),
      someName(),
    ].join("\t");
  return ["Name\tPrice\tBulk\tDamage\tDescription", ...times(count, row)].join("\n");
}

export function someStatBlocks(count) {
  const scores = () =>
    ["STR", "END", "AGI", "PER", "INT", "WLP", "CHA", "LCK"].map((key) => `${key} ${between(4, 16)}`);
  const gear = () => times(3, () => pick(goods).name);
  const block = () =>
    `${someName()}\n${scores().join(", ")}\nSkills: Athletics II, Dodge I\nGear: ${gear().join("; ")}`;
  return times(count, block).join("\n\n");
}
