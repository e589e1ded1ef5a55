import * as v from "valibot";
import type { Range } from "../rules/limits.ts";

import fields = foundry.data.fields;

export type NumberField = fields.NumberField<{ required: true; nullable: false; initial: number }>;
export type NullableNumberField = fields.NumberField<{ required: true; nullable: true; initial: null }>;
export type TextField = fields.StringField<{ required: true; blank: true; initial: string }>;
export type ChoiceField<Choice extends string> = fields.StringField<
  { required: true; blank: false; initial: string; choices: string[] },
  Choice,
  Choice,
  Choice
>;
export type FlagField = fields.BooleanField<{ initial: boolean }>;
export type RichTextField = fields.HTMLField<{ required: true; blank: true }>;
export type ListField<Element extends fields.DataField.Any> = fields.ArrayField<Element>;
export type RecordField<Element extends fields.DataField.Any> = fields.TypedObjectField<Element>;
/** A plain record that our own code writes whole. Whoever acts on one from another user checks it first. */
export type JsonField<Value extends object> = fields.ObjectField<
  { required: true },
  Value,
  Value,
  { [Key in keyof Value]: Value[Key] }
>;

/** What the item sheet reads from a field, to draw its input. */
export interface FieldOptions {
  holds?: "dice" | "skill" | "defence" | "damageType";
  initial?: unknown;
  choices?: string[];
  min?: number;
  max?: number;
  integer?: boolean;
  nullable?: boolean;
}

function limitsOf(range?: Range): Pick<FieldOptions, "min" | "max" | "integer"> {
  return range ? { min: range.min, max: range.max, integer: !range.places } : {};
}

export function number(initial: number, range?: Range): NumberField {
  return new fields.NumberField({ required: true, nullable: false, initial, ...limitsOf(range) });
}

export function nullableNumber(range?: Range): NullableNumberField {
  return new fields.NumberField({ required: true, nullable: true, initial: null, ...limitsOf(range) });
}

/** Text that is a dice formula, or the key of one of the game's skills, defences or types of damage. */
export function textOf(holds: FieldOptions["holds"], initial = ""): TextField {
  const options = { required: true, blank: true, initial, holds } as const;
  return new fields.StringField(options);
}

export function text(initial: string | (() => string) = ""): TextField {
  return new fields.StringField({ required: true, blank: true, initial: initial as string });
}

export function choice<Choice extends string>(choices: readonly Choice[], initial: Choice): ChoiceField<Choice> {
  return new fields.StringField({
    required: true,
    blank: false,
    initial,
    choices: [...choices],
  }) as ChoiceField<Choice>;
}

export function flag(initial = false): FlagField {
  return new fields.BooleanField({ initial });
}

export function richText(): RichTextField {
  return new fields.HTMLField({ required: true, blank: true });
}

export function list<Element extends fields.DataField.Any>(element: Element): ListField<Element> {
  return new fields.ArrayField(element);
}

export type TagsField = fields.ArrayField<TextField, { required: false }>;

/** Free words such as `undead`, which abilities can ask for. Most documents have none. */
export function tags(): TagsField {
  return new fields.ArrayField(text(), { required: false });
}

export function record<Element extends fields.DataField.Any>(element: Element): RecordField<Element> {
  return new fields.TypedObjectField(element);
}

export function group<Schema extends fields.DataSchema>(schema: Schema): fields.SchemaField<Schema> {
  return new fields.SchemaField<Schema>(schema);
}

export function json<Value extends object>(): JsonField<Value> {
  return new fields.ObjectField({ required: true }) as JsonField<Value>;
}

/** A record that is written whole, and refused unless it fits the schema. */
export function checked<Value extends object>(schema: v.GenericSchema<unknown, Value>): JsonField<Value> {
  return new fields.ObjectField({
    required: true,
    validate: (value: unknown) => v.is(schema, value),
  }) as JsonField<Value>;
}

/** Text that is refused unless it fits the schema. */
export function checkedText(schema: v.GenericSchema<string, unknown>): TextField {
  const validate = (value: unknown): boolean => v.safeParse(schema, value).success;
  return new fields.StringField({ required: true, blank: true, initial: "" as string, validate });
}

export type OptionalJsonField<Value extends object> = fields.ObjectField<
  { required: false },
  Value | undefined,
  Value | undefined,
  { [Key in keyof Value]: Value[Key] } | undefined
>;

/** The same, for one that most documents do without. */
export function optional<Value extends object>(schema: v.GenericSchema<unknown, Value>): OptionalJsonField<Value> {
  const validate = (value: unknown): boolean => v.is(schema, value);
  return new fields.ObjectField({ required: false, validate }) as OptionalJsonField<Value>;
}
