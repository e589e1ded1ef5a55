import { keyForSkill } from "../creature/skills.ts";
import { isWithin, LIMITS } from "../limits.ts";
import { formula } from "../text/formula.ts";
import { readMoney } from "../text/measures.ts";
import { readTypedNumber } from "../text/typed-number.ts";
import { readFixed, readItem, readSkill, readTrained, withoutRankWord } from "./entries.ts";
import { armorOf, attackOf, diceIn, hasHit, readDescribed, readFeatures, traitOf, type Feature } from "./features.ts";
import { readList } from "./lists.ts";
import { scanScores, type Score } from "./scores.ts";
import {
  OverLimit,
  STAT_BLOCK_LIMITS,
  type ItemEntry,
  type ItemSection,
  type Piece,
  type Problem,
  type ProblemKind,
  type Section,
  type Span,
  type StatBlock,
} from "./stat-block.ts";
import { plain, unquote } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

type Single = "name" | "armor" | "level" | "size" | "powerRank" | "tier" | "money";

/** A stat block while it is being read, from text or from a row. All that it cannot use goes to its notes. */
export class Draft {
  readonly #block: StatBlock = { name: "", scores: {}, skills: {}, items: [], fixed: {}, notes: [], publicNotes: [] };
  readonly #notes: Piece[] = [];
  readonly #problems: Problem[] = [];
  readonly #reported = new Set<number>();
  #skillCount = 0;

  constructor(
    readonly span: Span,
    private readonly vocabulary: Vocabulary,
  ) {}

  get name(): string {
    return this.#block.name || this.vocabulary.words.unnamed;
  }

