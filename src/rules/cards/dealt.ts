// A formula may name `dealt`, the damage that a hit comes to after armor and resistances. It is known only for one
// target at a time, so such an outcome is worked out again when the rest of the hit is known.

import type { AbilityOutcome } from "../abilities/outcomes/index.ts";
import { workOut, type Activation } from "./activation.ts";
import type { Blow, HitAbility } from "./hits.ts";
import type { UseState } from "./state.ts";
import { successesOfSide } from "./verdicts.ts";

export function readsDealt({ activation }: Pick<HitAbility, "activation">): boolean {
  return "dealt" in activation.numbers;
}

function namesDealt(outcome: AbilityOutcome): boolean {
  return outcome.kind !== "reminder" && /\bdealt\b/.test(JSON.stringify(outcome));
}

/** A used ability without the outcomes that wait for its damage. One that a hit set off has been told that hit's. */
export function beforeDamage({ activation, isTriggered }: UseState): Activation {
  if (isTriggered || !readsDealt({ activation })) return activation;
  return { ...activation, outcomes: activation.outcomes.filter((outcome) => !namesDealt(outcome)) };
}

/** The outcomes that `beforeDamage` leaves out, as a part of each hit. */
export function afterDamage({ card, index }: Blow): HitAbility[] {
  if (card.type !== "use" || beforeDamage(card.system) === card.system.activation) return [];
  const { resist: _resist, effects: _effects, ...whole } = card.system.activation;
  const activation = { ...whole, outcomes: whole.outcomes.filter(namesDealt) };
  return [{ activation, results: [], when: "onHit", by: 0, scope: `dealt.${index}` }];
}

export function withDealt({ world, card }: Blow, ability: HitAbility, dealt: number): HitAbility {
  const ruleset = world.rulesetOf(card.system.ruleset);
  if (!ruleset || !readsDealt(ability)) return ability;
  const told = (activation: Activation): Activation => ({ ...activation, numbers: { ...activation.numbers, dealt } });
  const { activation, reaction, by } = ability;
  return {
    ...ability,
    ...workOut(told(activation), ruleset, successesOfSide(card.system.sides[by])),
    ...(reaction && { reaction: { ...reaction, activation: told(reaction.activation) } }),
  };
}
