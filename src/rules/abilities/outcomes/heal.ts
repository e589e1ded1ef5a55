import { FORBID_PREFIX } from "../../creature/effect-keys.ts";
import { WHENS } from "../events.ts";
import { flag, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** `free` spares the receiver what healing costs, in a game where it does. `rises` keeps an NPC at 0 Health in the fight. */
export const heal = defineOutcome("heal", {
  at: WHENS,
  fields: { to: recipient(), amount: text("amount", "1d6"), free: flag(), rises: flag(), each: flag() },
  hides: (_, { harm }, when) => [!harm.healing && "free", when !== "turnStart" && "rises"],
  resolve: ({ to, amount, free, each }, context) => ({ to, amount: context.amount(amount, each), free }),

  contribute: ({ free }, amount) => ({ change: { kind: "heal", amount, free } }),
  reads: () => ["full:health", `toggle:${FORBID_PREFIX}heal`],
  isUseful(_, { recipient: receiver }) {
    const health = receiver?.pools.health;
    return !health || (health.value < health.max && !receiver.conditions.has("dead") && !receiver.cannot("heal"));
  },

  phrase({ amount, free, rises }, { t, points, term, who, reaches, when, ruleset }) {
    const gain = t(`Ability.does.gain.${reaches}`, { points: points("health", amount), who });
    const phrase = rises && when === "turnStart" ? t("Ability.does.rises", { phrase: gain }) : gain;
    const price = free && ruleset.harm.healing;
    return price ? t("Ability.does.free", { phrase, pool: term(`pool.${price.pool}`) }) : phrase;
  },
});
