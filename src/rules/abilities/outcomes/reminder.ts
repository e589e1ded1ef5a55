import { text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";
import { WHENS } from "../situation.ts";

/** What is left to the table. */
export const reminder = defineOutcome("reminder", {
  at: WHENS,
  fields: { text: text("text") },
  resolve: (outcome) => ({ text: outcome.text }),
  phrase: (outcome) => outcome.text.replace(/\.\s*$/, ""),
});
