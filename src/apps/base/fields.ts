import { t } from "../../i18n.ts";
import { requireNumber } from "../../play/base/checks.ts";
import { TEXT_LENGTH_LIMIT, type Range } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { readDice } from "../../rules/text/dice.ts";
import { hasTwoReadings, readTypedNumber } from "../../rules/text/typed-number.ts";

export type FieldValue = string | number | boolean | null;

export interface Option {
  value: string | number;
  label: string;
}

/** The model of `templates/base/control.hbs`. `readControl` reads back what that draws. */
export interface Field {
  name: string;
  label: string;
  value: FieldValue;
  kind: "text" | "dice" | "number" | "check" | "select" | "color";
  range?: Range;
  /** Whether it may be left blank; a blank number is null. */
  optional?: boolean;
  placeholder?: string;
  /** It shows a value that this user cannot change. */
  isLocked?: boolean;
  /** In a question, it starts a new group of fields. */
  heading?: string;
  options?: (Option & { selected: boolean })[];
}

type Extras = Pick<Field, "optional" | "placeholder">;

export function textField(name: string, label: string, value: string, extras?: Extras): Field {
  return { kind: "text", name, label, value, optional: true, ...extras };
}

export function nameField({ _source }: { _source: { name: string } }): Field {
  return textField("name", t("Common.name"), _source.name, { optional: false });
}

export function diceField(name: string, label: string, value: string, extras?: Extras): Field {
  return { kind: "dice", name, label, value, ...extras };
}

export function numberField(name: string, label: string, value: number | null, range: Range, extras?: Extras): Field {
  return {
    kind: "number",
    name,
    label,
    value,
    range: { min: range.min, max: range.max, places: range.places ?? 0 },
    ...extras,
  };
}

export function checkField(name: string, label: string, value: boolean): Field {
  return { kind: "check", name, label, value };
}

export function selectField(name: string, label: string, value: string | number, options: readonly Option[]): Field {
  // A stored value that is no longer on offer stays chosen, rather than seeming to be the first option.
  const all = options.some((option) => option.value === value) ? options : [...options, { value, label: `${value}` }];
  return {
    kind: "select",
    name,
    label,
    value,
    options: all.map((option) => ({ ...option, selected: option.value === value })),
  };
}

/** Like labels are numbered, so that two goblins or two sacks can be told apart. */
export function numberedIfAlike<Each extends Option>(options: readonly Each[]): Each[] {
  return options.map((option) => {
    const alike = options.filter(({ label }) => label === option.label);
    return alike.length > 1 ? { ...option, label: `${option.label} ${alike.indexOf(option) + 1}` } : option;
  });
}

/** What a user put into a control, or a refusal that says what is wrong with it. */
export function readControl(control: HTMLInputElement): FieldValue {
  if (control.type === "checkbox") return control.checked;
  const { kind, optional } = control.dataset;
  if (!kind) return control.value;
  const text = control.value.trim();
  const label = labelOf(control);
  if (text.length > TEXT_LENGTH_LIMIT) throw new Refusal("tooLong", { label, max: TEXT_LENGTH_LIMIT });
  if (text === "") {
    if (optional === undefined) throw new Refusal("blank", { label });
    return kind === "number" ? null : "";
  }
  if (kind === "number") return requireNumber(readNumber(control), rangeOf(control), label);
  const value = kind === "dice" ? readDice(text) : text;
  if (value === null) throw new Refusal("notDice", { label });
  return value;
}

/** Where a field takes decimals, `1.500` can be read in two ways, and neither is guessed. */
export function readNumber(control: HTMLInputElement): number | null {
  const typed = control.value.trim().replace(/^[=＝]/, "");
  const large = readTypedNumber(typed);
  if (large !== null && rangeOf(control).places && hasTwoReadings(typed))
    throw new Refusal("twoReadings", { label: labelOf(control), typed, small: large / 1000, large });
  return large;
}

export function labelOf(control: HTMLInputElement): string {
  return (
    control.getAttribute("aria-label") ??
    control.closest(".form-group")?.querySelector("label")?.textContent ??
    control.name
  );
}

export function rangeOf({ dataset: { min, max, places } }: HTMLInputElement): Range {
  return { min: Number(min), max: Number(max), places: Number(places) };
}

export function isEdited(control: HTMLInputElement): boolean {
  if (control.matches("select")) {
    return [...control.querySelectorAll("option")].some((option) => option.defaultSelected && !option.selected);
  }
  if (control.type === "checkbox") return control.checked !== control.defaultChecked;
  return control.matches("input") && control.value !== control.defaultValue;
}

/** Puts back what was last drawn. */
export function resetControl(control: HTMLInputElement): void {
  if (control.matches("select")) {
    for (const option of control.querySelectorAll("option")) option.selected = option.defaultSelected;
  } else if (control.type === "checkbox") control.checked = control.defaultChecked;
  else if (control.matches("input")) control.value = control.defaultValue;
}
