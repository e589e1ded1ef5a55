import { PHYSICAL as PHYSICAL_DAMAGE } from "../combat/hit.ts";
import { numbersOpenTo, ORIGIN_TYPES, originNumbers } from "../advancement/origins.ts";
import { finder } from "../stat-block/vocabulary.ts";
import { LIMITS } from "../limits.ts";
import { mapValues } from "../records.ts";
import type { Spellings } from "../stat-block/stat-block.ts";
import { numeral } from "../text/numerals.ts";
import { abilityColumns } from "./ability-columns.ts";
import { Fields, followedBy, forTypes, paired, type Column, type Field } from "./fields.ts";
import { ITEM_TYPES, type ItemWords } from "./item-table.ts";

const PHYSICAL = ["weapon", "armor", "gear", "container"] as const;
const PERK_RANKS = [1, 2, 3, 4, 5];
/** `1d8 (1d10)`, and `1d8 + 1d6 fire`. */
const WITH_TWO_HANDED = /^(?=[^(/]*d ?\d)([^(/]+?) ?(?:\((?=.*\)$)|\/) ?([^()]*d\d[^()a-ce-z]*)\)?$/i;
const WITH_EXTRA = /^(?!.*d\d.*\+ ?\d*d\d+[^+]* \p{L}.*\+)(.*d\d.*?) ?\+ ?(\d*d\d+(?: ?[-+] ?\d+)? \p{L}[\p{L} ]*)$/iu;

/** Other headings for the price or the cost to use, which are read but never written. */
export const ALIASES = ["cost", "mana"];

/** The columns of figures, in the order of an export. One may mean a different field for each type, as Cost does. */
export function columnsFor(words: ItemWords): Record<string, Column> {
  const fields = new Fields(words);
  const price = fields.money("price");
  const twoHanded = fields.dice("twoHandedDamage");
  const longRange = fields.distance("range.long");
  const neededRank = rankField("requires.rank", words);
  const abilities = abilityColumns(fields);
  const damageType = fields.named("damageType", words.damageTypes, PHYSICAL_DAMAGE);
  const damage = followedBy(
    paired(followedBy(fields.dice("damage", "0"), damageType), WITH_TWO_HANDED, twoHanded, { hands: "versatile" }),
    damageType,
  );

  const own: Record<string, Column> = {
    price: forTypes(PHYSICAL, price),
    bulk: forTypes(PHYSICAL, fields.bulk("bulk")),
    quantity: forTypes(PHYSICAL, fields.number("quantity", LIMITS.quantity, ["x"], 1)),
    damage: {
      weapon: paired(damage, WITH_EXTRA, abilities.extraDamage?.weapon as Field),
    },
    damageType: { weapon: damageType },
    twoHandedDamage: { weapon: twoHanded },
    hands: { weapon: fields.named("hands", fields.choices("one", "versatile", "two"), "one") },
    ranged: { weapon: fields.flag("ranged") },
    reach: { weapon: fields.distance("reach") },
    range: { weapon: rangeField(fields.distance("range.normal"), longRange) },
    longRange: { weapon: longRange },
    ammunition: { weapon: fields.name("ammunition") },
    attackSkill: { weapon: fields.named("skill", words.skills, "") },
    against: { weapon: fields.named("against", words.defences, "") },
    missDamage: { weapon: fields.number("missDamage", LIMITS.amount, [], null) },
    kind: { armor: fields.named("kind", fields.choices("light", "heavy", "shield")) },
    rating: { armor: fields.number("rating", LIMITS.amount, words.columns.rating) },
    wards: { armor: fields.flag("wards") },
    damaged: forTypes(["weapon", "armor"], fields.number("damaged", LIMITS.amount)),
    natural: forTypes(["weapon", "armor"], fields.flag("natural")),
    capacity: { container: fields.bulk("capacity", null) },
    weightlessWorn: { container: fields.flag("weightlessWorn") },
    spelltome: { gear: fields.flag("spelltome") },
    cost: forTypes(PHYSICAL, price),
    memorised: { spell: fields.flag("memorised") },
    rank: { perk: rankField("rank", words) },
    needsSkill: { perk: paired(fields.named("requires.skill", words.skills, ""), /^(.+) (\S+)$/, neededRank) },
    needsRank: { perk: neededRank },
    needsPerk: { perk: fields.name("requires.perk") },
    needs: { perk: fields.text("needs") },
    repeats: { perk: fields.flag("repeats") },
    size: { ancestry: fields.text("size") },
    ...mapValues(words.ruleset.attributes, (_, key) => ({
      ancestry: fields.number(`offsets.${key}`, LIMITS.modifier),
    })),
    trained: { class: trainedField(words.trainable, fields) },
    starter: forTypes(ITEM_TYPES, fields.flag("starter")),
  };
  for (const type of ORIGIN_TYPES) {
    for (const { key } of numbersOpenTo(words.ruleset, type))
      own[key] = { ...own[key], [type]: numberField(type, key, fields) };
  }
  return mapValues({ ...own, ...abilities }, (_, key) => ({ ...own[key], ...abilities[key] }));
}

/** A number, or a formula of attributes, for a pool or a stat that an ancestry or a class has a say in. */
function numberField(type: string, key: string, fields: Fields): Field {
  const text = fields.text(`numbers.${key}`);
  const works = (cell: string): boolean => originNumbers(fields.words.ruleset, type, { [key]: cell }, {}).length > 0;
  return { ...text, read: (cell) => (fields.isNone(cell) || works(cell) ? text.read(cell) : undefined) };
}

/** `Body, Agility`. */
function trainedField(stats: Spellings, fields: Fields): Field {
  const keys = Object.keys(stats);
  const find = finder(stats);
  return {
    paths: keys.map((key) => `trained.${key}`),
    read(cell) {
      const listed = fields.isNone(cell) ? [] : cell.split(/[,;/]/).map(find);
      const values = Object.fromEntries(keys.map((key) => [`trained.${key}`, listed.includes(key)]));
      return listed.includes(undefined) ? undefined : { values };
    },
    write: (values) => keys.flatMap((key) => (values[`trained.${key}`] ? stats[key]?.[0] : [])).join(", "),
  };
}

/** `II`, `2` or `Rank 2`. */
function rankField(path: string, { columns }: ItemWords): Field {
  const spelt = (rank: number): string[] =>
    [`${rank}`, numeral(rank)].flatMap((each) => [each, `${columns.rank?.[0]} ${each}`]);
  const read: Field["read"] = (cell) => {
    const typed = cell.replace(/[.,]0+$/, "").toLowerCase();
    const rank = PERK_RANKS.find((each) => spelt(each).some((text) => text.toLowerCase() === typed));
    return rank ? { values: { [path]: rank } } : undefined;
  };
  return { paths: [path], read, write: (values) => Number(values[path]) };
}

/** In `80/320 ft` the unit is that of both, and the slash is no fraction. `60/20` is no range. */
function rangeField(normal: Field, long: Field): Field {
  return {
    ...normal,
    paths: [...normal.paths, ...long.paths],
    read(cell) {
      const [, near, nearUnit = "", far, farUnit = ""] = /^(\d+)([\p{L} .'’]*)\/ ?(\d+)(.*)$/u.exec(cell) ?? [];
      if (!near) return normal.read(cell);
      if (Number(far) < Number(near)) return undefined;
      const [a, b] = [normal.read(`${near}${nearUnit.trim() || farUnit}`), long.read(`${far}${farUnit || nearUnit}`)];
      return a && b && { values: { ...a.values, ...b.values } };
    },
  };
}
