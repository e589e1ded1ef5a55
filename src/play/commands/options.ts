import * as v from "valibot";
import { chosenVisibility, VISIBILITIES } from "../../compat/visibility.ts";
import { t } from "../../i18n.ts";
import { TEXT_LENGTH_LIMIT } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";

/** An option that holds documents, which `requirePlayable` and its like vet with better words than a schema has. */
export const Documents = v.optional(v.unknown());

export const Switch = v.optional(v.boolean());
export const Whole = v.pipe(v.number(), v.safeInteger());
export const Line = v.pipe(v.string(), v.maxLength(TEXT_LENGTH_LIMIT));

/** Read on the sender's client, so that the sender's chat mode travels with the command. */
export const ChosenVisibility = v.optional(v.picklist(VISIBILITIES), chosenVisibility);

/** The options that a macro passed, or a refusal that names the one at fault. One that is misspelt is never ignored. */
export function readOptions<Entries extends v.ObjectEntries>(
  { entries }: { readonly entries: Entries },
  input: unknown,
): v.InferOutput<v.StrictObjectSchema<Entries, undefined>> {
  const known = Object.keys(entries);
  const option = Object.keys(readValue(v.looseObject({}), input)).find((key) => !known.includes(key));
  if (option !== undefined) throw new Refusal("unknownOption", { option, known: known.join(", ") || t("Common.none") });
  return readValue(v.strictObject(entries), input);
}

export function readValue<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const parsed = v.safeParse(schema, input);
  if (parsed.success) return parsed.output;
  const [issue] = parsed.issues;
  throw new Refusal("badOption", { option: v.getDotPath(issue) ?? "options", problem: issue.message });
}