  report(kind: ProblemKind, { line, text }: Piece): void {
    if (kind === "maybePart" && this.#reported.has(line)) return;
    this.#problems.push({ line, text, kind });
    if (kind !== "dice") this.#reported.add(line);
  }

  /** Points out a line that could be a name, unless it has been reported already. */
  doubt(piece: Piece): void {
    if (!this.#reported.has(piece.line)) this.report("maybeName", piece);
  }

  keep(kind: ProblemKind, piece: Piece): void {
    this.report(kind, piece);
    this.#notes.push(piece);
  }

  read(section: Section, lines: readonly Piece[]): void {
    const { vocabulary } = this;
    const block = this.#block;
    switch (section) {
      case "attributes": {
        const { scores, rest } = scanScores(lines, vocabulary);
        for (const score of scores) this.score(score);
        for (const piece of rest) this.keep("text", piece);
        return;
      }
      case "skills":
        for (const { entry, ...piece } of readList(lines, vocabulary, (text) => readSkill(text, vocabulary))) {
          if (!entry) this.keep("skill", piece);
          else if (++this.#skillCount > STAT_BLOCK_LIMITS.skills) throw new OverLimit("skills");
          else {
            const { key = keyForSkill(vocabulary.words.ruleset, entry.label ?? "", block.skills), ...skill } = entry;
            this.#set(block.skills, key, skill, piece);
          }
        }
        return;
      case "fixed":
        for (const { entry, ...piece } of readList(lines, vocabulary, (text) => readFixed(text, vocabulary))) {
          if (!entry) this.keep("value", piece);
          else if (this.#set(block.fixed, ...entry, piece)) this.#keepAside(piece);
        }
        return;
      case "trained":
        for (const { entry, ...piece } of readList(lines, vocabulary, (text) => readTrained(text, vocabulary))) {
          if (entry) this.#set((block.trained ??= {}), entry, true, piece);
          else this.keep("value", piece);
        }
        return;
      case "notes":
        for (const piece of lines) if (piece.text) this.#notes.push(piece);
        return;
      case "publicNotes":
        for (const { text } of lines) if (text) block.publicNotes.push(text);
        return;
      case "traits":
      case "attacks": {
        const { features, doubts } = readFeatures(lines, vocabulary);
        for (const feature of features) this.#feature(section, feature);
        for (const { kind, ...piece } of doubts) this[kind === "text" ? "keep" : "report"](kind, piece);
        return;
      }
      case "name":
      case "armor":
      case "level":
      case "size":
      case "powerRank":
      case "tier":
      case "money":
        for (const piece of lines) if (piece.text) this.#single(section, piece);
        return;
      case "gear":
      case "spells":
      case "perks":
      case "ancestry":
        this.#items(section, lines);
    }
  }

  score({ attribute, value, bonus, save, ...piece }: Score): void {
    const { scores } = this.vocabulary.words.ruleset;
    const score = readTypedNumber(value);
    if (!isWithin(score, scores)) return this.keep("score", piece);
    const due = Math.floor(formula(scores.bonus).evaluate(() => score));
    const isSet = this.#set(this.#block.scores, attribute, score, piece);
    if (isSet && bonus !== undefined && readTypedNumber(bonus) !== due) this.keep("bonus", piece);
    else if (isSet && save !== undefined && readTypedNumber(save) !== due) this.keep("save", piece);
  }

  finish(): { block: StatBlock; problems: Problem[] } {
    const { name } = this;
    const line = this.span.from;
    const { attributes, ruleset } = this.vocabulary.words;
    const block = this.#block;
    for (const [key, { replaces }] of Object.entries(ruleset.npcSkills ?? {})) {
      if (replaces && key in block.skills) block.scores[replaces] ??= ruleset.scores.min;
    }
    const missing = Object.keys(attributes).filter((key) => !(key in block.scores));
    if (!block.name) this.report("noName", { line, text: name });
    if (missing.length > 0)
      this.report("missing", { line, text: missing.map((key) => attributes[key]?.[0]).join(", ") });
    const notes = this.#notes.toSorted((a, b) => a.line - b.line).map(({ text }) => text);
    return { block: { ...block, name, notes }, problems: this.#problems.map((problem) => ({ ...problem, npc: name })) };
  }

  /** Under `Weapons and Armor`, a line may describe an attack or a suit. */
  #items(section: ItemSection, lines: readonly Piece[]): void {
    const { vocabulary } = this;
    const listed = lines.filter((line) => {
      const described = section === "gear" ? readDescribed(line, vocabulary) : undefined;
      const isFeature =
        described !== undefined &&
        (diceIn(described.description.replace(/\[.*/s, "")).length > 0 || armorOf(described, vocabulary) !== undefined);
      if (isFeature) this.#feature("attacks", described);
      return !isFeature;
    });
    for (const { entry, ...piece } of readList(listed, vocabulary, (text) => readItem(text, section, vocabulary))) {
      if (entry) this.#add(entry, piece);
      else this.keep("item", piece);
    }
  }

  /** Among attacks, one with no dice is a known item, or else is described and becomes a perk, as Multiattack does. */
  #feature(section: "traits" | "attacks", feature: Feature): void {
    const { vocabulary } = this;
    const otherwise = (): ItemEntry | undefined =>
      feature.description ? traitOf(feature) : readItem(feature.name, "gear", vocabulary);
    const isTrait = section === "traits" && !hasHit(feature, vocabulary);
    const suit = armorOf(feature, vocabulary);
    const entry = suit ?? (isTrait ? traitOf(feature) : (attackOf(feature, vocabulary) ?? otherwise()));
    if (suit && this.#block.items.some(({ type, printed }) => type === "armor" && printed)) this.keep("twice", feature);
    else if (entry && vocabulary.words.isItem(entry)) this.#add(entry, feature);
    else this.keep("item", feature);
  }

  #add(entry: ItemEntry, piece: Piece): void {
    this.#block.items.push(entry);
    if (entry.type === "weapon" && entry.printed !== undefined && diceIn(piece.text).length > 1)
      this.report("dice", piece);
    if (entry.type === "armor" && /\d\D+\d/.test(entry.printed ?? "")) this.report("armorText", piece);
    if (this.vocabulary.words.ignoresFigure?.(entry)) this.report("figure", { ...piece, text: entry.name });
  }

  /** What stands in brackets after a figure explains it, as in `Hit Points 7 (2d6)`. */
  #keepAside(piece: Piece): void {
    if (piece.text.includes("(")) this.#notes.push(piece);
  }

  #set<Value>(record: Record<string, Value>, key: string, value: Value, piece: Piece): boolean {
    const isFirst = !Object.hasOwn(record, key);
    if (isFirst) record[key] = value;
    else this.keep("twice", piece);
    return isFirst;
  }

  #single(section: Single, { line, text }: Piece): void {
    const labelled = { line, text: `${this.vocabulary.words.sections[section][0]}: ${text}` };
    const value = this.#value(section, plain(text));
    if (value === undefined) this.keep("value", labelled);
    else if ((this.#block[section] ?? "") !== "") this.keep("twice", labelled);
    else {
      Object.assign(this.#block, { [section]: value });
      if (section === "armor") this.#keepAside(labelled);
    }
  }

  #value(section: Single, text: string): string | number | undefined {
    const { vocabulary } = this;
    if (section === "name") return unquote(text).trim().normalize();
    if (section === "tier") return vocabulary.tier(text);
    if (section === "powerRank") return vocabulary.rank(withoutRankWord(text, vocabulary));
    if (section === "size") return vocabulary.size(text);
    const { ruleset, units } = vocabulary.words;
    const bare =
      section === "armor"
        ? text
            .replace(/ ?\([^()]*\)$/, "")
            .replace(/^(\p{L}+) /u, (found, word: string) => (vocabulary.section(word) === "armor" ? "" : found))
        : text;
    const number = section === "money" ? readMoney(text, units) : readTypedNumber(bare);
    const range = { level: ruleset.levels, armor: LIMITS.amount, money: LIMITS.money }[section];
    return range && isWithin(number, range) ? number : undefined;
  }
}
