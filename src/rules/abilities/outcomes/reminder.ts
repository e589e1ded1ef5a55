import { WHENS } from "../events.ts";
import { text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** What is left to the table. */
export const reminder = defineOutcome("reminder", {
  at: WHENS,
  fields: { text: text("text") },
  resolve: (outcome) => ({ text: outcome.text }),
  contribute: (result) => ({ note: result.text }),
  phrase: (outcome) => outcome.text.replace(/\.\s*$/, ""),
});
