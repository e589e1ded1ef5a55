import { thrownFor, totalOf, type CardResult } from "../../data/card/activation.ts";
import { t, term } from "../../i18n.ts";
import { diceOf, type Consequence, type Part } from "../../play/abilities/impact.ts";
import { PHYSICAL, type HitStep } from "../../rules/combat/hit.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { signed } from "../../rules/text/numerals.ts";
import { damageTypeName } from "../abilities/words.ts";
import type { Tag } from "./card-view.ts";

type Game = Pick<Ruleset, "id">;

/** What adds up to the damage dealt, or to the healing. */
export function partTags(parts: readonly Part[]): Tag[] {
  return parts.map(({ label, amount, type, faces = [] }, place) => {
    const showsFaces = faces.length > 1 || (faces.length === 1 && faces[0] !== amount);
    const words = [label, type !== PHYSICAL && damageTypeName(type), showsFaces && `(${faces.join(", ")})`];
    return { label: words.filter(Boolean).join(" "), text: place === 0 ? `${amount}` : signed(amount) };
  });
}

export function healingPart(result: CardResult): Part {
  return {
    label: diceOf(result) || t("Blow.heal"),
    amount: totalOf(result),
    faces: thrownFor(result)?.faces,
    type: PHYSICAL,
  };
}

/** The way from the damage dealt to the damage taken. */
export function stepTags(steps: readonly HitStep[]): Tag[] {
  return steps.map(({ step, change, labels }) => {
    const name = t(`Blow.step.${step}`);
    const from = labels.join(", ");
    return { label: !from ? name : step === "flat" ? from : `${name} (${from})`, text: signed(change) };
  });
}

/** A few words for something besides damage and healing that Apply will do. */
export function consequenceText(game: Game, { result, activation }: Consequence, isNamed: boolean): string {
  const name = isNamed ? activation.name : t("Blow.effect");
  switch (result.kind) {
    case "pool":
      return `${term(game, `pool.${result.pool}`)} ${signed(result.way === "lose" ? 0 - totalOf(result) : totalOf(result))}`;
    case "condition":
      return withDuration(term(game, `condition.${result.condition}`), result.lasts);
    case "endCondition":
      return t("Blow.ends", { conditions: result.conditions.map((key) => term(game, `condition.${key}`)).join(", ") });
    case "effect":
      return withDuration(name, result.lasts);
    default:
      return isNamed && result.kind === "itemEffect" ? result.data.name : name;
  }
}

function withDuration(phrase: string, { rounds, seconds = 0 }: { rounds?: number; seconds?: number }): string {
  const [unit, count] = rounds
    ? ["rounds", rounds]
    : seconds % 3600
      ? ["minutes", seconds / 60]
      : ["hours", seconds / 3600];
  return count ? t(`Ability.lasts.${unit}.${count === 1 ? "one" : "other"}`, { phrase, count }) : phrase;
}
