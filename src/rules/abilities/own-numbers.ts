import { isRecord, mapValues } from "../records.ts";
import { Ability } from "./ability.ts";
import { FORMULA_TYPES, type Described } from "./fields.ts";

/** What the formulas of an item's abilities and effects may name of the item: its own number, and a perk's rank. */
export const ITEM_NAMES = ["X", "rank"] as const;

export type ItemNumbers = Partial<Record<(typeof ITEM_NAMES)[number], number>>;

/** As much of a schema as it takes to walk through one. */
export interface SchemaNode extends Partial<Described> {
  readonly type: string;
  readonly entries?: Readonly<Record<string, SchemaNode>>;
  readonly wrapped?: SchemaNode;
  readonly item?: SchemaNode;
  readonly options?: readonly SchemaNode[];
  readonly literal?: unknown;
}

const ITEM_NAME = new RegExp(`\\b(${ITEM_NAMES.join("|")})\\b`, "g");

/** A formula with an item's numbers in place of their names. */
export function withNumbersIn(text: string, numbers: ItemNumbers): string {
  return text
    .replaceAll(ITEM_NAME, (name) => `${numbers[name as keyof ItemNumbers] ?? name}`)
    .replaceAll(/\((\d+)\)d/g, "$1d");
}

/** An ability with its item's numbers filled in, so that play and its sentence both have the 5 of Regeneration 5. */
export function withItemNumbers(ability: Ability, numbers: ItemNumbers): Ability {
  if (JSON.stringify(ability).search(ITEM_NAME) < 0) return ability;
  return withFormulas(ability, (text) => withNumbersIn(text, numbers));
}

/** Every formula of an ability, whichever part it is in. */
export function formulasIn(ability: Ability): string[] {
  const found: string[] = [];
  withFormulas(ability, (text) => {
    found.push(text);
    return text;
  });
  return found;
}

export function withFormulas(ability: Ability, change: (text: string) => string): Ability {
  const visit = (schema: SchemaNode | undefined, value: unknown): unknown => {
    if (!schema) return value;
    const { control, wrapped, item, entries, options } = schema;
    if (control) return typeof value === "string" && FORMULA_TYPES.includes(control.type) ? change(value) : value;
    if (wrapped) return visit(wrapped, value);
    if (Array.isArray(value)) return value.map((each) => visit(item, each));
    if (!isRecord(value)) return value;
    const fields = entries ?? options?.find((option) => option.entries?.kind?.literal === value.kind)?.entries;
    return mapValues(value, (inner, name) => visit(fields?.[name], inner));
  };
  return visit(Ability as unknown as SchemaNode, ability) as Ability;
}
