import * as v from "valibot";
import { abilityName } from "../../data/actor/actor-abilities.ts";
import { amountIn, CardResult, isUnthrown, thrownFor, type Activation } from "../../data/card/activation.ts";
import type { Side } from "../../data/card/roll-card.ts";
import { effectsGivenBy, heldAbilities } from "../../data/item/item-abilities.ts";
import type { PlayableActor } from "../../data/types.ts";
import { throwDamage } from "../../dice/damage-roll.ts";
import { t } from "../../i18n.ts";
import { hasNoOtherSide, type HeldAbility } from "../../rules/abilities/ability.ts";
import type { Offer } from "../../rules/abilities/offers.ts";
import type { Result } from "../../rules/abilities/outcomes/index.ts";
import { readsSuccesses, resistOf, resolve, resultsForSelf } from "../../rules/abilities/results.ts";
import type { Situation } from "../../rules/abilities/situation.ts";
import { clamp, LIMITS } from "../../rules/limits.ts";
import type { Draft } from "../cards/draft.ts";
import { appearanceOf } from "../cards/names.ts";

/** An offer as a card keeps it. An ability with no other side has its user for a target. */
export function activationOf(
  actor: PlayableActor,
  { held, results, resist, chain, points }: Pick<Offer, "held" | "results" | "resist" | "chain" | "points">,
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
  const isSecret =
    appearanceOf(actor, tokens).hidden === true || (actor.type === "npc" && held.ability.when !== "used");
  const label = isSecret ? t("Test.circumstance") : name;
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
    ...(readsSuccesses(held.ability) && { points }),
  };
}

/** An item's ability by its key, also if the item has been put away or used up since it was taken. */
export function itemAbility({ items }: PlayableActor, key: string): HeldAbility | undefined {
  const item = items.get(key.split(".")[0] ?? "");
  return item && heldAbilities(item).find((held) => held.key === key);
}

/** What an ability comes to now, whether or not it could still be taken. */
export function activationIn(
  actor: PlayableActor,
  held: HeldAbility,
  situation: Situation,
  points: number,
): Activation {
  const { creature } = actor.system;
  const { results } = resolve(creature, held.ability, situation, points);
  return activationOf(actor, {
    held,
    results,
    resist: resistOf(creature, held.ability, situation, points),
    chain: [],
    points,
  });
}

/** Works out again one that reads `successes`. Dice that are still the same stay as they fell. */
export function countSuccesses(actor: PlayableActor, activation: Activation, situation: Situation): void {
  const { key, points, results: before } = activation;
  const held = itemAbility(actor, key);
  if (!held || points === undefined || !situation.test) return;
  const { results, resist, notes } = activationIn(actor, held, situation, points);
  Object.assign(activation, resist && { resist }, notes && { notes });
  activation.results = results.map((result, index) => {
    const old = before[index];
    const thrown = old && amountIn(old)?.dice === amountIn(result)?.dice && thrownFor(old);
    return thrown ? { ...result, thrown } : result;
  });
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
