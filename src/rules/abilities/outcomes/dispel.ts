import { SPELL_TAG, tagKey } from "../../text/tags.ts";
import { WHENS } from "../events.ts";
import { recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Ends all that the recipient was given by spells, or by items with a tag. `upToCost` spares what cost more points. */
export const dispel = defineOutcome("dispel", {
  at: WHENS,
  fields: { to: recipient(), tagged: text("text", SPELL_TAG), upToCost: text("formula") },
  resolve: ({ to, tagged, upToCost }, { number }) => ({
    to,
    dispels: { tag: tagKey(tagged), ...(upToCost && { most: number(upToCost) }) },
  }),
  contribute: ({ dispels }) => ({ change: { kind: "shift", dispels } }),
  harms: () => true,
  phrase({ tagged, upToCost }, { t, who }) {
    const phrase = t(`Ability.does.dispel.${tagKey(tagged) === SPELL_TAG ? "spells" : "tagged"}`, { who, tagged });
    return upToCost ? t("Ability.does.dispel.upToCost", { phrase, most: upToCost }) : phrase;
  },
});
