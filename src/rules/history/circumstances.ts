import * as v from "valibot";
import { Creature } from "../creature/creature.ts";
import { LEVEL_ADJUSTMENTS, PLAIN_ADJUSTMENTS } from "../creature/effect-keys.ts";
import { creatureWith, immunitiesFrom, isNumberChange, togglesFrom, type Effect } from "../creature/effects.ts";
import { combatBonus, protectionOf } from "../creature/protection.ts";
import { mapValues, negated, sumAmounts } from "../records.ts";
import { StoredGuard } from "./change.ts";
import type { Profile } from "./profile.ts";
import { Amounts, Keys, type Vitals } from "./vitals.ts";
import { itemKey, ratingOfSuit } from "./item-states.ts";

/**
 * All else that bore on a creature when a change was made, so that a replay meets the maxima and the armor of that
 * moment. It leaves out the effects that abilities gave, because the replay has those itself.
 */
export const Circumstances = v.object({
  scores: Amounts,
  /** What had been burned from those scores. An Undo can give some of it back. */
  burned: v.optional(Amounts),
  /** Maxima and stats, before conditions and load. */
  numbers: Amounts,
  statuses: Keys,
  immunities: v.optional(Keys),
  toggles: v.optional(Keys),
  bulk: v.number(),
  armorKind: v.nullable(v.string()),
  armor: v.optional(v.object({ rating: v.number(), wards: v.boolean() })),
  /** The suit that was worn, and how Damaged it was. An Undo can mend it. */
  suit: v.optional(v.object({ id: v.string(), rating: v.number(), damaged: v.number() })),
  /** What effects added to the levels of load and Fatigue. */
  levels: v.optional(Amounts),
  guards: v.optional(v.array(StoredGuard)),
  /** The ids of the given effects whose time was up. */
  expired: v.optional(Keys),
  /** The ids of those of them that were still running when the rest or the journey began. */
  outlasted: v.optional(Keys),
  /** The ids of those that had ended with another creature's effect, which an Undo on that creature can bring back. */
  unanchored: v.optional(Keys),
});
export type Circumstances = v.InferOutput<typeof Circumstances>;

export type EndedEffects = Record<"expired" | "outlasted" | "unanchored", string[]>;

/** `creature` has none of the effects that abilities gave. */
export function circumstancesOf(creature: Creature, { burned, items }: Vitals, ended: EndedEffects): Circumstances {
  const { scores, bulk, armorKind, armor, suit, adjust, immunities = [], toggles = [], effects = [] } = creature.state;
  const rating = (armor?.rating ?? 0) + combatBonus(creature, "armor");
  const levels = sumAmounts(Object.fromEntries(LEVEL_ADJUSTMENTS.map((key) => [key, adjust[key] ?? 0])));
  const lists = { immunities, toggles, guards: protectionOf(creature).guards, ...ended };
  return {
    scores: { ...scores },
    numbers: baseNumbers(creature),
    statuses: effects.flatMap(({ statuses }) => statuses),
    bulk,
    armorKind,
    burned,
    ...(suit && { suit: { ...suit, damaged: items[itemKey(suit.id, "damaged")] ?? 0 } }),
    ...(Object.keys(levels).length > 0 && { levels }),
    ...((armor !== undefined || rating !== 0) && { armor: { rating, wards: armor?.wards ?? false } }),
    ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)),
  };
}

/** The creature of that moment, with the vitals that a replay has reached. */
export function creatureThen(profile: Profile, then: Circumstances, vitals: Vitals): Creature {
  const effects = vitals.effects.filter(({ isOff }) => !isOff);
  const gain = gainsFrom(profile, then, effects, sumAmounts(then.burned, negated(vitals.burned)));
  const { level, size, skills } = profile.baseline.state;
  const { bulk, armorKind, suit, guards } = then;
  const mended = suit ? ratingOfSuit(suit, vitals.items) - Math.max(suit.rating - suit.damaged, 0) : 0;
  const armor = then.armor && { ...then.armor, rating: then.armor.rating + mended };
  // A house rule may have added a number since.
  const numbers = { ...presentNumbers(profile), ...then.numbers };
  return new Creature(profile.ruleset, {
    level,
    size,
    skills,
    bulk,
    armorKind,
    armor,
    guards,
    effects,
    scores: mapValues(then.scores, (score, key) => score + (gain.scores[key] ?? 0)),
    pools: vitals.pools,
    values: vitals.values,
    adjust: then.levels ? sumAmounts(gain.adjust, then.levels) : gain.adjust,
    overrides: mapValues(numbers, (value, key) => value + (gain.numbers[key] ?? 0)),
    statuses: [...then.statuses, ...vitals.conditions, ...effects.flatMap(({ statuses }) => statuses)],
    immunities: [...(then.immunities ?? []), ...immunitiesFrom(effects)],
    toggles: [...(then.toggles ?? []), ...togglesFrom(effects)],
  });
}

type Gains = Record<"scores" | "numbers" | "adjust", Readonly<Record<string, number>>>;

/** What given effects, and burned scores that have since been given back, add to the numbers of that moment. */
function gainsFrom(profile: Profile, then: Circumstances, given: readonly Effect[], regained: Gains["scores"]): Gains {
  if (Object.keys(regained).length === 0 && !given.some(({ changes }) => changes.some(isNumberChange)))
    return { scores: {}, numbers: {}, adjust: {} };
  const { baseline, effects: standing } = profile;
  const present = creatureWith(baseline, standing).state.scores;
  const at = (extra: Gains["scores"], effects: readonly Effect[]): Creature => {
    const step = sumAmounts(then.scores, negated(present), extra);
    const scores = mapValues(baseline.state.scores, (score, key) => score + (step[key] ?? 0));
    return creatureWith({ ...baseline, state: { ...baseline.state, scores } }, [...standing, ...effects]);
  };
  const [was, is] = [at({}, []), at(regained, given)];
  const bonuses = (creature: Creature): Gains["adjust"] =>
    Object.fromEntries(PLAIN_ADJUSTMENTS.map((key) => [key, Math.round(creature.state.adjust[key] ?? 0)]));
  return {
    scores: sumAmounts(is.state.scores, negated(was.state.scores)),
    numbers: sumAmounts(baseNumbers(is), negated(baseNumbers(was))),
    adjust: sumAmounts(bonuses(is), negated(bonuses(was))),
  };
}

const knownNumbers = new WeakMap<Profile, Circumstances["numbers"]>();

function presentNumbers(profile: Profile): Circumstances["numbers"] {
  const numbers = knownNumbers.get(profile) ?? baseNumbers(creatureWith(profile.baseline, profile.effects));
  knownNumbers.set(profile, numbers);
  return numbers;
}

function baseNumbers(creature: Creature): Circumstances["numbers"] {
  const { pools, stats } = creature.ruleset;
  return mapValues({ ...pools, ...stats }, (_, key) => creature.baseNumber(key));
}
