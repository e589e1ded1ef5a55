import { isWithinBound, type Bound, type Query } from "./query.ts";
import { startTest } from "./words.ts";

/** One item or NPC as the search sees it. A figure is null where it has none, or where this user may not know it. */
export interface Entry {
  readonly type: string;
  readonly rank: number | null;
  readonly price: number | null;
  readonly bulk: number | null;
  /** Skills and tags go by their labels. */
  readonly skills: readonly string[];
  readonly tags: readonly string[];
  /** Its name, its figures and tags, and the rest of its text, each as `searchable` gives it. */
  readonly words: Readonly<Record<"name" | "facts" | "text", string>>;
}

export const ORDERS = ["match", "price", "bulk", "rank"] as const;

/** What is chosen beside the search box. A blank or null filter allows everything. */
export interface Filters {
  type: string;
  rank: number | null;
  skill: string;
  tag: string;
  maxPrice: number | null;
  maxBulk: number | null;
  order: (typeof ORDERS)[number];
}

export const NO_FILTERS: Readonly<Filters> = {
  type: "",
  rank: null,
  skill: "",
  tag: "",
  maxPrice: null,
  maxBulk: null,
  order: "match",
};

/** The entries that have every word and pass every filter. Those that match equally well stay in the order given. */
export function search<Each extends Entry>(entries: readonly Each[], query: Query, filters: Filters): Each[] {
  const { type, skill, tag, order } = filters;
  const bounds = [...query.bounds, ...atMost("price", filters.maxPrice), ...atMost("bulk", filters.maxBulk)];
  const ranks = [query.rank, filters.rank].filter((rank) => rank !== null);
  const sought = query.words.map((word) => ({ word, startsIn: startTest(word) }));
  const byQuality: Each[][] = [[], [], [], []];
  for (const entry of entries) {
    const passes =
      (!type || entry.type === type) &&
      (query.types.length === 0 || query.types.includes(entry.type)) &&
      (!skill || entry.skills.includes(skill)) &&
      (!tag || entry.tags.includes(tag)) &&
      ranks.every((rank) => entry.rank === rank) &&
      bounds.every((bound) => isWithinBound(entry[bound.figure], bound));
    const quality = passes ? qualityOf(entry, sought) : null;
    if (quality !== null) byQuality[quality]?.push(entry);
  }
  const found = byQuality.flat();
  return order === "match" ? found : found.sort((a, b) => (a[order] ?? LAST) - (b[order] ?? LAST));
}

interface SoughtWord {
  readonly word: string;
  readonly startsIn: (text: string) => boolean;
}

const LAST = Number.MAX_SAFE_INTEGER;

function atMost(figure: Bound["figure"], value: number | null): Bound[] {
  return value === null ? [] : [{ figure, comparison: "upTo", value }];
}

/**
 * How well the worst word matches, from 0 for the best: it starts a word of the name, it is inside the name as "sword" is
 * in Longsword, it is among the facts, or it is in the text. Null if a word is missing.
 */
function qualityOf({ words: { name, facts, text } }: Entry, sought: readonly SoughtWord[]): number | null {
  let worst = 0;
  for (const { word, startsIn } of sought) {
    if (startsIn(name)) continue;
    const quality = name.includes(word) ? 1 : startsIn(facts) ? 2 : startsIn(text) ? 3 : null;
    if (quality === null) return null;
    worst = Math.max(worst, quality);
  }
  return worst;
}

/** Some of a list, each as likely as any other and none twice, in the list's order. `random` gives numbers from 0 up to 1. */
export function pickAtRandom<Each>(list: readonly Each[], count: number, random: () => number): Each[] {
  let wanted = count;
  return list.filter((_, index) => random() * (list.length - index) < wanted && wanted-- > 0);
}
