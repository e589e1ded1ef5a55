import { checkField, numberField, textField } from "../../apps/base/fields.ts";
import type { Values } from "../../apps/dialogs/prompt.ts";
import { ask } from "../../apps/dialogs/question.ts";
import type { PlayableActor } from "../../data/types.ts";
import { counted, t } from "../../i18n.ts";
import { requireNumber } from "../../play/commands/refusal.ts";
import { tokenName } from "../../play/group/members.ts";
import type { Range } from "../../rules/limits.ts";

const NAMES_SHOWN = 4;

interface Wanted {
  readonly label: string;
  readonly range: Range;
  readonly initial?: number;
  /** The labels of boxes to tick, by their names. */
  readonly checks?: Readonly<Record<string, string>>;
  /** The label of the note. */
  readonly note?: string;
}

type Entered = Values & { amount: number | null; note: string };

export function askAmount(
  title: string,
  verb: string,
  actors: readonly PlayableActor[],
  wanted: Wanted,
): Promise<(Entered & { amount: number }) | null> {
  const { label, range, initial = null, checks = {}, note = t("Use.note") } = wanted;
  return ask({
    title,
    text: whom(actors),
    verb,
    values: { amount: initial, note: "" } as Entered,
    fields: (values) => [
      numberField("amount", label, values.amount, range),
      textField("note", note, values.note),
      ...Object.entries(checks).map(([name, text]) => checkField(name, text, values[name] === true)),
    ],
    answer: (values) => ({ ...values, amount: requireNumber(values.amount, range, label) }),
  });
}

export function whom(actors: readonly PlayableActor[]): string {
  const names = actors.slice(0, NAMES_SHOWN).map(tokenName);
  const more = actors.length > NAMES_SHOWN ? [counted("Screen.others", actors.length - NAMES_SHOWN)] : [];
  return t("Screen.for", { names: new Intl.ListFormat(game.i18n.lang).format([...names, ...more]) });
}
