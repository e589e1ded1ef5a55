import * as v from "valibot";
import { abilityName } from "../../data/actor/actor-abilities.ts";
import { amountIn, CardResult, isUnthrown, type Activation } from "../../data/card/activation.ts";
import type { Side } from "../../data/card/roll-card.ts";
import { effectsGivenBy } from "../../data/item/item-abilities.ts";
import type { PlayableActor } from "../../data/types.ts";
import { throwDamage } from "../../dice/damage-roll.ts";
import { t } from "../../i18n.ts";
import { hasNoOtherSide } from "../../rules/abilities/ability.ts";
import type { Offer } from "../../rules/abilities/offers.ts";
import type { Result } from "../../rules/abilities/outcomes/index.ts";
import { resultsForSelf } from "../../rules/abilities/results.ts";
import { clamp, LIMITS } from "../../rules/limits.ts";
import type { Draft } from "../cards/draft.ts";
import { appearanceOf } from "../cards/names.ts";

/** An offer as a card keeps it. An ability with no other side has its user for a target. */
export function activationOf(
  actor: PlayableActor,
  { held, results, resist, chain }: Pick<Offer, "held" | "results" | "resist" | "chain">,
  tokens?: readonly string[],
): Activation {
  const item = actor.items.get(held.item?.id ?? "");
  const name = abilityName(actor.system.creature.ruleset, held);
  const isAlone = hasNoOtherSide(held.ability);
  const aimed = results.map((result) => (isAlone && "to" in result ? { ...result, to: "target" as const } : result));
  const effects = (item && held.item?.givesEffects ? effectsGivenBy(item) : []).map((effect) => {
    const { _id, _stats, ...data } = effect.toObject();
    return { kind: "itemEffect", to: "target", data };
  });
  const notes = results.flatMap(noteOf).map((text) => t("Ability.note", { name, text }));
  // The target reads this, in its own test.
  const label = appearanceOf(actor, tokens).hidden ? t("Test.circumstance") : name;
  const value = clamp(resist?.modifier ?? 0, LIMITS.modifier.min, LIMITS.modifier.max);
  const kept: unknown[] = [
    ...aimed.filter((result) => !("to" in result) || result.to === "target"),
    ...resultsForSelf(aimed),
    ...effects,
  ];
  return {
    key: held.key,
    name,
    ...(item && { img: item.img ?? "", origin: item.uuid }),
    results: kept.filter((result) => v.is(CardResult, result)),
    ...(notes.length > 0 && { notes }),
    ...(resist && {
      resist: { skill: resist.skill, modifiers: value === 0 ? [] : [{ label, value }] },
      half: resist.half,
    }),
    chain: [...chain],
  };
}

function noteOf(result: Result): string[] {
  if (result.kind === "move") return [`${t("Move.title")} ${t("Move.distance", { distance: result.distance })}`];
  return result.kind === "reminder" && result.text ? [result.text] : [];
}

/** Throws the dice that have not been thrown. Those of a hidden roll are kept only in the results. */
export async function throwResults(
  draft: Draft<unknown>,
  results: readonly CardResult[],
  side: Side | undefined,
  isOpen: boolean,
): Promise<void> {
  for (const result of results.filter(isUnthrown)) {
    const { dice = "", bonus = 0 } = amountIn(result) ?? {};
    const kind = result.kind === "heal" ? "heal" : "damage";
    const roll = await throwDamage(dice, { kind, bonus }, draft.thrower(isOpen ? null : []));
    Object.assign(result, { thrown: roll.thrown });
    if (isOpen) draft.addRoll(roll, side);
  }
}
