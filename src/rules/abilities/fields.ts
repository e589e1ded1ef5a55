import * as v from "valibot";
import { isWithin, TEXT_LENGTH_LIMIT, type Range } from "../limits.ts";

/** The lists that differ from game to game. `choices.ts` has what is in each. */
export type ChoiceSet =
  | "pools"
  | "prices"
  | "tests"
  | "defences"
  | "conditions"
  | "damageTypes"
  | "guarded"
  | "penalties"
  | "refreshes"
  | "effects"
  | "tags";

/**
 * How a field is filled in. A `formula` is arithmetic, an `amount` may have dice too, and a `modifier` is a formula or
 * a word such as boon. An `effectValue` is whatever the effect's key takes.
 */
export type Control =
  | { readonly type: "flag" | "text" | "formula" | "amount" | "modifier" | "effectValue" | "ability" | "item" }
  | { readonly type: "number"; readonly range: Range }
  | { readonly type: "option"; readonly options: readonly string[] }
  | { readonly type: "key" | "keys"; readonly of: ChoiceSet };

/** The controls whose text is, or may be, a formula. */
export const FORMULA_TYPES: readonly Control["type"][] = ["formula", "amount", "modifier", "effectValue"];

/** A schema that also says how it is edited, so that the type, the form and the checks come from one line. */
export interface Described {
  readonly control: Control;
  /** Whether it may be left empty. */
  readonly blank?: boolean;
}

export type Field<Value> = v.OptionalSchema<v.GenericSchema<Value>, () => Value> & Described;
export type Fields = Readonly<Record<string, v.GenericSchema & Described>>;

const Text = v.pipe(v.string(), v.maxLength(TEXT_LENGTH_LIMIT));

function field<Value>(schema: v.GenericSchema<Value>, initial: Value, control: Control, blank = false): Field<Value> {
  return Object.assign(
    v.optional(schema, () => structuredClone(initial)),
    { control, blank },
  );
}

export function flag(): Field<boolean> {
  return field(v.boolean(), false, { type: "flag" });
}

/** Any text is stored, so that a slip loses nothing: `problemsOf` names it. One that starts blank may stay blank. */
export function text(
  type: "text" | "formula" | "amount" | "modifier" | "effectValue" | "ability",
  initial = "",
): Field<string> {
  return field(Text, initial, { type }, initial === "");
}

export function number(initial: number, range: Range): Field<number> {
  const schema = v.custom<number>((value) => isWithin(value, range));
  return field(schema, initial, { type: "number", range });
}

/** The first is the usual one. */
export function option<const Option extends string>(...options: [Option, ...Option[]]): Field<Option> {
  return field<Option>(v.picklist(options), options[0], { type: "option", options });
}

export function key(of: ChoiceSet, initial = "", { blank = false } = {}): Field<string> {
  return field(Text, initial, { type: "key", of }, blank);
}

export function keys(of: ChoiceSet, { blank = false } = {}): Field<string[]> {
  return field<string[]>(v.array(Text), [], { type: "keys", of }, blank);
}

/** Whom an outcome reaches. The `target` of an ability that answers a hit is the attacker. */
export function recipient(): Field<"target" | "self"> {
  return option("target", "self");
}

/** An item's stored data, from which a copy can be made. */
export const ItemCopy = v.looseObject({
  name: v.pipe(Text, v.minLength(1)),
  type: v.string(),
  img: v.nullish(v.string()),
});
export type ItemCopy = v.InferOutput<typeof ItemCopy>;

/** The name and the picture under which a copy arrives. Those of a disguise may be blank. */
export function lookOfCopy(copy: ItemCopy): { name?: string; img?: string | null | undefined } {
  const system = copy.system as { identified?: boolean; unidentified?: { name?: string; img?: string } } | undefined;
  return system?.identified === false ? (system.unidentified ?? {}) : copy;
}

export function nameOfCopy(copy: ItemCopy, { t }: { t: (key: string) => string }): string {
  return lookOfCopy(copy).name || t(`Unidentified.name.${copy.type}`);
}

export function itemCopy(): Field<ItemCopy | null> {
  return field<ItemCopy | null>(v.nullable(ItemCopy), null, { type: "item" });
}
