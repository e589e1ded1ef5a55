import { readDice } from "../text/dice.ts";
import { readDistance } from "../text/measures.ts";
import type { ItemEntry, Piece, ProblemKind } from "./stat-block.ts";
import { isNameShaped, masked, plain, splitOutside } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const BOLD_NAME = /^[*_]{2,3}[^*_]{1,80}?(?:[.:][*_]{2,3}|[*_]{2,3}[.:])(?=\s+\S)/u;
const PLAIN_NAME = /^[^.:,;]{1,80}?(?:[.:]|\s[–—-])(?=\s+\S)/u;
const DICE = /(?<![\p{L}\d])\d{0,2}d\d{1,3}(?: ?[-+−–] ?(?:\d{0,2}d)?\d{1,4}(?![\p{L}\d]))*(?![\p{L}\d])/giu;
const DISTANCE = /(\p{L}+):? \(?(\d+)(?:\/(\d+))? ?(\p{L}*)/gu;
/** `At will: light, sleep`. */
const SUB_LINE = /^[^.:]{1,40}:[*_ ]+\p{Ll}/u;
const SEPARATOR = /[,;|•·\t]/;
const LONGEST_NAME = 100;

/** A trait or an attack. Its text is the whole of it, as a problem would quote it. */
export interface Feature extends Piece {
  readonly name: string;
  readonly description: string;
}

type FeatureLine = Piece & { readonly isBullet?: boolean };

export interface FeatureList {
  readonly features: Feature[];
  readonly doubts: (Piece & { kind: ProblemKind })[];
}

/** `***Name.*** Text` is how books set a trait, so it needs no label above it. */
export function hasBoldName(text: string): boolean {
  return BOLD_NAME.test(text);
}

/** Copied from a PDF, a trait has lost its bold type, and is only `Name. A whole sentence`. */
export function looksLikeTrait(piece: Piece, vocabulary: Vocabulary): boolean {
  if (hasBoldName(piece.text)) return true;
  const { name = "", description = "" } = readDescribed(piece, vocabulary) ?? {};
  return name.length > 3 && piece.text.startsWith(`${name}. `) && /^\p{Lu}\S* \S+/u.test(description);
}

/** `Name: text`, `Name. Text` or `Name - text`. */
export function readDescribed({ line, text }: Piece, vocabulary: Vocabulary): Feature | undefined {
  const [head = ""] = BOLD_NAME.exec(text) ?? PLAIN_NAME.exec(masked(text)) ?? [];
  const name = plain(text.slice(0, head.length)).replace(/\s*[.:–—-]$/, "");
  const description = plain(text.slice(head.length));
  // `Hit: 7` and `Weapon Attack: +4` are the middle of an attack, where a line was wrapped.
  const isBonus =
    vocabulary.section(name.split(" ").at(-1) ?? "") === "attacks" && /^[-+−]\d+ \p{Ll}/u.test(description);
  const isName = hasBoldName(text) || (isInTitleCase(name) && vocabulary.small(name) !== "hit" && !isBonus);
  return isName ? { line, text, name, description } : undefined;
}

/** Traits or attacks: listed with commas, one to a line, or each with a description that may run over several lines. */
export function readFeatures(lines: readonly FeatureLine[], vocabulary: Vocabulary): FeatureList {
  const features: Feature[] = [];
  const doubts: FeatureList["doubts"] = [];
  const isRunningList = lines[0]?.text !== "" && new Set(lines.map(({ line }) => line)).size > 1;
  const hasSeparators = lines.some((piece) => SEPARATOR.test(masked(piece.text)) && isList(piece, vocabulary));
  let above = "";
  /** The line that named the last feature. */
  let head: FeatureLine | undefined;
  /** Whether that feature has announced a list of its own, with a colon; and whether one may still be going on. */
  let hasParts = false;
  let mayBePart = false;
  for (const piece of lines.filter(({ text }) => text)) {
    const { line, text, isBullet = false } = piece;
    const last = features.at(-1);
    const isOpen = last !== undefined && !isBullet && !/[,;|•·]$/.test(above);
    const named = readDescribed(piece, vocabulary);
    const isLesser = head !== undefined && prominence(piece) < prominence(head);
    const isAnnounced = Boolean(last?.description) && /:[*_]*$/.test(above);
    const isSubLine = isLesser && SUB_LINE.test(text);
    const isSurePart = (hasParts || isAnnounced) && isSubLine;
    hasParts ||= isAnnounced || isSubLine;
    const isPart = hasParts && (isLesser || (isBullet && !head?.isBullet && !hasBoldName(text)));
    const isUnfinished = isOpen && last.description !== "" && !hasParts && !/[.!?)]$/.test(above);
    const isMidSentence = isUnfinished && !/^[*_]/.test(text) && (isLesser || !/^[^.]*:/.test(text));
    const isWrapped = isMidSentence && isLesser;
    const described = isPart || isMidSentence ? undefined : named;
    const parts = splitOutside(plain(text).replace(/\.$/, ""), SEPARATOR).filter(
      (part) => /[\p{L}\d]/u.test(part) && vocabulary.small(part) !== "none",
    );
    const isAfterProse = doubts.at(-1)?.kind === "text" && doubts.at(-1)?.text === above && !isBullet;
    const isProse = parts.some(isSentence) || (isAfterProse && !isInTitleCase(plain(text)));
    const extend = (more: Partial<Feature>): void => {
      if (last) features[features.length - 1] = { ...last, text: `${last.text} ${text}`, ...more };
    };

    if (described) {
      mayBePart ||= isLesser || isAnnounced;
      if (mayBePart && !hasBoldName(text)) doubts.push({ line, text: described.name, kind: "maybePart" });
      features.push(described);
      [head, hasParts] = [piece, false];
    } else if (
      last?.description &&
      (isPart || (!isBullet && (!isOpen || isWrapped || /[.,]$/.test(text) || !isInTitleCase(plain(text)))))
    ) {
      const mayBeOwn = named ? !isSurePart : isWrapped && isInTitleCase(plain(text)) && !/[.,]$/.test(text);
      if (mayBeOwn) doubts.push({ line, text: named?.name ?? text, kind: "maybeOwn" });
      extend({ description: `${last.description} ${plain(text)}` });
    } else if (isProse || /^\d+$/.test(text)) {
      // The line above may be a trait's name, or the heading of some other part of the entry.
      const isUnderName = isProse && isOpen && above === last.text;
      if (isUnderName) extend({ description: plain(text) });
      doubts.push(isUnderName ? { line: last.line, text: last.name, kind: "heading" } : { line, text, kind: "text" });
    } else {
      const [first = ""] = parts;
      const isValue = /^[(\d]/.test(first);
      const mayGoOn = isOpen && !last.description && first !== "";
      if (mayGoOn && !isValue && (isRunningList || hasSeparators)) doubts.push({ line, text: first, kind: "wrapped" });
      if (mayGoOn && (isValue || hasSeparators)) extend({ name: `${last.name} ${parts.shift()}` });
      if (isLesser && last?.description && first) doubts.push({ line, text: first, kind: "maybePart" });
      features.push(...parts.map((name) => ({ line, text: name, name, description: "" })));
    }
    above = text;
  }
  return { features, doubts };
}

/** A book sets the names of one list alike: in bold type, or else with a full stop. One that is set more plainly is below them. */
function prominence({ text }: Piece): number {
  if (hasBoldName(text)) return 2;
  return Number(PLAIN_NAME.exec(masked(text))?.[0].endsWith(".") === true);
}

/** `Partial Iron: AR 3, Medium`, or `Scales: Partial AR 3`. */
export function armorOf({ name, description }: Feature, vocabulary: Vocabulary): ItemEntry | undefined {
  const [, word = "", rating] = /^(?:\p{L}+,? ){0,2}?(\p{L}+):? ?(\d{1,3})(?![\dd]|[.,]\d)/u.exec(description) ?? [];
  // `Stone Skin: Gains AR 3 for a round` is a trait.
  if (!rating || vocabulary.section(word) !== "armor" || /\d \p{Ll}/u.test(description)) return undefined;
  const isHeavy = description.split(/\P{L}+/u).some((each) => vocabulary.small(each) === "heavy");
  const details = { rating, ...(isHeavy && { kind: "heavy" }) };
  return { section: "gear", name, quantity: null, type: "armor", details, printed: description };
}

/** Whether it says what a hit does, as only an attack would. */
export function hasHit({ description }: Feature, vocabulary: Vocabulary): boolean {
  return [...description.matchAll(/(\p{L}+): ?\d/gu)].some(([, word = ""]) => vocabulary.small(word) === "hit");
}

export function traitOf({ name, description }: Pick<Feature, "name" | "description">): ItemEntry {
  return { section: "perks", name, quantity: null, type: "perk", details: {}, printed: description };
}

/** `Claws 2d6`, `Bite (1d10)`, or a name whose description has dice. Nothing, if there are none. */
export function attackOf(
  { name: named, description }: Pick<Feature, "name" | "description">,
  vocabulary: Vocabulary,
): ItemEntry | undefined {
  const start = named.search(DICE);
  const name = start < 0 ? named : named.slice(0, start).replace(/(?:\s\d+ ?\(|[\s:(–—-]+)$/, "");
  const text = `${named.slice(name.length)} ${description}`.replace(/^[\s:–—-]+/, "").trim();
  const damage = readDice(diceIn(text)[0] ?? "");
  if (!damage || !/\p{L}/u.test(name) || name.length > LONGEST_NAME || /["[\]:]|\. /.test(name)) return undefined;
  const details = { damage, ...distancesIn(text, vocabulary) };
  const printed = /\p{L}{2}/u.test(text) ? text : "";
  return { section: "gear", name, quantity: null, type: "weapon", details, printed };
}

export function diceIn(text: string): string[] {
  return text.match(DICE) ?? [];
}

/** A range with no reach makes a ranged weapon, and with one a thrown weapon. */
function distancesIn(text: string, vocabulary: Vocabulary): Record<string, string> {
  const details: Record<string, string> = {};
  for (const [, word = "", near, far = near, unit = ""] of text.matchAll(DISTANCE)) {
    const [normal, long] = [near, far].map((each) =>
      readDistance(`${each} ${vocabulary.isDistance(unit) ? unit : ""}`, vocabulary.words.units),
    );
    if (vocabulary.small(word) === "reach") details.reach ??= `${normal}`;
    if (vocabulary.small(word) === "range")
      Object.assign(details, { "range.normal": `${normal}`, "range.long": `${long}` });
  }
  return "range.normal" in details && !details.reach ? { ...details, ranged: "true" } : details;
}

function isList(piece: Piece, vocabulary: Vocabulary): boolean {
  return (
    !readDescribed(piece, vocabulary) &&
    splitOutside(piece.text, SEPARATOR).every((part) => !part || isInTitleCase(part) || /^[(\d]/.test(part))
  );
}

function isInTitleCase(text: string): boolean {
  return isNameShaped(text) && !/(?<!\S)\p{Ll}{5}/u.test(masked(text));
}

function isSentence(text: string): boolean {
  return text.length > LONGEST_NAME || (masked(text).match(/(?<!\S)\p{Ll}/gu) ?? []).length > 3;
}
