import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { discountsOn, requireOffer } from "../../play/cards/questions.ts";
import type { HeldAbility } from "../../rules/abilities/ability.ts";
import { costsOf, pointsRange } from "../../rules/abilities/costs.ts";
import type { Offer } from "../../rules/abilities/offers.ts";
import { sentenceOf } from "../../rules/abilities/sentence.ts";
import type { AbilityContext } from "../../rules/cards/state.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { Refusal } from "../../rules/refusal.ts";
import { costText, offerName } from "../abilities/offer-words.ts";
import { abilityWords, nameOfAbility } from "../abilities/words.ts";
import { numberField, selectField, type Field, type Option } from "../base/fields.ts";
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

/** `discount` is the key of an ability that is to make this one cheaper, or blank. */
export type Cost = { points: number; discount: string };

/** What a user may choose about the cost of an ability that is used, for whichever dialog it has. */
export interface CostChoice {
  /** They start at the lowest full cost, or with a discount if that cannot be paid. */
  readonly values: Cost;
  /** There are none if there is nothing to choose. */
  readonly fields: (cost: Cost) => Field[];
  /** It refuses a cost that cannot be paid. */
  readonly offer: (cost: Cost) => Offer;
}

/** It refuses an ability that cannot be paid for at all, which is better said before a dialog than after it. */
export function costChoice(actor: PlayableActor, held: HeldAbility, context?: () => AbilityContext): CostChoice {
  const { ruleset } = actor.system.creature;
  const cheaper = (): Option[] =>
    discountsOn(actor, held, context?.()).map((offer) => ({
      value: offer.via?.key ?? "",
      label: [offerName(ruleset, offer), costText(ruleset, offer)].filter(Boolean).join(" · "),
    }));
  const offer = ({ points, discount }: Cost): Offer =>
    requireOffer(actor, held, { points, discount, burn: true }, context?.());
  const values = { points: pointsRange(held.ability).min, discount: "" };
  try {
    offer(values);
  } catch (error) {
    const [first] = error instanceof Refusal ? cheaper() : [];
    if (!first) throw error;
    values.discount = String(first.value);
  }
  const fields = ({ points, discount }: Cost): Field[] => {
    const options = [{ value: "", label: t("ItemUse.fullPrice") }, ...cheaper()];
    return [
      ...pointsFields(ruleset, held, "points", points),
      ...(options.length > 1 || discount ? [selectField("discount", t("ItemUse.price"), discount, options)] : []),
    ];
  };
  return { values, fields, offer };
}

/** For an ability with no dialog of its own. Asks only if there is a choice. Null if the user backs out. */
export async function askCost(actor: PlayableActor, held: HeldAbility, cost: CostChoice): Promise<Cost | null> {
  const { ruleset } = actor.system.creature;
  if (cost.fields(cost.values).length === 0) return cost.values;
  return ask({
    title: nameOfAbility(ruleset, held),
    text: sentenceOf(held.ability, abilityWords(ruleset, actor), held),
    verb: t("Use.spend"),
    values: cost.values,
    fields: cost.fields,
    answer(values) {
      cost.offer(values);
      return values;
    },
  });
}
