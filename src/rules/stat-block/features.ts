import { PHYSICAL } from "../combat/hit.ts";
import { readDice } from "../text/dice.ts";
import { mayBeFeet } from "../text/measures.ts";
import type { Form } from "./forms.ts";
import type { ItemEntry } from "./stat-block.ts";
import { isTitleCase, masked, plain } from "../text/pasted-text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const BOLD_NAME = /^[*_]{2,3}[^*_]{1,80}?(?:[.:][*_]{2,3}|[*_]{2,3}[.:])(?=\s*\S)/u;
const PLAIN_NAME = /^[^.:,;]{1,80}?(?:[.:]|\s[–—-])(?=\s+\S)/u;
const DICE =
  /(?<![\p{L}\d])\d{0,2}d\d{1,3}(?: ?(?:\+ ?\d{0,2}d|[-+−–] ?)\d{1,4}(?![\p{L}\d'’%/]| (?:m|ft)\b))*(?![\p{L}\d])/giu;
/** In `1d8(1d10)+1`, the second dice are for two hands, and the bonus is for both. */
const TWO_HANDED = /^ ?[(/] ?(\d{0,2}d\d{1,3}(?: ?[-+] ?\d+)?)\)?( ?[-+−] ?\d{1,3}(?![\p{L}\d'’%]))?/iu;
/** In `1d6 + 1d4 fire`, only the last dice are fire, as in a table of items. */
const WITH_EXTRA = /^(.*d\d.*?) ?\+ ?(\d*d\d+(?: ?[-+−–] ?\d+)?)$/i;
/** In `1d6 +4 to hit`, the bonus is no part of the damage. */
const BEFORE_BONUS = /(?<=[\d)]) (?=[-+−–] ?\d+ (\p{L}+(?: \p{L}+)?))/gu;
/** It has the word before a distance, its numbers, its unit, and the word after it. */
const DISTANCE =
  /(?:(?<!\p{L})(\p{L}+):? )?\(?(?<![\p{L}\d])(\d+(?:[.,]\d+)?(?: ?(?:m|ft|['’])?\.?\/\d+(?:[.,]\d+)?){0,2})\)? ?(['’]|\p{L}*)\.?(?=(?: (\p{L}+))?)/gu;
const DISTANCE_LABELS = ["reach", "range", "thrown"] as const;
/** In metres. A longer distance that has no label is a range. */
const LONGEST_REACH = 4;

/** A trait or an attack. */
export interface Feature {
  readonly name: string;
  readonly description: string;
}

export interface ReadEntry {
  readonly entry: ItemEntry;
  /** The form that a part of its text must have, and that part. */
  readonly form: [Form, string];
  /** The causes of its other doubts. */
  readonly doubts: (string | false)[];
}

/** `***Name.*** Text` is how books set a trait, so it needs no label above it. */
export function hasBoldName(text: string): boolean {
  return BOLD_NAME.test(text);
}

/** `Name: text`, `Name. Text` or `Name - text`. */
export function readDescribed(text: string, vocabulary: Vocabulary): Feature | undefined {
  const [head = ""] = BOLD_NAME.exec(text) ?? PLAIN_NAME.exec(masked(text).slice(0, 200)) ?? [];
  const name = plain(text.slice(0, head.length)).replace(/\s*[.:–—-]$/, "");
  const isName = hasBoldName(text) || (isTitleCase(name) && !vocabulary.is("hit", name));
  return isName ? { name, description: plain(text.slice(head.length)) } : undefined;
}

/** Whether it says what a hit does, or starts with its dice, as only an attack would. */
export function isAttack({ description }: Feature, vocabulary: Vocabulary): boolean {
  const hasHit = description.match(/(?<!\p{L})\p{L}+(?=: ?\d)/gu)?.some((word) => vocabulary.is("hit", word));
  return hasHit === true || [0, 1].includes(description.search(DICE));
}

/** `Partial Iron: AR 3, Medium`, or `Scales: Partial AR 3`. */
export function armorOf({ name, description }: Feature, vocabulary: Vocabulary): ReadEntry | undefined {
  const [, word = "", rating] = /^(?:\p{L}+,? ){0,2}?(\p{L}+):? ?(\d{1,3})(?![\dd]|[.,]\d)/u.exec(description) ?? [];
  // `Stone Skin: Gains AR 3 for a round` is a trait.
  if (!rating || vocabulary.section(word) !== "armor" || /\d \p{Ll}/u.test(description)) return undefined;
  const details = { rating, ...(vocabulary.says("heavy", description) && { kind: "heavy" }) };
  const entry: ItemEntry = { section: "gear", name, quantity: null, type: "armor", details, printed: description };
  return { entry, form: ["armor", description], doubts: [] };
}

/** `Claws 2d6`, `2x Bite +4 (1d10)`, or a name whose description has dice. Without dice there is no attack. */
export function attackOf({ name: named, description }: Feature, vocabulary: Vocabulary): ReadEntry | undefined {
  const [counted = "", count] = /^([1-9]\d?) ?[x×]? (?=\p{L})/u.exec(named) ?? [];
  // Some books put the dice first, as in `d6 bite`.
  const body = named.slice(counted.length).replace(/^(\d*d\d+(?:[-+]\d+)?) (\p{L}+)(?= \(|$)/u, "$2 $1");
  const end = body.search(description ? DICE : /(?<=\p{L}[\s:(–—-]{1,4})(?:[-+−]?\d|d\d)/iu);
  const name = end < 0 ? body : body.slice(0, end).replace(/[\s:(–—-]+$/, "");
  const written = `${body.slice(name.length)} ${description}`.replace(/^\s*(?::|[–—-]\s)?\s*/, "").trim();
  const text = written.replaceAll(BEFORE_BONUS, (gap, words: string) => (vocabulary.says("hit", words) ? "; " : gap));
  const [found] = text.matchAll(DICE);
  if (!found || !isTitleCase(name.toUpperCase()) || /["[\]:]/.test(name)) return undefined;
  // `HP 2d8` is a figure that has yet to be rolled, and `1d4 fire` is the damage of some other attack.
  if (vocabulary.number(name) || (named.search(DICE) === 0 && vocabulary.damageType(name))) return undefined;

  const [both = "", second, bonus = ""] = TWO_HANDED.exec(text.slice(found.index + found[0].length)) ?? [];
  const after = text.slice(found.index + found[0].length + both.length);
  const [, word = ""] = /^\)? ?\(?(\p{L}+)/u.exec(after) ?? [];
  const damageType = vocabulary.damageType(word);
  const mayHaveExtra = damageType && damageType !== PHYSICAL && !second;
  const [, first = found[0], added] = (mayHaveExtra && WITH_EXTRA.exec(found[0])) || [];
  const [damage, twoHandedDamage, amount] = [first, second, added].map((dice) => dice && readDice(`${dice}${bonus}`));
  if (!damage) return undefined;
  const extra = amount && damageType && { extra: { amount, type: damageType } };
  const details: ItemEntry["details"] = { damage, ...(damageType && !extra && { damageType }) };
  if (twoHandedDamage) Object.assign(details, { twoHandedDamage, hands: "versatile" });
  const distances = takeDistances(`${text.slice(0, found.index)} ; ${after}`, details, vocabulary);
  // A range with no reach makes a ranged weapon, unless the text says that it is thrown.
  const shoots = "range.normal" in details || vocabulary.says("shoots", name);
  if (shoots && !details.reach && !vocabulary.says("thrown", text)) details.ranged = "true";
  const isSaidToShoot = vocabulary.says("range", text) || vocabulary.is("shoots", name);
  const [quantity, printed] = [count ? Number(count) : null, text.replace(/^\(?[\dd +-]+\)?$/, "") && written];
  return {
    entry: { section: "gear", name, quantity, type: "weapon", details, printed, ...extra },
    form: ["attack", written],
    doubts: ["ranged" in details && !isSaidToShoot && "ranged", ...distances],
  };
}

/** In a list, `Bow 1d6, range 20/60 m` is one entry, though it has a comma. */
export function withAttacksWhole(entries: readonly string[], vocabulary: Vocabulary): string[] {
  const joined: string[] = [];
  for (const entry of entries) {
    const words = entry.match(/\p{L}+/gu) ?? [];
    const last = joined.at(-1) ?? "";
    const isOwn = (word: string): boolean =>
      !vocabulary.isDistance(word) && !DISTANCE_LABELS.some((each) => vocabulary.is(each, word));
    const isDistance = words.length > 0 && /\d/.test(entry) && !words.some(isOwn);
    const goesOn = last.length < 200 && last.search(DICE) >= 0 && isDistance;
    joined.push(goesOn ? `${joined.pop()}, ${entry}` : entry);
  }
  return joined;
}

/** Puts an attack's reach and range among its details, and returns the causes of their doubts. */
function takeDistances(text: string, details: ItemEntry["details"], vocabulary: Vocabulary): (string | false)[] {
  return [...text.matchAll(DISTANCE)].flatMap(([found, before = "", steps = "", word = "", after = ""]) => {
    const label = DISTANCE_LABELS.find((each) => vocabulary.says(each, `${before} ${word} ${after}`));
    const units = new Set(`${steps} ${vocabulary.isDistance(word) ? word : ""}`.match(/[\p{L}'’]+/gu));
    const [unit = ""] = units;
    const figures = steps.replaceAll(/[^\d/.,]/g, "");
    const metres = steps.split("/").map((step) => vocabulary.metres(step.replace(/[^\d]*$/, unit), figures + unit));
    // Of three ranges, the first is a close one, which we do not have.
    const [near = 0, far = near] = metres.slice(-2).map((each) => (each ? Math.max(1, Math.floor(each)) : 0));
    const path = (label ? label === "reach" : metres.length === 1 && near <= LONGEST_REACH) ? "reach" : "range.normal";
    // In a sentence, a distance with no label is that of a push or a blast.
    if (!label && (!unit || /^\p{Ll}/u.test(found.includes("(") ? "" : `${before}${after}`))) return [];
    if (path in details || !near || far < near || units.size > 1) return "form";
    Object.assign(details, { [path]: `${near}` }, path !== "reach" && { "range.long": `${far}` });
    return mayBeFeet(figures + unit) && "feet";
  });
}
