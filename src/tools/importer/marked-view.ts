import { selectField, type Option } from "../../apps/base/fields.ts";
import { counted, t } from "../../i18n.ts";
import { findingsIn, grouped, questionOf, SKIP, type Choices, type MarkedLine } from "../../rules/table/marks.ts";
import { answers, messageOf, remedyFor, shortened, type Remedies } from "./doubts.ts";

export const LINES_ON_A_PAGE = 100;
const MOST_GROUPS = 20;
/** These questions are answered in the text itself. */
const ASKED_IN_PLACE = /^(?:line|row|title|heading):/;

/** What a reader has made of the text, and the answers that the GM can give to it. */
export interface Preview {
  readonly lines: readonly MarkedLine[];
  readonly remedies: Remedies;
  /** The cause of the question what a column means. */
  readonly columnCause: string;
  /** The menu of a line, whose first option says how it was read, and what the line would change. */
  readonly about: (line: MarkedLine) => { options: Option[]; changes?: object[] };
  readonly footer: { note: string; verb: string; isReady: boolean };
}

/** The doubts in groups, each with its remedy. A group's link leads to its first line after the one that was found last. */
export function doubtsView({ lines, remedies }: Preview, choices: Choices, found: number): object {
  const all = grouped(findingsIn(lines)).map((findings) => {
    const shown = findings.find(({ line }) => line > found) ?? findings[0];
    const question = questionOf(shown);
    const remedy = remedyFor(question, choices[question], remedies);
    return {
      question,
      remedy,
      line: shown.line,
      message: messageOf(shown, findings.length),
      isOpen: !choices[question],
    };
  });
  const open = all.filter(({ isOpen }) => isOpen);
  const waiting = new Set(open.length > MOST_GROUPS ? open.slice(MOST_GROUPS - 1) : []);
  // An answer may take its doubts away, and must still be there to be changed.
  const settled = Object.keys(choices).filter(
    (key) => !ASKED_IN_PLACE.test(key) && !all.some(({ question }) => question === key),
  );
  return {
    groups: all.filter((group) => !waiting.has(group)),
    waiting: waiting.size > 0 && t("Paste.waiting", { count: waiting.size }),
    answers: settled.map((question) => remedyFor(question, choices[question], remedies)),
    status:
      lines.length > 0 &&
      (open.length > 0 ? counted("Paste.toCheck", Math.min(open.length, MOST_GROUPS)) : t("Paste.compare")),
  };
}

/** One page of the marked text, in passages that each start at a header or at an NPC. */
export function pageView(preview: Preview, choices: Choices, page: number, found: number): object {
  const { lines, remedies, columnCause, about } = preview;
  const [start, pages] = [page * LINES_ON_A_PAGE, Math.ceil(lines.length / LINES_ON_A_PAGE)];
  const onPage = lines.slice(start, start + LINES_ON_A_PAGE);
  const header = onPage[0]?.shape === "row" && lines.slice(0, start).findLast(({ shape }) => shape === "header");
  const meanings = [...answers(""), ...(remedies[columnCause] ?? [])];
  const passages: { title: unknown; lines: object[] }[] = [];
  for (const marked of header ? [header, ...onPage] : onPage) {
    const { line, shape, question, owner, isFirst } = marked;
    const title = shape === "text" && isFirst && owner;
    if (title || shape === "header" || passages.length === 0) passages.push({ title, lines: [] });
    const marks = marked.marks.map(({ text, became, doubts, column }) => {
      const open = doubts.filter((doubt) => !choices[questionOf(doubt)]);
      const doubt = open.map((each) => messageOf({ ...each, text: each.text ?? text }, 1)).join(" ");
      const control = column !== undefined && text && selectField(`${columnCause}:${text}`, text, column, meanings);
      return { text: shortened(text, 300), became, isLeftOut: became === SKIP, doubt, control };
    });
    const { options, changes } = about(marked);
    const control = question && selectField(question, t("Paste.line", { line }), choices[question] ?? "", options);
    passages.at(-1)?.lines.push({ line, shape, marks, control, changes, isFound: line === found });
  }
  return { passages, paging: pages > 1 && { page: page + 1, pages } };
}
