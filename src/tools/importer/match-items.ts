import { namedOf } from "../../data/item/identity.ts";
import type { ItemRow, ItemType, Values } from "../../rules/item-table/item-table.ts";
import type { Choices } from "../../rules/table/marks.ts";
import { identifierFor, spelling } from "../../rules/text/fold.ts";
import { valuesOf, type ItemData } from "./catalogue.ts";

/** A row is compared with no more items of its name than these. */
const MOST_NAMESAKES = 20;

type Stored = Item.Implementation;

/** Finds the items that rows update. Each item goes to one row at most. */
export class Matcher {
  readonly unmatched: Set<Stored>;
  readonly #byKey = new Map<string, Stored[]>();
  #others: { item: Stored; spelt: string; values: Values }[] | undefined;

  constructor(private readonly items: readonly Stored[]) {
    this.unmatched = new Set(items);
    for (const item of items) {
      for (const key of keysOf(item._source.name, namedOf(item).identifier))
        if (!this.#byKey.get(key)?.push(item)) this.#byKey.set(key, [item]);
    }
  }

  readonly typesOf = (name: string, identifier?: string): ItemType[] =>
    keysOf(name, identifier).flatMap((key) => this.#byKey.get(key)?.map(({ type }) => type as ItemType) ?? []);

  /**
   * The GM's word comes first, and a sure match before a less sure one. Of several items with one name, a row takes the
   * one that it would change least, so that namesakes do not trade figures.
   */
  match(
    rows: readonly ItemRow[],
    choices: Choices,
    count: (row: ItemRow, item: Stored) => number,
  ): Map<ItemRow, Stored> {
    const matches = new Map<ItemRow, Stored>();
    const take = (row: ItemRow, item?: Stored): unknown =>
      item && this.unmatched.delete(item) && matches.set(row, item);
    const byId = new Map<string | undefined, Stored>(this.items.map((item) => [`item.${item.id}`, item]));
    for (const row of rows) take(row, byId.get(choices[row.marked.question]));
    const open = rows.filter((row) => this.items.length > 0 && choices[row.marked.question] !== "new");
    const keyed = open.map((row) => ({ row, keys: keysOf(row.name, row.identifier) }));
    // Each key has two passes. The first takes only the items that would not change.
    for (let pass = 0; pass < 6; pass++) {
      for (const { row, keys } of keyed.filter((each) => !matches.has(each.row))) {
        const named = this.#byKey.get(`${keys[Math.floor(pass / 2)]}`) ?? [];
        const free = named
          .filter((item) => item.type === row.type && this.unmatched.has(item))
          .slice(0, MOST_NAMESAKES);
        const counts = free.map((item) => count(row, item));
        take(row, free[counts.indexOf(pass % 2 ? Math.min(...counts) : 0)]);
      }
    }
    return matches;
  }

  /** A new row may be an old item if it has nearly its name, or has its figures in a table that is pasted again. */
  formerItem({ name, type, values }: ItemRow): Stored | undefined {
    const [spelt, figures] = [spelling(name), Object.entries(values)];
    const isAgain = this.unmatched.size < this.items.length && figures.length > 0;
    const valuesIn = (item: Stored): Values =>
      this.unmatched.size < this.items.length ? valuesOf(item.toObject() as ItemData) : {};
    this.#others ??= [...this.unmatched].map((item) => ({
      item,
      spelt: spelling(item._source.name),
      values: valuesIn(item),
    }));
    return this.#others.find((other) => {
      if (other.item.type !== type) return other.spelt === spelt;
      const isNear = distanceBetween(other.spelt, spelt) <= Math.min(2, spelt.length / 4);
      return isNear || (isAgain && figures.every(([path, value]) => other.values[path] === value));
    })?.item;
  }
}

/** What an item or a row is known by, from the surest down. */
function keysOf(name: string, identifier?: string): string[] {
  return [
    `name ${name}`,
    `spelling ${spelling(name) || name}`,
    `identifier ${identifier || identifierFor(name) || name}`,
  ];
}

/** How many letters of the longer name are not in the start or the end that both names share. Two swapped letters count as one. */
export function distanceBetween(a: string, b: string): number {
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  const differing = Math.max(a.length, b.length) - start - end;
  const isSwap = differing === 2 && a.length === b.length && a[start] === b[start + 1] && a[start + 1] === b[start];
  return isSwap ? 1 : differing;
}
