// A hit may wait for its Apply while its attacker goes on. It must not use up what later cards have given them since.

import type { When } from "../abilities/events.ts";
import { abilitiesAt } from "../abilities/offers.ts";
import type { AbilityOutcome } from "../abilities/outcomes/index.ts";
import { abilitiesOfEffect } from "../history/effect-abilities.ts";
import type { Participant } from "../history/participant.ts";
import { isUndoable } from "../history/reads.ts";
import { replay } from "../history/replay.ts";
import { workOut } from "./activation.ts";
import type { Blow, HitAbility } from "./hits.ts";
import { successesOfSide } from "./verdicts.ts";

/** The attacker without the gains from later cards that a hit or a miss would use up. One set by hand is a correction, and stays. */
export function withoutLaterGains(
  { card, row }: Pick<Blow, "card" | "row">,
  attacker: Participant,
  when: When = "onHit",
): Participant {
  const abilities = attacker.keepsHistory ? abilitiesAt(attacker, when) : [];
  const endings = abilities.flatMap(({ ability }) => ability.outcomes.filter(isOwnEnding));
  if (endings.length === 0) return attacker;
  const { history, profile } = attacker;
  const hasTest = Boolean(card.system.sides[row.by]?.test);
  const start = history.findIndex((entry) => entry.card === card.id && (!hasTest || "test" in entry.change));
  // A test leaves no entry only in a history that has nothing to undo, so all that can be undone there came later.
  if (start < 0 && !hasTest) return attacker;
  const earlier = new Set([card.id, ...history.slice(0, start + 1).map((entry) => entry.card)]);
  const keys = new Set(endings.flatMap(({ conditions }) => conditions));
  const values: Record<string, number> = {};
  const ends: string[] = [];
  for (const { entry, result } of replay(profile, history)) {
    if (!result || !isUndoable(entry) || earlier.has(entry.card)) continue;
    if (entry.change.kind === "give") {
      for (const effect of entry.change.effects) {
        const endsNow = abilitiesOfEffect(effect).some(({ ability }) => ability.when === when);
        if (endsNow || effect.statuses.some((key) => keys.has(key))) ends.push(effect.id);
      }
      continue;
    }
    for (const key of keys) {
      const gained = result.values?.[key] ?? Number(result.added.includes(key));
      if (gained > 0) values[key] = (values[key] ?? 0) - gained;
    }
  }
  if (ends.length + Object.keys(values).length === 0) return attacker;
  const then = attacker.copy();
  then.change({ kind: "shift", ends }, { id: "" });
  then.change({ kind: "shift", values }, { id: "" });
  return then;
}

/** An ability of the attacker's that ends one of their conditions, changed to take only as much as they had for the hit. */
export function sparingLaterGains(blow: Blow, ability: HitAbility): HitAbility {
  const { attacker, card } = blow;
  const { activation, when, reaction, by } = ability;
  if (!attacker || when !== "onHit" || reaction || !activation.outcomes.some(isOwnEnding)) return ability;
  const { creature, ruleset } = withoutLaterGains(blow, attacker);
  const hasGrown = (key: string): boolean => creature.conditionValue(key) < attacker.creature.conditionValue(key);
  // Dice are kept by their outcome's place, so further outcomes go last.
  const further: AbilityOutcome[] = [];
  const outcomes = activation.outcomes.map((outcome) => {
    if (!isOwnEnding(outcome) || outcome.amount || !outcome.conditions.some(hasGrown)) return outcome;
    const [first = outcome, ...others] = outcome.conditions.map((key) => ({
      ...outcome,
      conditions: [key],
      amount: hasGrown(key) ? `${creature.conditionValue(key)}` : "",
    }));
    further.push(...others);
    return first;
  });
  const spared = { ...activation, outcomes: [...outcomes, ...further] };
  return { ...ability, ...workOut(spared, ruleset, successesOfSide(card.system.sides[by])) };
}

function isOwnEnding(outcome: AbilityOutcome): outcome is Extract<AbilityOutcome, { kind: "endCondition" }> {
  return outcome.kind === "endCondition" && outcome.to === "self";
}
