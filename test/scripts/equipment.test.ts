import { expect, test } from "vitest";
import { readPackSources } from "../../scripts/packs.ts";

const { equipment } = readPackSources();
const bySlug = Object.fromEntries(equipment.map((item) => [item.system.identifier, item]));
const weapons = equipment.filter(({ type }) => type === "weapon");

test("holds the gear that the rules and the starting kits name", () => {
  const named = `longsword dagger shortbow arrow quarterstaff mace spear leather-armor chain-shirt round-shield backpack
    torch rations rope waterskin bedroll lockpick spelltome healing-potion first-aid-kit caltrops hunting-trap chain
    crowbar lantern oil-flask lock`.split(/\s+/);
  expect(named.filter((slug) => !bySlug[slug])).toEqual([]);
});

test("keeps the figures that the rules give, and marks every entry with others as a starter", () => {
  expect(bySlug.longsword.system.bulk).toBe(2);
  expect(bySlug.backpack.system).toMatchObject({ bulk: 4, weightlessWorn: true });
  expect(bySlug.spelltome.system).toMatchObject({ bulk: 1, price: 100 });
  expect(equipment.filter(({ system }) => !system.starter).map(({ name }) => name)).toEqual(["Spelltome"]);
});

test("ids stay as released, since worlds link to them", () => {
  expect(bySlug.longsword._id).toBe("aef20c7993f62ba7");
});

test("every entry has a description and an icon of its own", () => {
  expect(equipment.filter(({ system }) => !/^<p>.+<\/p>$/.test(system.description))).toEqual([]);
  expect(new Set(equipment.map(({ img }) => img)).size).toBe(equipment.length);
});

test("ammunition is gear of this pack", () => {
  const used = new Set(weapons.map(({ system }) => system.ammunition).filter(Boolean));
  expect(new Set([...used].map((slug) => bySlug[slug]?.type))).toEqual(new Set(["gear"]));
});

test("at scores of 10, the best blow of each two-handed melee weapon passes a Wound Threshold of 15", () => {
  const heavy = weapons.filter(({ system }) => system.hands === "two" && !system.ranged);
  const best = heavy.map(({ system }) => system.damage.split("d").reduce((count, faces) => count * faces, 1) + 5);
  expect(heavy).not.toHaveLength(0);
  expect(Math.min(...best)).toBeGreaterThan(15);
});
