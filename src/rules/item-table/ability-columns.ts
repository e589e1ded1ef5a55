import { MAGIC_POOL, type Ability } from "../abilities/ability.ts";
import { formulaFaults } from "../abilities/problems.ts";
import { isWithin, LIMITS } from "../limits.ts";
import { finder } from "../stat-block/vocabulary.ts";
import { ABILITY, WITH_ABILITY } from "./ability-values.ts";
import { followedBy, forTypes, type Column, type Field, type Fields, type Read } from "./fields.ts";
import { storedFormula } from "../abilities/typed.ts";

const USED = ["spell", "gear", "perk"] as const;
const PRICE = /^(?:(\D+?):? ?)?(\d+)(?: ?[-–—] ?(\d+))? ?(\D*)$/;

/** The columns for what using an item does, or what a weapon's hits do besides. */
export function abilityColumns(fields: Fields): Record<string, Column> {
  const { skills, defences, damageTypes, conditions, choice, kinds } = fields.words;
  const flag = (path: string): Field => fields.flag(ABILITY + path);
  const named = (path: string, spellings: typeof skills): Field => fields.named(ABILITY + path, spellings, "");
  const [damage, damageType] = [formulaField("damage.amount", fields, true), named("damage.type", damageTypes)];
  const extraType = named("extraDamage.type", damageTypes);
  const modifier = formulaField("resist.modifier", fields);
  const half = fields.word(`${ABILITY}resist.half`, true, choice("half"));
  const resist = followedBy(followedBy(named("resist.skill", skills), modifier), half);
  const duration = durationField(fields);
  const [magicFirst, poolNamed] = [pricesField(fields, MAGIC_POOL), pricesField(fields)];
  const targets = named("targets", fields.choices("self", "one", "several"));
  const range = fields.distance(`${ABILITY}range`);
  const ranges = [
    fields.word(`${ABILITY}range`, 1, choice("touch")),
    fields.word(`${ABILITY}targets`, "self", choice("self")),
  ];
  const actions = {
    none: [...choice("none"), ...choice("free"), ...choice("no")],
    action: choice("action"),
    spell: kinds.spell,
  };

  return {
    cost: { spell: magicFirst, perk: poolNamed },
    mana: forTypes(WITH_ABILITY, magicFirst),
    useCost: { ...forTypes(WITH_ABILITY, poolNamed), spell: magicFirst },
    action: forTypes(USED, named("action", actions)),
    consumable: { gear: flag("usesUpItem") },
    targets: forTypes(USED, targets),
    range: forTypes(USED, {
      ...range,
      read: (cell) => [range, ...ranges].map((field) => field.read(cell)).find(Boolean),
      write: (values) => (values[`${ABILITY}range`] ? range.write(values) : ""),
    }),
    test: forTypes(USED, named("test.skill", skills)),
    against: forTypes(USED, named("test.against", defences)),
    resist: forTypes(WITH_ABILITY, resist),
    resistModifier: forTypes(WITH_ABILITY, modifier),
    half: forTypes(USED, flag("resist.half")),
    damage: forTypes(USED, followedBy(damage, damageType)),
    damageType: forTypes(USED, damageType),
    extraDamage: { weapon: followedBy(formulaField("extraDamage.amount", fields, true), extraType) },
    extraType: { weapon: extraType },
    ignoreArmor: forTypes(USED, flag("damage.ignoreArmor")),
    magic: forTypes(USED, flag("damage.magic")),
    healing: forTypes(USED, formulaField("heal.amount", fields, true)),
    free: forTypes(USED, flag("heal.free")),
    condition: forTypes(WITH_ABILITY, followedBy(named("condition.condition", conditions), duration)),
    duration: forTypes(WITH_ABILITY, duration),
    concentration: forTypes(USED, flag("condition.concentration")),
  };
}

/** `-2`, `INT / 2`, or with dice `2d6 + STR`. */
function formulaField(name: string, fields: Fields, hasDice = false): Field {
  const path = ABILITY + name;
  const dice = fields.dice(path);
  const read = (cell: string): Read | undefined => {
    const rolled = hasDice ? dice.read(cell) : undefined;
    if (rolled && !rolled.rest) return rolled;
    const text = fields.isNone(cell) ? "" : storedFormula(cell, fields.words, hasDice);
    if (text && formulaFaults(text, hasDice, fields.words).length > 0) return rolled;
    return { values: { [path]: text === "0" ? "" : text } };
  };
  // As a number, `-2` needs no guard against a spreadsheet.
  const write: Field["write"] = (values) => {
    const text = `${values[path] ?? ""}`;
    return /^-\d+$/.test(text) ? Number(text) : text;
  };
  return { paths: [path], read, write };
}

/** `3`, `3 rounds`, `for 1 minute`, `INT hours`. */
function durationField(fields: Fields): Field {
  const { choice } = fields.words;
  const [path, unitPath] = [`${ABILITY}condition.duration`, `${ABILITY}condition.unit`];
  const units = fields.choices("rounds", "minutes", "hours");
  const timed = followedBy(formulaField("condition.duration", fields), fields.named(unitPath, units));
  const never = fields.word(path, "", choice("instant"));
  return {
    paths: [path, unitPath],
    read(cell) {
      const [first = "", ...others] = cell.split(" ");
      const read =
        never.read(cell) ?? timed.read(choice("during").includes(first.toLowerCase()) ? others.join(" ") : cell);
      return read?.values[path] ? { values: { [unitPath]: "rounds", ...read.values } } : read;
    },
    write: ({ [path]: count, [unitPath]: unit }) =>
      count ? `${count} ${units[`${unit}`]?.[count === "1" ? 1 : 0]}` : "",
  };
}

/** `1 Might, 1 Focus`, `2-6 Mana`. A number that stands alone is of the `usual` pool, if the game has it. */
function pricesField(fields: Fields, usual?: string): Field {
  const { pools, choice } = fields.words;
  const path = `${ABILITY}prices`;
  const find = finder(pools);
  const free = fields.word(path, "", [...choice("free"), ...choice("no")]);
  const priceIn = (text: string): Ability["prices"] => {
    const [found, before, low, high = "0", after] = PRICE.exec(text.trim()) ?? [];
    const word = `${before ?? ""}${after}`;
    const pool = word ? find(word) : usual;
    const [amount, upTo] = [Number(low), Number(high)];
    const isValid = isWithin(amount, LIMITS.amount) && isWithin(upTo, LIMITS.amount) && (upTo === 0 || upTo > amount);
    return found && pool && pools[pool] && isValid ? [{ pool, amount, upTo }] : [];
  };
  return {
    paths: [path],
    read(cell) {
      if (fields.isNone(cell) || free.read(cell)) return { values: { [path]: "" } };
      const parts = cell
        .replaceAll(/\p{L}+/gu, (word) => (choice("and").includes(word.toLowerCase()) ? "," : word))
        .split(/[,;+&]+(?: ,)?/);
      // Only the first price may be a range.
      const prices = parts.flatMap(priceIn).toSorted((a, b) => b.upTo - a.upTo);
      const isWhole = new Set(prices.map(({ pool }) => pool)).size === parts.length && !prices[1]?.upTo;
      return isWhole ? { values: { [path]: JSON.stringify(prices) } } : undefined;
    },
    write: (values) =>
      (JSON.parse(`${values[path] ?? ""}` || "[]") as Ability["prices"])
        .map(({ pool, amount, upTo }) => `${amount}${upTo > amount ? `-${upTo}` : ""} ${pools[pool]?.[0] ?? pool}`)
        .join(", "),
  };
}
