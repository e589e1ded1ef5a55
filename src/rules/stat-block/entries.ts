import { isWithin, LIMITS, TEXT_LENGTH_LIMIT } from "../limits.ts";
import { readTypedNumber } from "../text/typed-number.ts";
import type { ItemEntry, ItemSection, SkillEntry } from "./stat-block.ts";
import { masked, splitOutside, unquote } from "../text/pasted-text.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A game's skill has a key; a custom one is given its key later. */
export type NamedSkill = SkillEntry & { key?: string };

const COUNT = String.raw`(?<count>\d{1,6})`;
const NAME = String.raw`(?<name>.+?)`;
const QUANTITIES = [
  String.raw`${COUNT} ?[x×] ?${NAME}`,
  String.raw`${COUNT} ${NAME}`,
  String.raw`${NAME}(?: x| ?×|:) ?${COUNT}`,
  String.raw`${NAME} ?\([x×]? ?${COUNT}[x×]?\)`,
].map((pattern) => new RegExp(`^${pattern}$`, "isu"));

/** `Athletics II`, `Athletics: 2`, `Athletics (rank 2)`, `Fighting Style II (axes)`, `Sailing I (AGI/PER)`, `Evade 58`. */
export function readSkill(text: string, vocabulary: Vocabulary): NamedSkill | undefined {
  if (text.length > TEXT_LENGTH_LIMIT * 2) return undefined;
  const asides: string[] = [];
  const bare = text.replaceAll(/"(?:[^"\\]|\\.)*"|\(("(?:[^"\\]|\\.)*"|[^()]*)\)/g, (found, inside?: string) => {
    if (inside === undefined) return found;
    const isRank = vocabulary.rank(withoutRankWord(inside.trim(), vocabulary)) !== undefined;
    if (!isRank) asides.push(inside.trim());
    return isRank ? ` ${inside}` : "";
  });
  const [, named = "", typed = ""] =
    /^(.*?)(?:\s*[:=]\s*|\s+[–—-]\s+|\s+|(?<=\p{L})(?=\d))([-+−]?[\p{L}\d]+%?)$/su.exec(bare.trim()) ?? [];
  const { ruleset } = vocabulary.words;
  const [aside] = asides;
  const fixed = printedNumber(typed, vocabulary);
  const own = vocabulary.npcSkill(named);
  if (own && !aside && /^-?\d{1,3}%?$/.test(typed)) {
    const attributes = [...(ruleset.npcSkills?.[own]?.attributes ?? [])];
    const label = vocabulary.words.npcSkills?.[own]?.[0];
    return { key: own, rank: 0, fixed: Number.parseInt(typed, 10), label, attributes };
  }
  const rank = fixed === undefined ? vocabulary.rank(typed) : 0;
  if (rank === undefined || asides.length > 1) return undefined;
  const level = { rank, ...(fixed !== undefined && { fixed }) };

  const name = named.replace(/[ :]+(\p{L}+)$/u, (found, word: string) => (vocabulary.is("rank", word) ? "" : found));
  const key = name.startsWith('"') ? undefined : vocabulary.skill(name);
  if (key) return { key, ...level, ...(aside && { note: unquote(aside) }) };
  const attributes = aside?.split(/[,/]/).map((word) => vocabulary.attribute(word) ?? "") ?? [""];
  return named && !attributes.includes("") ? { ...level, label: unquote(named), attributes } : undefined;
}

/** A bonus has its sign. A target number has a per cent sign, or is too high for a rank in a game that prints them. */
function printedNumber(typed: string, vocabulary: Vocabulary): number | undefined {
  const { mechanic, npcSkills } = vocabulary.words.ruleset;
  const isTarget = npcSkills !== undefined && vocabulary.rank(typed) === undefined;
  const isSigned = /^[-+−]/.test(typed);
  const value = readTypedNumber(typed.replace(/%$/, ""));
  const isPrinted = mechanic.aim === "over" ? isSigned : typed.endsWith("%") || (isTarget && !isSigned);
  return isPrinted && isWithin(value, LIMITS.modifier) ? value : undefined;
}

export function withoutRankWord(text: string, vocabulary: Vocabulary): string {
  const [first = "", ...rest] = text.split(" ");
  return vocabulary.is("rank", first) ? rest.join(" ") : text;
}

/** `Torch`, `3 x Torch`, `Torch (3)`, `Longsword [damaged: 1]`, `Bite [weapon, damage: 1d8]`. */
export function readItem(text: string, section: ItemSection, vocabulary: Vocabulary): ItemEntry | undefined {
  const open = text.endsWith("]") ? text.replace(/^[^"[]*"(?:[^"\\]|\\.)*"/, masked).indexOf("[") : -1;
  const described = open < 0 ? { details: {} } : readDetails(text.slice(open + 1, -1));
  const named = open < 0 ? text : text.slice(0, open).trim();
  if (!described || !named || named.length > TEXT_LENGTH_LIMIT) return undefined;

  const [first = "", ...others] = named.split(" ");
  const counted = named.endsWith('"') && named.startsWith('"') ? [] : QUANTITIES;
  const readings = [
    ...counted.flatMap((pattern) => {
      const { name, count } = pattern.exec(named)?.groups ?? {};
      return name && isWithin(Number(count), LIMITS.quantity) ? [{ name, quantity: Number(count) }] : [];
    }),
    { name: named, quantity: null },
    ...(vocabulary.is("article", first) ? [{ name: others.join(" "), quantity: 1 }] : []),
  ];
  return readings
    .map(({ name, quantity }) => ({ section, name: unquote(name), quantity, ...described }))
    .find(vocabulary.words.describe);
}

function readDetails(text: string): Pick<ItemEntry, "type" | "details"> | undefined {
  const parts = splitOutside(text, /,/).filter(Boolean);
  const type = parts[0]?.includes(":") ? undefined : parts.shift()?.toLowerCase();
  const details = new Map<string, string>();
  for (const part of parts) {
    const [, path, value = ""] = /^([\w.]+) ?: ?(.*)$/s.exec(part) ?? [];
    if (!path) return undefined;
    details.set(path, unquote(value));
  }
  return { ...(type && { type }), details: Object.fromEntries(details) };
}

/** `Agility Defence`, or just `Agility`. */
export function readTrained(text: string, vocabulary: Vocabulary): string | undefined {
  const { stats } = vocabulary.words.ruleset;
  const attribute = vocabulary.attribute(text);
  const isNamed = (key: string): boolean =>
    key === vocabulary.number(text) || (attribute !== undefined && key.startsWith(attribute));
  return Object.keys(stats).find((key) => stats[key]?.trained && isNamed(key));
}
