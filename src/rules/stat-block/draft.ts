import { keyForSkill } from "../creature/skills.ts";
import { isWithin, LIMITS } from "../limits.ts";
import { formula } from "../text/formula.ts";
import { readTypedNumber } from "../text/typed-number.ts";
import { readFixed, readItem, readSkill, readTrained, withoutRankWord } from "./entries.ts";
import { readList } from "./lists.ts";
import { scanScores, type Score } from "./scores.ts";
import {
  OverLimit,
  STAT_BLOCK_LIMITS,
  type Piece,
  type Problem,
  type ProblemKind,
  type Section,
  type StatBlock,
} from "./stat-block.ts";
import { plain, unquote } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

type Single = "name" | "level" | "size" | "powerRank" | "tier" | "money";

/** A stat block while it is being read, from text or from a row. All that it cannot use goes to its notes. */
export class Draft {
  readonly #block: StatBlock = { name: "", scores: {}, skills: {}, items: [], fixed: {}, notes: [], publicNotes: [] };
  readonly #notes: Piece[] = [];
  #skillCount = 0;

  constructor(
    private readonly line: number,
    private readonly vocabulary: Vocabulary,
    private readonly problems: Problem[],
  ) {}

  keep(kind: ProblemKind, piece: Piece): void {
    this.problems.push({ line: piece.line, text: piece.text, kind });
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
          if (entry) this.#set(block.fixed, ...entry, piece);
          else this.keep("value", piece);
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
      case "name":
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
        for (const { entry, ...piece } of readList(lines, vocabulary, (text) => readItem(text, section, vocabulary))) {
          if (entry) block.items.push(entry);
          else this.keep("item", piece);
        }
    }
  }

  score({ attribute, value, bonus, ...piece }: Score): void {
    const { scores } = this.vocabulary.words.ruleset;
    const score = readTypedNumber(value);
    if (!isWithin(score, scores)) return this.keep("score", piece);
    const due = Math.floor(formula(scores.bonus).evaluate(() => score));
    const isSet = this.#set(this.#block.scores, attribute, score, piece);
    if (isSet && bonus !== undefined && readTypedNumber(bonus) !== due) this.keep("bonus", piece);
  }

  finish(): StatBlock {
    const { line } = this;
    const { attributes, unnamed } = this.vocabulary.words;
    const block = this.#block;
    const missing = Object.keys(attributes).filter((key) => !(key in block.scores));
    if (!block.name) this.problems.push({ line, kind: "noName", text: unnamed });
    if (missing.length > 0) {
      this.problems.push({ line, kind: "missing", text: missing.map((key) => attributes[key]?.[0]).join(", ") });
    }
    const notes = this.#notes.toSorted((a, b) => a.line - b.line).map(({ text }) => text);
    return { ...block, name: block.name || unnamed, notes };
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
    else if (this.#block[section]) this.keep("twice", labelled);
    else Object.assign(this.#block, { [section]: value });
  }

  #value(section: Single, text: string): string | number | undefined {
    const { vocabulary } = this;
    if (section === "name") return unquote(text).trim().normalize();
    if (section === "tier") return vocabulary.tier(text);
    if (section === "powerRank") return vocabulary.rank(withoutRankWord(text, vocabulary));
    if (section === "size") return vocabulary.size(text);
    const number = readTypedNumber(text);
    const range = section === "level" ? vocabulary.words.ruleset.levels : LIMITS.money;
    return range && isWithin(number, range) ? number : undefined;
  }
}
