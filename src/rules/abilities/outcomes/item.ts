import { clamp, LIMITS } from "../../limits.ts";
import { durationOf, hiddenOfLasting, LASTING, lastingPhrase } from "../duration.ts";
import { WHENS } from "../events.ts";
import { itemCopy, lookOfCopy, nameOfCopy, option, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** Gives an item or a perk, or takes, drops, damages or mends one. Giving and taking may be for a while. */
export const item = defineOutcome("item", {
  at: WHENS,
  fields: {
    to: recipient(),
    way: option("give", "take", "drop", "damage", "mend"),
    copy: itemCopy(),
    which: option("weapon", "suit", "shield", "named"),
    called: text("text"),
    count: text("formula", "1"),
    ...LASTING,
  },
  hides: (outcome, ruleset) => [
    ...(outcome.way === "give" ? ["which", "called"] : ["copy", outcome.which !== "named" && "called"]),
    ...(mayLast(outcome.way) ? hiddenOfLasting(outcome, ruleset) : Object.keys(LASTING)),
    !isCounted(outcome) && "count",
  ],

  resolve(outcome, context) {
    const { to, way, copy, which, called } = outcome;
    const count = isCounted(outcome) ? clamp(context.number(outcome.count), 0, LIMITS.amount.max) : 1;
    return {
      to,
      way,
      copy,
      which,
      called: called.trim(),
      count,
      lasts: mayLast(way) ? durationOf(outcome, context) : {},
    };
  },

  /** A perk or a spell is not counted in pieces, so it comes and goes with an effect even when that has no end. */
  contribute({ way, copy, which, called, count, lasts }) {
    const deed = { way, copy, which, called, count };
    const isFeature = way === "give" && (copy?.type === "perk" || copy?.type === "spell");
    const { name, img } = way === "give" && copy ? lookOfCopy(copy) : {};
    return isFeature || Object.keys(lasts).length > 0
      ? { item: deed, lasting: { ...(name && { name }), ...(img && { img }), lasts } }
      : { item: deed, change: { kind: "shift" } };
  },
  harms: ({ way }) => way !== "give" && way !== "mend",

  phrase(outcome, words) {
    const { way, copy, which, called, count } = outcome;
    const { t, who, reaches } = words;
    const isSelf = reaches === "self";
    const isNamed = way === "give" || which === "named";
    const given = copy && nameOfCopy(copy, words);
    const named = way === "give" ? given || t("Ability.item.unchosen") : called || t("Ability.item.any");
    const name = isNamed ? named : t(`Ability.item.${which}`);
    const blanks = {
      item: isNamed && mayLast(way) && count !== "1" ? t("Ability.item.counted", { count, name }) : name,
      whose: isSelf ? t("Ability.item.yours") : t("Ability.item.theirs", { who }),
      count,
      who,
    };
    const phrase =
      way === "give"
        ? t(`Ability.does.give.${reaches}`, { thing: blanks.item, who })
        : t(
            `Ability.does.item.${way === "take" && isNamed ? "takeNamed" : way}${mayLast(way) || way === "drop" ? `.${reaches}` : ""}`,
            blanks,
          );
    return mayLast(way) ? lastingPhrase(phrase, outcome, words) : phrase;
  },
});

function mayLast(way: string): boolean {
  return way === "give" || way === "take";
}

function isCounted({ way, which }: { way: string; which: string }): boolean {
  return way !== "drop" && (way !== "take" || which === "named");
}
