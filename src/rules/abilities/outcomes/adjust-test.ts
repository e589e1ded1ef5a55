import type { Modifier } from "../../tests/test.ts";
import { labelOf } from "../choices.ts";
import { key, option, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

interface Easing {
  readonly how: "ignore" | "cap" | "halve" | "skill";
  readonly penalty: string;
  readonly most: number;
}

/** Changes how a test is made: a penalty is ignored, capped or halved, or another skill stands in. */
export const adjustTest = defineOutcome("adjustTest", {
  at: ["beforeTest"],
  fields: {
    how: option("ignore", "cap", "halve", "skill"),
    penalty: key("penalties", "any"),
    most: text("formula", "1"),
    skill: key("tests"),
  },
  hides: ({ how }) => [how === "skill" ? "penalty" : "skill", how !== "cap" && "most"],

  resolve({ how, penalty, most, skill }, { number, test }) {
    const easing = { how, penalty, most: how === "cap" ? Math.abs(number(most)) : 0 };
    const alters =
      how === "skill"
        ? skill !== (test?.skill ?? test?.attribute)
        : !test || test.modifiers.some((each) => isEased(each, easing));
    return { ...easing, skill, alters };
  },

  contribute: () => ({}),
  /** Another skill must be chosen before the dice fall. */
  isUseful: ({ how, alters }, { test }) => alters && !(test && how === "skill"),

  phrase({ how, penalty, most, skill }, words) {
    if (how === "skill") return words.t("Ability.does.otherSkill", { skill: words.test(skill) });
    return words.t(`Ability.does.penalty.${how}`, {
      penalty: labelOf("penalties", penalty, words),
      most: most.replace(/^-/, ""),
    });
  },
});

export function withPenaltyEased(modifiers: readonly Modifier[], easing: Easing): Modifier[] {
  return modifiers.flatMap((modifier) => {
    if (!isEased(modifier, easing)) return modifier;
    const left = easing.how === "halve" ? Math.floor(Math.abs(Number(modifier.value)) / 2) : easing.most;
    return left > 0 ? { ...modifier, value: 0 - left } : [];
  });
}

/** A modifier's id begins with its source, as in `fatigue.2`. Only a penalty that is named can be an automatic failure. */
function isEased({ id, value, dice }: Modifier, { how, penalty, most }: Easing): boolean {
  const [source = ""] = id.split("#");
  if (how === "skill" || !(penalty === "any" || source === penalty || source.startsWith(`${penalty}.`))) return false;
  if (dice) return how === "ignore" && dice.startsWith("0 -");
  if (typeof value === "number") return value < 0 - most;
  return how === "ignore" && (value === "bane" || (value === "fail" && penalty !== "any"));
}
