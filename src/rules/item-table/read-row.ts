import { TEXT_LENGTH_LIMIT } from "../limits.ts";
import { own } from "../records.ts";
import type { Column, Fields } from "./fields.ts";
import type { ItemProblem, ItemRow, ItemType, Kind, Value } from "./item-table.ts";

/** The type that a row's filled columns fit best; of several, the first here. */
const LIKELIEST: Readonly<Record<"withDice" | "without", readonly ItemType[]>> = {
  withDice: ["weapon", "spell", "gear", "armor", "container", "perk", "ancestry", "class"],
  without: ["gear", "weapon", "armor", "container", "spell", "perk", "ancestry", "class"],
};
const DICE_COLUMNS = new Set(["damage", "healing", "test", "resist", "condition"]);

export interface Cell {
  readonly key: string;
  readonly heading: string;
  readonly text: string;
  /** Whether its heading is one of ours, and not one that the GM has explained. */
  readonly isKnown: boolean;
}

export interface RowContext {
  readonly columns: Readonly<Record<string, Column>>;
  readonly fields: Fields;
  readonly problems: ItemProblem[];
}

export function likeliestType(cells: readonly Cell[], { columns, fields }: RowContext): ItemType {
  const filled = cells.filter(({ text }) => text && !fields.isNo(text));
  const types = LIKELIEST[filled.some(({ key }) => DICE_COLUMNS.has(key)) ? "withDice" : "without"];
  const fits = types.map((type) => filled.filter(({ key, text }) => own(columns, key)?.[type]?.read(text)).length);
  return types[fits.indexOf(Math.max(...fits))] ?? "gear";
}

/** A cell that is not understood is reported, and sets nothing. */
export function readRow(
  { line, name, isNew }: { line: number; name: string; isNew: boolean },
  { type, values: implied }: Kind,
  cells: readonly Cell[],
  { columns, fields, problems }: RowContext,
): ItemRow {
  const report = (kind: ItemProblem["kind"], text: string, column = ""): void =>
    void problems.push({ line, kind, text, name, column, type });
  const values: Record<string, Value> = {};
  const empty: string[] = [];
  const touched = new Set<string>();
  for (const { key, heading, text } of cells.filter((cell) => own(columns, cell.key))) {
    const field = columns[key]?.[type];
    const read = text ? field?.read(text) : undefined;
    const entries = Object.entries(read?.values ?? {});
    if (!field) {
      if (text && !fields.isNo(text)) report("foreign", text, heading);
    } else if (!text || (read && entries.length === 0)) empty.push(key);
    else {
      for (const path of field.paths) touched.add(path);
      if (!read) report("cell", text, heading);
      else if (entries.some(([path, value]) => path in values && values[path] !== value))
        report("clash", text, heading);
      else Object.assign(values, read.values);
      if (read?.rest) report("part", read.rest, heading);
    }
  }

  const all: Record<string, Value> = { ...implied, ...values };
  if (type === "weapon" && isNew) {
    if (all.ammunition) all.ranged ??= true;
    if (all.twoHandedDamage) all.hands ??= "versatile";
    if (all["range.normal"]) all["range.long"] ??= all["range.normal"];
    if (!touched.has("damage")) report("noDice", "");
    const saysRanged = "ranged" in all || "reach" in all || cells.some(({ key }) => key === "ranged");
    if (all["range.normal"] && !saysRanged) report("thrown", "");
  }
  const emptied = empty.filter((key) => !columns[key]?.[type]?.paths.some((path) => touched.has(path)));
  return {
    line,
    name,
    type,
    values: all,
    emptied,
    ...textsOf(cells, (cell) => report("cell", cell.text, cell.heading)),
  };
}

function textsOf(
  cells: readonly Cell[],
  refuse: (cell: Cell) => void,
): Pick<ItemRow, "identifier" | "image" | "description"> {
  const single = (key: string, isValid: (text: string) => boolean): string | undefined => {
    const cell = cells.find((each) => each.key === key);
    if (!cell?.text || (cell.text.length <= TEXT_LENGTH_LIMIT && isValid(cell.text))) return cell?.text;
    refuse(cell);
    return undefined;
  };
  const texts = cells.filter(({ key }) => key === "description");
  const html = cells.find(({ key }) => key === "html")?.text;
  const paragraphs = texts.flatMap(({ heading, text, isKnown }) =>
    (isKnown || !text || texts.length === 1 ? text : `${heading}: ${text}`)
      .split("\n")
      .flatMap((line) => line.trim() || []),
  );
  return {
    identifier: single("identifier", () => true),
    // Foundry refuses a whole item whose picture has another ending.
    image: single("image", (text) => /\.(?:apng|avif|bmp|gif|jpe?g|png|svg|tiff|webp)(?:\?.*)?$/i.test(text)),
    description: texts.length > 0 || html !== undefined ? { paragraphs, html: html ?? "" } : undefined,
  };
}
