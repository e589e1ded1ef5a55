import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { discountsOn } from "../../play/cards/questions.ts";
import type { HeldAbility } from "../../rules/abilities/ability.ts";
import { costsOf, pointsRange } from "../../rules/abilities/costs.ts";
import { sentenceOf } from "../../rules/abilities/sentence.ts";
import type { AbilityContext } from "../../rules/cards/state.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { costText, offerName } from "../abilities/offer-words.ts";
import { abilityWords, nameOfAbility } from "../abilities/words.ts";
import { numberField, selectField, type Field } from "../base/fields.ts";
import { ask } from "./question.ts";

/** The input for how much to pay, or none if there is no choice. */
export function pointsFields(ruleset: Ruleset, { ability }: HeldAbility, name: string, value: number): Field[] {
  const range = pointsRange(ability);
  const [cost] = costsOf(ruleset, ability, range.min);
  return range.max > range.min
    ? [numberField(name, cost ? term(ruleset, `pool.${cost.pool}`) : t("Use.spend"), value, range)]
    : [];
}

/** Asks only where the cost varies. `check` refuses an amount that cannot be paid. Null if the user backs out. */
export async function askPoints(
  actor: PlayableActor,
  held: HeldAbility,
  check: (points: number) => unknown,
): Promise<number | null> {
  const { ruleset } = actor.system.creature;
  const { min, max } = pointsRange(held.ability);
  if (min === max) return min;
  return ask({
    title: nameOfAbility(ruleset, held),
    text: sentenceOf(held.ability, abilityWords(ruleset, actor), held),
    verb: t("Use.spend"),
    values: { points: min },
    fields: ({ points }) => pointsFields(ruleset, held, "points", points),
    answer({ points }) {
      check(points);
      return points;
    },
  });
}

/** The key of an ability that is to make this one cheaper, or blank. Asks only if there is one. Null if the user backs out. */
export async function askDiscount(
  actor: PlayableActor,
  held: HeldAbility,
  context?: AbilityContext,
): Promise<string | null> {
  const { ruleset } = actor.system.creature;
  const cheaper = discountsOn(actor, held, context).map((offer) => ({
    value: offer.via?.key ?? "",
    label: [offerName(ruleset, offer), costText(ruleset, offer)].filter(Boolean).join(" · "),
  }));
  if (cheaper.length === 0) return "";
  const options = [{ value: "", label: t("ItemUse.fullPrice") }, ...cheaper];
  return ask({
    title: nameOfAbility(ruleset, held),
    verb: t("Card.next"),
    values: { discount: "" },
    fields: ({ discount }) => [selectField("discount", t("ItemUse.price"), discount, options)],
    answer: ({ discount }) => discount,
  });
}
