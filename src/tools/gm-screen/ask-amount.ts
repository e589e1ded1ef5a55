import { damageTypeName } from "../../apps/abilities/words.ts";
import { checkField, numberField, selectField, textField } from "../../apps/base/fields.ts";
import type { Values } from "../../apps/dialogs/prompt.ts";
import { ask } from "../../apps/dialogs/question.ts";
import type { PlayableActor } from "../../data/types.ts";
import { counted, t } from "../../i18n.ts";
import { damageTypesOf } from "../../play/actions/damage-types.ts";
import { requireNumber } from "../../play/base/checks.ts";
import { PHYSICAL } from "../../rules/combat/hit.ts";
import type { Range } from "../../rules/limits.ts";
import { memberName } from "./roster.ts";

const NAMES_SHOWN = 4;

interface Wanted {
  readonly label: string;
  readonly range: Range;
  readonly initial?: number;
  /** The labels of boxes to tick, by their names. */
  readonly checks?: Readonly<Record<string, string>>;
  /** Whether to ask for a type of damage. */
  readonly typed?: boolean;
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
  const { label, range, initial = null, checks = {}, typed, note = t("Use.note") } = wanted;
  const types = damageTypesOf(actors).map((value) => ({ value, label: damageTypeName(value) }));
  return ask({
    title,
    text: whom(actors),
    verb,
    values: { amount: initial, note: "", ...(typed && { type: PHYSICAL }) } as Entered,
    fields: (values) => [
      numberField("amount", label, values.amount, range),
      ...(typed ? [selectField("type", t("Blow.type"), String(values.type), types)] : []),
      textField("note", note, values.note),
      ...Object.entries(checks).map(([name, text]) => checkField(name, text, values[name] === true)),
    ],
    answer: (values) => ({ ...values, amount: requireNumber(values.amount, range, label) }),
  });
}

export function whom(actors: readonly PlayableActor[]): string {
  const names = actors.slice(0, NAMES_SHOWN).map(memberName);
  const more = actors.length > NAMES_SHOWN ? [counted("Screen.others", actors.length - NAMES_SHOWN)] : [];
  return t("Screen.for", { names: new Intl.ListFormat(game.i18n.lang).format([...names, ...more]) });
}
