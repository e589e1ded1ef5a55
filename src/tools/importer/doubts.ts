import { checkField, numberField, selectField, type Field, type Option } from "../../apps/base/fields.ts";
import { counted, t, term } from "../../i18n.ts";
import { LIMITS } from "../../rules/limits.ts";
import { mapValues } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import { findingsIn, OverLimit, type Doubt, type Finding, type MarkedLine } from "../../rules/table/marks.ts";
import { worldRuleset } from "../../settings.ts";

/** The causes whose remedy is the rate of a unit. */
const RATES = ["bulk", "money", "metres"];

/** The answers that a question offers, by its cause. A cause that has none is answered by checking the text. */
export type Remedies = Readonly<Record<string, readonly Option[]>>;
export type Problems = { line: number; message: string }[];

/** The doubts as a macro gets them, one by one. */
export function problemsIn(lines: readonly MarkedLine[]): Problems {
  return findingsIn(lines).map((finding) => ({ line: finding.line, message: messageOf(finding, 1) }));
}

/** Says what is doubtful about one finding, or about a number of findings like it. */
export function messageOf(finding: Omit<Finding, "line">, count: number): string {
  const { cause, text, owner } = finding;
  const message = counted(`Paste.doubt.${cause}`, count, { text: shortened(text), subject: subjectOf(finding) });
  return owner && count === 1 && owner !== text ? t("Paste.about", { name: shortened(owner), message }) : message;
}

/** The one control that answers a question, and with it all the doubts of a group. */
export function remedyFor(question: string, answer: string | undefined, remedies: Remedies): Field {
  const [, cause = "", subject] = /^(\w+):(.*)$/s.exec(question) ?? [];
  const options = remedies[cause];
  if (!options && !RATES.includes(cause)) return checkField(question, t("Paste.checked"), answer !== undefined);
  const label = t(`Paste.ask.${cause}`, {
    subject: subjectOf({ cause, subject }),
    money: term(worldRuleset(), "money"),
  });
  if (options) return selectField(question, label, answer ?? "", [...answers(""), ...options]);
  return numberField(
    question,
    label,
    answer ? Number(answer) : null,
    { ...LIMITS.amount, places: 4 },
    { optional: true },
  );
}

/** Options by their values. The blank one stands for no answer. */
export function answers(...values: string[]): Option[] {
  return values.map((value) => ({ value, label: value ? t(`Paste.answer.${value}`) : t("Paste.choose") }));
}

/** Runs a reader, and refuses a text that is over one of its limits. */
export function withinLimits<Result>(limits: Record<string, number> & { bytes: number }, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    const counts = mapValues(limits, (count) => count.toLocaleString(game.i18n.lang));
    throw new Refusal(`over.${error.limit}`, { ...counts, megabytes: limits.bytes / 1e6 });
  }
}

export function typeLabel(type: string): string {
  return game.i18n.localize(`TYPES.Item.${type}`);
}

export function shortened(text: string, length = 80): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

function subjectOf({ cause, subject = "" }: Doubt): string {
  return cause === "inferred" ? typeLabel(subject) : shortened(subject);
}
