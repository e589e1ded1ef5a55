import { TEXT_LENGTH_LIMIT } from "../limits.ts";
import { mapValues, own } from "../records.ts";
import { answersTo, questionOf, SKIP, type Choices, type Doubt, type Mark } from "../table/marks.ts";
import { fold } from "../text/fold.ts";
import { readMeasure } from "../text/measures.ts";
import { isForTwoHands, ROLL, SECRET, STRUCK } from "../text/pasted-text.ts";
import { hasTwoReadings } from "../text/typed-number.ts";
import { ABILITY } from "./ability-values.ts";
import { columnsFor } from "./columns.ts";
import { Fields, type Column, type Field, type Read } from "./fields.ts";
import type { Heading } from "./headings.ts";
import {
  ITEM_TYPES,
  type ItemRow,
  type ItemType,
  type ItemWords,
  type Kind,
  type Value,
  type Values,
} from "./item-table.ts";

const DICE_COLUMNS = new Set(["damage", "healing", "test", "resist", "condition"]);
/** Foundry refuses a whole item whose picture has another ending. */
const IMAGE = /^$|\.(?:apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(?:\?.*)?$/i;

export interface Cell {
  readonly key: string;
  readonly text: string;
  readonly heading: Heading;
  readonly mark: Mark;
}

/** This is a row whose type may still have to be inferred. */
export type NamedRow = Pick<ItemRow, "marked" | "name"> & { cells: readonly Cell[]; kind: Kind | undefined };
/** Gives the types of the items that a row could update. */
export type TypesOf = (name: string, identifier: string | undefined) => ItemType[];

/** Reads a row as it stands, whatever item it may go on to update, and marks each of its cells. */
export class RowReader {
  readonly columns: Readonly<Record<string, Column>>;
  readonly fields: Fields;
  /** Whether the text has pounds or feet anywhere, so that a distance with no unit may be in feet. */
  readonly #isImperial: boolean;
  readonly #weightUnits = new Map<Heading, string>();

  constructor(
    readonly words: ItemWords,
    readonly choices: Choices,
    lines: readonly string[],
  ) {
    const taught = (key: string): string[] =>
      answersTo(choices, "damageType").flatMap(([word, type]) => (type === key ? word : []));
    const damageTypes = mapValues(words.damageTypes, (spelt, key) => [...spelt, ...taught(key)]);
    this.columns = columnsFor({ ...words, damageTypes });
    this.fields = new Fields(words);
    const units = lines.slice(0, 300).flatMap((line) => line.match(/(?<=[\d(] ?)\p{L}+/gu) ?? []);
    this.#isImperial = units.some((unit) => this.fields.says("imperial", unit));
  }

  /** In a column of weights where some cells have a foreign unit, a bare number has that unit too, and is not Bulk. */
  shareWeightUnits(rows: readonly NamedRow[]): void {
    const isBulk = (word: string): boolean => this.words.bulk.some((each) => fold(each) === fold(word));
    for (const { key, text, heading } of rows.flatMap(({ cells }) => cells)) {
      const isOpen = (key === "bulk" || key === "capacity") && !this.#weightUnits.has(heading);
      const unit = isOpen && !isBulk(heading.text) && readMeasure(text)?.unit;
      if (unit && !isBulk(unit)) this.#weightUnits.set(heading, unit);
    }
  }

  read({ marked, name, cells, kind }: NamedRow, typesOf: TypesOf): ItemRow {
    const { type, values: implied }: Kind = kind ?? { type: this.#likeliestType(name, cells, typesOf) };
    const values: Record<string, Value> = {};
    const [covered, unread] = [new Set<string>(), new Set<string>()];
    const [texts, described]: [Record<string, string>, string[]] = [{}, []];
    const properties = type === "weapon" ? this.#propertyCells(cells) : [];
    for (const cell of [...cells, ...this.#damageTypeCells(cells), ...properties]) {
      const { key, text, heading, mark: shown } = cell;
      const field = own(this.columns, key)?.[type];
      const { read, doubt } = field && text && text.length <= TEXT_LENGTH_LIMIT ? this.#readCell(field, cell) : {};
      const clashes = Object.entries(read?.values ?? {}).some(([path, value]) => (values[path] ?? value) !== value);
      const isText = key === "html" || (key === "identifier" && text.length <= TEXT_LENGTH_LIMIT);
      for (const path of field?.paths ?? []) (text && (!read || clashes) ? unread : covered).add(path);
      let lost: Doubt | undefined;
      if (key === "description" || key === "properties") {
        const isLabelled = !heading.isKnown || key === "properties";
        described.push(!isLabelled ? text : text && !this.fields.isNone(text) ? `${heading.text}: ${text}` : "");
        if (SECRET.test(text)) shown.doubts.push({ cause: "openSecret" });
      } else if (isText || (key === "image" && text.length <= TEXT_LENGTH_LIMIT && IMAGE.test(text))) texts[key] = text;
      else if (field && read && !clashes) {
        Object.assign(values, read.values);
        shown.became = [shown.became, this.#caption(field, type, cell, read)].filter(Boolean).join(", ");
        const mayBeOther = key === "damage" && "twoHandedDamage" in read.values && !isForTwoHands(text);
        const cause = /damage/i.test(key) && ROLL.test(text) ? "roll" : mayBeOther && "twoHands";
        if (doubt ?? cause) shown.doubts.push(doubt ?? { cause: `${cause}` });
        const isType = /damage/i.test(key) && /^\p{L}+$/u.test(`${read.rest}`);
        if (read.rest)
          lost = { text: read.rest, cause: "cell", ...(isType && { cause: "damageType", subject: read.rest }) };
      } else if (text && key !== "name" && key !== "type" && (field ?? !this.fields.isNo(text))) {
        shown.became = SKIP;
        if (key && key !== SKIP) lost = doubt ?? { cause: "cell" };
      }
      if (lost) shown.doubts.push(lost);
      else if (key && key !== SKIP && shown.doubts.length === 0 && STRUCK.test(text))
        shown.doubts.push({ cause: "struck" });
      if (lost && this.choices[questionOf(lost)] === "description") {
        described.push(`${heading.text}: ${text}`);
        if (shown.became === SKIP) shown.became = `${this.words.columns.description?.[0]}`;
      }
    }
    const all = { ...implied, ...values };
    const guesses = this.#complete(type, name, all, cells);
    if (this.#isOdd(all)) cells.find(({ key }) => key === "name")?.mark.doubts.push({ cause: "oddRow" });
    const paragraphs = described.flatMap((text) => text.split("\n").flatMap((line) => line.trim() || []));
    const { identifier, image, html } = texts;
    const description = described.length > 0 || html !== undefined ? { paragraphs, html: html ?? "" } : undefined;
    const hasOwnText = html !== undefined || cells.some(({ key }) => key === "description");
    const cleared = [...covered].filter((path) => !(path in all) && !unread.has(path));
    return { marked, name, type, values: all, ...guesses, cleared, identifier, image, description, hasOwnText };
  }

  /** Adds to the values what follows from them, and returns what can only be guessed. */
  #complete(
    type: ItemType,
    name: string,
    values: Record<string, Value>,
    cells: readonly Cell[],
  ): Pick<ItemRow, "inferred" | "doubts"> {
    if (type === "armor" && !values.kind) {
      const headings = cells.map(({ text, heading }) => text && heading.text);
      const isShield = this.fields.says("shield", [name, ...headings].join(" "));
      return {
        inferred: { kind: isShield ? "shield" : (this.choices["armorKind:"] ?? "light") },
        doubts: [isShield ? "shield" : "armorKind"],
      };
    }
    if (type !== "weapon") return { inferred: {}, doubts: [] };
    if (values.ammunition) values.ranged ??= true;
    if (values.twoHandedDamage) values.hands ??= "versatile";
    if (values["range.normal"]) values["range.long"] ??= values["range.normal"];
    const isBow = !("ranged" in values) && this.fields.says("shoots", name);
    const isThrown = Boolean(values["range.normal"]) && !("ranged" in values || "reach" in values || isBow);
    const ranged = isBow || (isThrown && this.choices["thrown:"] === "shoots");
    return {
      inferred: { ranged },
      doubts: [!("damage" in values) && "noDice", isThrown && "thrown", isBow && "bow"],
    };
  }

  /** Whether cells that were each understood make an item that nobody is likely to mean. */
  #isOdd(values: Values): boolean {
    const { initial } = this.words.ruleset.scores;
    const isHostile = values[`${ABILITY}damage.amount`] || values[`${ABILITY}resist.skill`];
    const joints = new RegExp(`[,;/]| (?:${this.words.choices.or.join("|")}) `, "i");
    return [
      [values.ammunition, values["requires.perk"]].some((name) => joints.test(`${name}`)),
      values.twoHandedDamage && (values.hands !== "versatile" || values.damage === "0"),
      values["range.long"] && Number(values["range.long"]) < Number(values["range.normal"]),
      // Some books give a blast around its caster the range Self.
      isHostile && values[`${ABILITY}targets`] === "self",
      // An offset as large as a whole score is likely to be one.
      initial > 0 &&
        Object.entries(values).some(([path, value]) => path.startsWith("offsets.") && Number(value) >= initial),
    ].some(Boolean);
  }

  /** The type that has a use for the most cells. It is a guess, unless the row would update an item of that type. */
  #likeliestType(name: string, cells: readonly Cell[], typesOf: TypesOf): ItemType {
    const filled = cells.filter(({ text }) => text && text.length <= TEXT_LENGTH_LIMIT && !this.fields.isNo(text));
    const existing = typesOf(name, cells.find(({ key }) => key === "identifier")?.text);
    const isSpell = cells.some(({ heading }) => this.fields.says("spellColumn", heading.text));
    const hasDice = filled.some(({ key }) => DICE_COLUMNS.has(key));
    const usual: ItemType[] = isSpell ? ["spell"] : hasDice ? ["weapon", "spell"] : [];
    const types = [...new Set([...existing, ...usual, "gear" as const, ...ITEM_TYPES])];
    const fits = (field: Field | undefined, text: string): unknown =>
      field?.read(text) ?? (field?.measure && readMeasure(text));
    const counts = types.map(
      (type) => filled.filter(({ key, text }) => fits(own(this.columns, key)?.[type], text)).length,
    );
    const likeliest = types[counts.indexOf(Math.max(...counts))] ?? "gear";
    if (existing.includes(likeliest)) return likeliest;
    const shown = filled.find(({ key }) => key === "type") ?? cells.find(({ key }) => key === "name");
    shown?.mark.doubts.push({ cause: "inferred", subject: likeliest });
    return ITEM_TYPES.find((type) => type === this.choices[`inferred:${likeliest}`]) ?? likeliest;
  }

  /** A unit that is not ours has no rate until the GM gives one. */
  #readCell(field: Field, { text, heading }: Cell): { read?: Read | undefined; doubt?: Doubt | undefined } {
    const { measure } = field;
    // A price of `+50` or a reach of `+1` is added to something, and is not the whole.
    if (measure && text.startsWith("+")) return {};
    const hasFigure = /\d/.test(heading.unit ?? "");
    if (heading.unit && (!measure || hasFigure)) {
      // `10` under `Duration (minutes)` is 10 minutes, and `1d6` under `Damage (fire)` is fire.
      const mayTakeIt = !hasFigure && /^[^\p{L}]*(?:d\d[^\p{L}]*)*$/iu.test(text) && /\d/.test(text);
      const whole = mayTakeIt ? field.read(`${text} ${heading.unit}`) : undefined;
      if (whole && !whole.rest) return { read: whole };
      const isUnused = !this.fields.isNone(text) && (measure ?? field.read(text));
      if (isUnused && heading.doubts.length === 0) heading.doubts.push({ cause: "brackets" });
      if (!measure || !/[\p{L}\p{Sc}]/u.test(text)) return { read: measure ? undefined : field.read(text) };
    }
    const isBare = measure !== undefined && /^[^\p{L}\p{Sc}'’]*[\d¼-¾]$/u.test(text) && text !== "0";
    const mayBeFeet = isBare && measure === "metres" && this.#isImperial && !heading.unit;
    const isFeet = mayBeFeet && this.choices["feet:"] === "feet";
    const unit = isFeet ? this.words.units.feet[0] : (heading.unit ?? this.#weightUnits.get(heading));
    const typed = isBare && unit ? `${text} ${unit}` : text;
    const read = field.read(typed);
    const amount = read ? null : readMeasure(typed);
    if (!measure || !amount || amount.value < 0) return { read, doubt: mayBeFeet ? { cause: "feet" } : undefined };

    // A price has no decimals to speak of, but 1.500 lb or 1,500 km may be meant either way.
    const isAmbiguous = measure !== "money" && hasTwoReadings(typed);
    const reading = this.choices["twoReadings:"];
    if (isAmbiguous && !reading) return { doubt: { cause: "twoReadings" } };
    const value = isAmbiguous && reading === "decimals" ? amount.value / 1000 : amount.value;

    const subject = amount.unit.toLowerCase().replace(/(?<=\p{L}{2})s$/u, "");
    const isOurs = field.read(`1 ${amount.unit}`.trim()) !== undefined;
    const rate = isOurs && (measure === "money" || isAmbiguous) ? 1 : Number(this.choices[`${measure}:${subject}`]);
    if (Number.isNaN(rate)) return isOurs ? {} : { doubt: { cause: measure, subject } };
    // What costs or weighs anything must not become free or weightless.
    const [exact, step] = [Number((value * rate).toFixed(6)), measure === "bulk" ? 100 : 1];
    const rounded = Math.max(Math.round(exact * step), Math.sign(exact)) / step;
    return {
      read: field.read(`${rounded}`),
      doubt: measure === "money" && rounded !== exact ? { cause: "rounded" } : undefined,
    };
  }

  /** The values as we would write them, where that says more than the cell does. */
  #caption(field: Field, type: ItemType, { key, text, heading }: Cell, { values }: Read): string {
    const { bulk, units, columns, oneCoin } = this.words;
    const others = Object.keys(values).length > 1 ? Object.entries(this.columns) : [];
    const set = others.filter(
      ([other, column]) => other !== key && field.paths.slice(1).includes(`${column[type]?.paths[0]}`),
    );
    const captions = [[key, { [type]: field }] as const, ...set].map(([name, { [type]: each }]) => {
      const written = `${each?.write(values)}`;
      const measured = each?.measure ? `${written} ${{ ...units, bulk }[each.measure][0]}` : written;
      const value = each?.measure === "money" && written === "1" ? oneCoin : measured;
      return written && (name === heading.column ? value : `${columns[name]?.[0]}: ${value}`);
    });
    return captions.filter((caption) => caption && caption !== text).join(", ");
  }

  /** `Fire spell` under Type also gives the type of the row's damage, unless another cell does. */
  #damageTypeCells(cells: readonly Cell[]): Cell[] {
    const [type, damage, stated] = ["type", "damage", "damageType"].map((key) =>
      cells.find((each) => each.key === key && each.text && !this.fields.isNone(each.text)),
    );
    const typeIn = ({ text }: Cell): string | undefined =>
      text.split(/\P{L}+/u, 10).find((word) => word && this.columns.damageType?.spell?.read(word));
    const text = type?.mark.doubts.length === 0 && damage && !stated && !typeIn(damage) && typeIn(type);
    return text ? [{ ...type, key: "damageType", text }] : [];
  }

  /** `Two-handed, thrown (range 20/60), versatile (1d10)` stands for cells of the columns that the table lacks. */
  #propertyCells(cells: readonly Cell[]): Cell[] {
    const cell = cells.find(({ key }) => key === "properties");
    if (!cell) return [];
    const parts = cell.text.slice(0, TEXT_LENGTH_LIMIT).split(/[,;]\s*(?![^(]*\))/);
    // With other words and no figure, as in `no ammunition needed`, a word may mean anything.
    const terse = parts.filter((part) => !/^[^\d(]*\p{L} \p{L}\D*$/u.test(part));
    const meanings = ["thrown", "shoots", "versatile"] as const;
    const [thrown, shoots, versatile] = meanings.map((meaning) =>
      terse.find((part) => this.fields.says(meaning, part)),
    );
    const texts = {
      hands: parts.find((part) => /\D/.test(part) && this.columns.hands?.weapon?.read(part)),
      twoHandedDamage: versatile?.match(/\d*d\d[^();]*/)?.[0],
      range: (thrown ?? shoots)?.match(/\d[^();]*/)?.[0],
      ...((thrown ?? shoots) && { ranged: this.words.choices[thrown ? "no" : "yes"][0] }),
    };
    const used = [texts.hands, texts.twoHandedDamage && versatile, thrown ?? shoots];
    for (const text of parts.filter((part) => !used.includes(part) && this.fields.says("weaponFigure", part)))
      cell.mark.doubts.push({ cause: "property", text });
    const lacking = Object.entries(texts).filter(([key]) => !cells.some((each) => each.key === key));
    return lacking.map(([key, text = ""]) => ({ ...cell, key, text }));
  }
}
