/**
 * Both readers give back the pasted text itself, with each piece marked by what it became. A reader never settles a
 * doubt by itself: it puts the doubt on the mark, and reads the text again when the GM has made a choice.
 */

/** The GM's answers, by the key of their question. That key is `cause:subject`, as in `bulk:lb`. */
export type Choices = Readonly<Record<string, string>>;

/** The answer that leaves something out, and the mark of what was left out. */
export const SKIP = "skip";

export interface Doubt {
  readonly cause: string;
  /** What the question is about, such as the unit `lb`. Doubts with the same cause and subject share one answer. */
  readonly subject?: string | undefined;
  /** What a message quotes, if that is not the text of the mark. */
  readonly text?: string | undefined;
}

export interface Mark {
  readonly text: string;
  /** What the text became, in the user's words. It is blank where the text says so itself. */
  became: string;
  readonly doubts: Doubt[];
  /** In a header, the meaning of the column. */
  readonly column?: string | undefined;
}

export interface MarkedLine {
  /** It is counted from 1. A wrapped line is joined to the one that it goes on from. */
  readonly line: number;
  readonly shape: "text" | "header" | "row";
  /** The key of the question what this line is. Lines that read alike share it. */
  readonly question: string;
  readonly marks: Mark[];
  /** The NPC or the item that it belongs to, and whether that NPC starts here. */
  owner?: string | undefined;
  isFirst?: boolean;
}

export type Finding = Doubt & { readonly text: string; readonly line: number; readonly owner?: string | undefined };

/** A doubt that has no subject may be given as its cause alone. */
export function mark(text: string, became: string, ...doubts: (Doubt | string | false | undefined)[]): Mark {
  const given = doubts.flatMap((doubt) => doubt || []);
  return { text, became, doubts: given.map((doubt) => (typeof doubt === "string" ? { cause: doubt } : doubt)) };
}

export function questionOf({ cause, subject = "" }: Doubt): string {
  return `${cause}:${subject}`;
}

/** The answers that have this cause, by their subject. */
export function answersTo(choices: Choices, cause: string): [subject: string, answer: string][] {
  const answers = Object.entries(choices).filter(([question]) => question.startsWith(`${cause}:`));
  return answers.map(([question, answer]) => [question.slice(cause.length + 1), answer]);
}

/** Every doubt, in the order of the text. */
export function findingsIn(lines: readonly MarkedLine[]): Finding[] {
  return lines.flatMap(({ line, owner, marks }) =>
    marks.flatMap(({ text, doubts }) => doubts.map((doubt) => ({ ...doubt, text: doubt.text ?? text, line, owner }))),
  );
}

/** The findings of each question, with the largest group first. */
export function grouped(findings: readonly Finding[]): [Finding, ...Finding[]][] {
  const groups = new Map<string, [Finding, ...Finding[]]>();
  for (const finding of findings) {
    if (!groups.get(questionOf(finding))?.push(finding)) groups.set(questionOf(finding), [finding]);
  }
  return [...groups.values()].toSorted((a, b) => b.length - a.length);
}

/** A reader throws this for a text that is over one of its limits. */
export class OverLimit extends Error {
  constructor(readonly limit: "bytes" | "npcs" | "parts" | "described" | "skills" | "rows" | "columns") {
    super(`Too many ${limit}`);
  }
}
