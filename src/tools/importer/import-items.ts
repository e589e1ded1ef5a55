import { namedOf } from "../../data/item/identity.ts";
import { t } from "../../i18n.ts";
import { Refusal, requireWritable } from "../../play/commands/refusal.ts";
import { ABILITY, abilitiesWith, abilityValues } from "../../rules/item-table/ability-values.ts";
import { ALIASES, columnsFor } from "../../rules/item-table/columns.ts";
import type { Column } from "../../rules/item-table/fields.ts";
import {
  ITEM_TABLE_LIMITS,
  ITEM_TYPES,
  OverItemLimit,
  type Heading,
  type ItemProblem,
  type ItemReading,
  type ItemRow,
  type ItemType,
  type ItemWords,
  type Value,
} from "../../rules/item-table/item-table.ts";
import { readItemTable, type TableOptions } from "../../rules/item-table/read.ts";
import { mapValues } from "../../rules/records.ts";
import { identifierFor, spelling } from "../../rules/text/fold.ts";
import { worldRuleset } from "../../settings.ts";
import { Catalogue, valuesOf, type ItemData } from "./catalogue.ts";
import { paragraphs, parsed, textLines } from "./html.ts";
import { shortened, type Imported } from "./import.ts";
import { itemWordsOf } from "./item-words.ts";
import type { Place } from "./places.ts";

export interface PlannedItem {
  readonly line: number;
  /** The item as it will be. */
  readonly data: ItemData;
  /** The item that it updates, and how. With no changes, that item is as the row says already. */
  readonly existing?: Item.Implementation;
  readonly changes: Readonly<Record<string, unknown>>;
}

export interface ItemPlan {
  readonly items: PlannedItem[];
  readonly headings: Heading[];
  readonly problems: Imported["problems"];
}

/** Creates nothing. */
export async function readItems(text: string): Promise<{ items: ItemData[]; problems: Imported["problems"] }> {
  if (typeof text !== "string") throw new Refusal("notText");
  const { items, problems } = planItems(text, await Catalogue.load(), []);
  return { items: items.map(({ data }) => data), problems };
}

/** What a table would make of the items that are there already. Changes nothing. */
export function planItems(
  text: string,
  catalogue: Catalogue,
  present: readonly Item.Implementation[],
  options: Omit<TableOptions, "existing"> = {},
): ItemPlan {
  const words = itemWordsOf(worldRuleset());
  const known = present.filter(({ type }) => ITEM_TYPES.includes(type as ItemType));
  const types = new Map(known.flatMap((item) => marksOf(namedOf(item)).map((mark) => [mark, item.type as ItemType])));
  const existing = (name: string, identifier: string): ItemType | undefined =>
    marksOf({ name, identifier: identifier || identifierFor(name) }).flatMap((mark) => types.get(mark) ?? [])[0];
  const { rows, headings, problems } = readOrRefuse(text, words, { ...options, existing });
  const columns = columnsFor(words);
  const matches = match(rows, known);
  const items = rows.map((row) => planItem(row, matches.get(row), columns, catalogue));
  const all = [
    ...problems,
    ...rows.flatMap((row, index) => lostFrom(row, items[index] as PlannedItem, columns, words)),
  ];
  return { items, headings, problems: all.toSorted((a, b) => a.line - b.line).map(worded) };
}

/** One write for the changes and one for the new items. Should either fail, the same table finishes the job. */
export async function saveItems(items: readonly PlannedItem[], { folder, pack }: Place): Promise<void> {
  requireWritable();
  if (!game.user.isGM) throw new Refusal("gmOnly");
  if (pack?.locked) throw new Refusal("itemTable.locked", { name: pack.title });
  const changed = items.filter(({ existing, changes }) => existing && Object.keys(changes).length > 0);
  for (const { existing } of changed) requireWritable(existing);
  const updates = changed.map(({ existing, changes }) => ({ ...changes, _id: existing?.id }));
  const added = items.flatMap(({ existing, data }) => (existing ? [] : { ...data, folder }));
  const [updated, created] = await Promise.all([
    Item.implementation.updateDocuments(updates as Item.UpdateData[], { pack: pack?.collection }),
    Item.implementation.createDocuments(added as Item.CreateData[], { pack: pack?.collection }),
  ]);
  const left = updates.length + added.length - (updated?.length ?? 0) - (created?.length ?? 0);
  if (left > 0) throw new Refusal("itemTable.unsaved", { count: left });
}

export function refusalOver(limit: keyof typeof ITEM_TABLE_LIMITS): Refusal {
  const counts = mapValues(ITEM_TABLE_LIMITS, (count) => count.toLocaleString(game.i18n.lang));
  return new Refusal(`itemTable.over.${limit}`, { ...counts, megabytes: ITEM_TABLE_LIMITS.bytes / 1e6 });
}

function readOrRefuse(text: string, words: ItemWords, options: TableOptions): ItemReading {
  try {
    return readItemTable(text, words, options);
  } catch (error) {
    throw error instanceof OverItemLimit ? refusalOver(error.limit) : error;
  }
}

