import { NO_VERSIONS, stateOf, type State } from "../../rules/book/compare.ts";
import type { Filed } from "../../rules/book/file.ts";
import { fingerprintOf } from "../../rules/book/fingerprint.ts";
import { rulesIn } from "../../rules/house-rules/book.ts";
import { own } from "../../rules/records.ts";
import { storedBook } from "../house-rules/edit.ts";
import { respell } from "./html.ts";
import { documentsAt, uuidAt, type Entry } from "./places.ts";
import { portable } from "./portable.ts";
import type { Book, Section } from "./read.ts";
import { importRecord } from "./record.ts";

interface Compared {
  /** The key under which the world records it. */
  readonly key: string;
  readonly state: State;
  /** The fingerprints of the two versions. */
  readonly inBook: string;
  readonly inWorld: string | undefined;
  /** The date that the world's version has once the book's is taken, or is found to be the same. */
  readonly date: number;
}

export interface PlannedEntry extends Compared {
  readonly kind: "entry";
  readonly section: Section;
  readonly data: Filed;
  readonly existing: Entry | undefined;
  /** Whether it is new, though another entry in that place has its name and type. */
  readonly hasNamesake: boolean;
}

export interface PlannedRule extends Compared {
  readonly kind: "rule";
  readonly game: string;
  readonly path: string;
  readonly value: unknown;
  readonly existing: unknown;
}

export type Planned = PlannedEntry | PlannedRule;

export function entryFingerprint(entry: Entry): string {
  return fingerprintOf(portable(entry), respell);
}

/** Compares each house rule and entry of a book with the world as it is now. */
export async function planImport({ houseRules, sections, date: exported, handedOn }: Book): Promise<Planned[]> {
  const present = await Promise.all(sections.map(documentsAt));
  const { versions } = importRecord();
  const compared = (key: string, inBook: string, inWorld: string | undefined): Compared => {
    const known = versions.get(key) ?? NO_VERSIONS;
    // A book from a computer whose clock runs ahead must not make its next edition look older.
    const date = Math.min(handedOn.get(key) ?? exported, Date.now());
    const state = stateOf(inBook, date, inWorld, known);
    return { key, inBook, inWorld, state, date: state === "same" ? Math.max(date, known.date ?? 0) : date };
  };
  const rules = Object.entries(houseRules).flatMap(([game, wanted]) =>
    Object.entries(wanted).map(([path, value]): PlannedRule => {
      const existing = own(rulesIn(storedBook(), game), path);
      const inWorld = existing === undefined ? undefined : ruleFingerprint(existing);
      return {
        kind: "rule",
        game,
        path,
        value,
        existing,
        ...compared(ruleKey(game, path), ruleFingerprint(value), inWorld),
      };
    }),
  );
  const entries = sections.flatMap((section, index) => {
    const inBook = new Set(section.entries.map(({ _id }) => _id));
    const byId = new Map(present[index]?.map((entry) => [entry.id, entry]));
    const others = [...byId.values()].filter(({ id }) => !inBook.has(id));
    const names = new Set(others.map(({ type, _source: { name } }) => `${type} ${name}`));
    return section.entries.map((data): PlannedEntry => {
      const existing = byId.get(data._id);
      return {
        kind: "entry",
        section,
        data,
        existing,
        hasNamesake: !existing && names.has(`${data.type} ${data.name}`),
        ...compared(uuidAt(section, data._id), fingerprintOf(data, respell), existing && entryFingerprint(existing)),
        ...(existing && existing.type !== data.type && { state: "blocked" }),
      };
    });
  });
  return [...rules, ...entries];
}

export function ruleKey(game: string, path: string): string {
  return `${game}/${path}`;
}

/** The value is wrapped, since it may be a number, or an empty record that means something. */
export function ruleFingerprint(value: unknown): string {
  return fingerprintOf({ rule: [value] }, respell);
}
