import { LIMITS } from "../limits.ts";
import { mapValues } from "../records.ts";
import type { Spellings } from "../stat-block/stat-block.ts";
import { numeral } from "../text/numerals.ts";
import { abilityColumns } from "./ability-columns.ts";
import { Fields, forTypes, paired, type Column, type Field } from "./fields.ts";
import { ITEM_TYPES, type ItemWords } from "./item-table.ts";

const PHYSICAL = ["weapon", "armor", "gear", "container"] as const;
const PERK_RANKS = [1, 2, 3, 4, 5];

/** The columns of figures, in the order of an export. One may mean a different field for each type, as Cost does. */
export function columnsFor(words: ItemWords): Record<string, Column> {
  const fields = new Fields(words);
  const choices = (...keys: (keyof ItemWords["choices"])[]): Spellings =>
    Object.fromEntries(keys.map((key) => [key, words.choices[key]]));
  const price = fields.money("price");
  const twoHanded = fields.dice("twoHandedDamage");
  const longRange = fields.distance("range.long");
  const neededRank = rankField("requires.rank");
  const abilities = abilityColumns(fields);

  const own: Record<string, Column> = {
    price: forTypes(PHYSICAL, price),
    bulk: forTypes(PHYSICAL, fields.number("bulk", LIMITS.bulk, words.bulk)),
    quantity: forTypes(PHYSICAL, fields.number("quantity", LIMITS.quantity, ["x"], 1)),
    damage: {
      weapon: paired(fields.dice("damage", "0"), /^([^(/]+?) ?[(/] ?([^()]*d\d[^()]*)\)?$/i, twoHanded, {
        hands: "versatile",
      }),
    },
    twoHandedDamage: { weapon: twoHanded },
    hands: { weapon: fields.named("hands", choices("one", "versatile", "two"), "one") },
    ranged: { weapon: fields.flag("ranged") },
    reach: { weapon: fields.distance("reach") },
    range: { weapon: rangeField(fields.distance("range.normal"), longRange) },
    longRange: { weapon: longRange },
    ammunition: { weapon: fields.text("ammunition") },
    attackSkill: { weapon: fields.named("skill", words.skills, "") },
    against: { weapon: fields.named("against", words.defences, "") },
    missDamage: { weapon: fields.number("missDamage", LIMITS.amount, [], null) },
    kind: { armor: fields.named("kind", choices("light", "heavy", "shield")) },
    rating: { armor: fields.number("rating", LIMITS.amount, words.columns.rating) },
    wards: { armor: fields.flag("wards") },
    damaged: forTypes(["weapon", "armor"], fields.number("damaged", LIMITS.amount)),
    natural: forTypes(["weapon", "armor"], fields.flag("natural")),
    capacity: { container: fields.number("capacity", LIMITS.bulk, words.bulk, null) },
    weightlessWorn: { container: fields.flag("weightlessWorn") },
    consumable: { gear: fields.flag("consumable") },
    spelltome: { gear: fields.flag("spelltome") },
    cost: forTypes(PHYSICAL, price),
    memorised: { spell: fields.flag("memorised") },
    rank: { perk: rankField("rank") },
    needsSkill: { perk: paired(fields.named("requires.skill", words.skills, ""), /^(.+) (\S+)$/, neededRank) },
    needsRank: { perk: neededRank },
    needsPerk: { perk: fields.text("requires.perk") },
    needs: { perk: fields.text("needs") },
    repeats: { perk: fields.flag("repeats") },
    size: { ancestry: fields.text("size") },
    ...mapValues(words.ruleset.attributes, (_, key) => ({
      ancestry: fields.number(`offsets.${key}`, LIMITS.modifier),
    })),
    starter: forTypes(ITEM_TYPES, fields.flag("starter")),
  };
  return mapValues({ ...own, ...abilities }, (_, key) => ({ ...own[key], ...abilities[key] }));
}

/** `II`, `2` or `Rank 2`. */
function rankField(path: string): Field {
  return {
    paths: [path],
    read(cell) {
      const typed = cell
        .replace(/^\p{L}{4,} /u, "")
        .replace(/[.,]0+$/, "")
        .toUpperCase();
      const rank = PERK_RANKS.find((each) => typed === `${each}` || typed === numeral(each));
      return rank === undefined ? undefined : { values: { [path]: rank } };
    },
    write: (values) => Number(values[path]),
  };
}

/** In `80/320 ft` the unit is that of both, and the slash is no fraction. */
function rangeField(normal: Field, long: Field): Field {
  return {
    ...normal,
    read(cell) {
      const [, near, far, unit = ""] = /^(\d+)[\p{L} .']*\/ ?(\d+)(.*)$/u.exec(cell) ?? [];
      if (!near) return normal.read(cell);
      const [a, b] = [normal.read(`${near}${unit}`), long.read(`${far}${unit}`)];
      return a && b && { values: { ...a.values, ...b.values } };
    },
  };
}
