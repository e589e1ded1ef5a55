import { WHENS } from "../events.ts";
import { flag, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** What is left to the table. One that is said aloud is shown to all who see the card, though it be an NPC's. */
export const reminder = defineOutcome("reminder", {
  at: WHENS,
  fields: { text: text("text"), aloud: flag() },
  resolve: ({ text: line, aloud }) => ({ text: line, ...(aloud && { aloud }) }),
  contribute: ({ text: line, aloud }) => (aloud ? { announcement: line } : { note: line }),
  phrase: ({ text: line, aloud }, { t }) =>
    aloud && line ? t("Ability.does.announce", { line }) : line.replace(/\.\s*$/, ""),
});