/** What an item is known by, from the surest down. */
function marksOf({ name, identifier }: { name: string; identifier: string }): string[] {
  const marks = [`both ${identifier} ${name}`, `name ${name}`, `spelling ${spelling(name) || name}`];
  return identifier ? [...marks, `identifier ${identifier}`] : marks;
}

/** Each item goes to one row at most, and a sure match is made before any less sure one. */
function match(rows: readonly ItemRow[], items: readonly Item.Implementation[]): Map<ItemRow, Item.Implementation> {
  const byMark = new Map<string, Item.Implementation[]>();
  for (const item of items) {
    for (const mark of marksOf(namedOf(item)))
      byMark.set(`${item.type} ${mark}`, [...(byMark.get(`${item.type} ${mark}`) ?? []), item]);
  }
  const marks = rows.map(({ name, identifier }) => marksOf({ name, identifier: identifier || identifierFor(name) }));
  const matches = new Map<ItemRow, Item.Implementation>();
  const taken = new Set<Item.Implementation>();
  for (const step of [0, 1, 2, 3]) {
    for (const [index, row] of rows.entries()) {
      const item = matches.has(row)
        ? undefined
        : byMark.get(`${row.type} ${marks[index]?.[step]}`)?.find((each) => !taken.has(each));
      if (item) matches.set(row, item);
      if (item) taken.add(item);
    }
  }
  return matches;
}

function planItem(
  row: ItemRow,
  existing: Item.Implementation | undefined,
  columns: Readonly<Record<string, Column>>,
  catalogue: Catalogue,
): PlannedItem {
  const { line, name, type, identifier, image, description } = row;
  const blank = catalogue.blank(name, type);
  const data = existing ? (existing.toObject() as ItemData) : { ...blank, img: catalogue.iconFor(name, type) };
  const [stored, initial] = [valuesOf(data), valuesOf(blank)];
  const values: Record<string, Value> = {};
  for (const field of row.emptied.flatMap((key) => columns[key]?.[type] ?? [])) {
    if (field.write(stored) !== "")
      for (const path of field.paths)
        values[path] = path in initial ? (initial[path] ?? null) : emptyLike(stored[path]);
  }
  Object.assign(values, row.values);
  if (identifier || !existing) values.identifier = identifier ?? identifierFor(name);
  if (description && !(existing && saysTheSame(description, `${stored.description}`)))
    values.description = `${description.html}${paragraphs(description.paragraphs)}`;

  // A row that found its item only by what that was once called must not take back the new name.
  const isRenamed = !identifier && spelling(name) !== spelling(data.name);
  const own = { ...(!isRenamed && name !== data.name && { name }), ...(image && image !== data.img && { img: image }) };
  const differing = Object.entries<unknown>(values).filter(
    ([path, value]) => !path.startsWith(ABILITY) && stored[path] !== value,
  );
  if (!existing || Object.keys(values).some((path) => path.startsWith(ABILITY))) {
    const abilities = abilitiesWith(type, data.system.abilities as unknown[], values);
    if (abilities !== data.system.abilities) differing.push(["abilities", abilities]);
  }
  for (const [path, value] of differing) foundry.utils.setProperty(data.system, path, value);
  const changes = { ...own, ...Object.fromEntries(differing.map(([path, value]) => [`system.${path}`, value])) };
  return { line, data: { ...data, ...own }, changes, ...(existing && { existing }) };
}

/** For an entry of a record, of which a new item has none. */
function emptyLike(value: Value | undefined): Value {
  if (typeof value === "number") return 0;
  return typeof value === "string" ? "" : false;
}

/** The cells that the ability could not take, such as a duration with no condition. */
function lostFrom(
  { line, name, type, values }: ItemRow,
  { data }: PlannedItem,
  columns: Readonly<Record<string, Column>>,
  words: ItemWords,
): ItemProblem[] {
  const kept = abilityValues(type, data.system.abilities as unknown[]);
  // To take no action, or to have no target, needs no ability.
  const idle: Record<string, string> = { [`${ABILITY}action`]: "none", [`${ABILITY}targets`]: "self" };
  const lost = Object.keys(kept).filter((path) => values[path] && values[path] !== (kept[path] || idle[path]));
  return (lost.length > 0 ? Object.entries(columns) : []).flatMap(([key, { [type]: field }]) =>
    field && !ALIASES.includes(key) && lost.includes(field.paths[0] ?? "")
      ? { line, kind: "alone" as const, name, text: `${field.write(values)}`, column: words.columns[key]?.[0] }
      : [],
  );
}

/** The same words as plain text are no reason to lose the formatting that was added since. */
function saysTheSame({ html, paragraphs: lines }: NonNullable<ItemRow["description"]>, stored: string): boolean {
  return html === "" && (paragraphs(lines) === stored || lines.join("\n") === textLines(parsed(stored)).join("\n"));
}

function worded({ line, kind, text, name = "", column = "", type }: ItemProblem): Imported["problems"][number] {
  const blanks = { text: shortened(text), column: shortened(column), type: type ? typeLabel(type) : "" };
  const message = t(`ItemTable.problem.${kind}`, blanks);
  return { line, message: name ? t("StatBlock.about", { name: shortened(name), message }) : message };
}

export function typeLabel(type: string): string {
  return game.i18n.localize(`TYPES.Item.${type}`);
}
