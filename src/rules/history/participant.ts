import type { HeldAbility } from "../abilities/ability.ts";
import { withUsesSpent } from "../abilities/costs.ts";
import type { AbilityUser } from "../abilities/offers.ts";
import type { Creature } from "../creature/creature.ts";
import { creatureWith, type Effect } from "../creature/effects.ts";
import { hasExpired, type Anchor, type CombatPosition, type Lifetime, type Moment } from "../creature/lifetime.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { mapValues, negated, sumAmounts } from "../records.ts";
import { applyChange, obstacleToChange, resultOfOutlasting, type ChangeObstacle } from "./apply-change.ts";
import { combined, NO_RESULT, type Change, type ChangeResult } from "./change.ts";
import { circumstancesOf, type EndedEffects } from "./circumstances.ts";
import { abilitiesOfEffect, endTogether } from "./effect-abilities.ts";
import { withoutEnded } from "./given-effects.ts";
import { effectsIn, type History, type HistoryEntry } from "./history.ts";
import type { Profile } from "./profile.ts";
import { replay, vitalsAfter } from "./replay.ts";
import { piecesTouchedBy, withUsesShared } from "./used-pieces.ts";
import type { GivenEffect, Vitals } from "./vitals.ts";
import { ratingOfSuit } from "./item-states.ts";

/** The consequence that a change is part of. */
export interface Cause {
  readonly id: string;
  readonly card?: string | undefined;
  readonly heard?: string[] | undefined;
}

/** Some pieces of one of a creature's stacks. */
export interface Portion {
  readonly id: string;
  /** It is below 0 for pieces that are gained, which `source` then describes. */
  readonly count?: number;
  readonly source?: Record<string, unknown>;
}

export interface Surroundings {
  readonly now: Moment;
  /** Whether another creature still has the effect that one of this creature's effects ends with. */
  readonly isAnchored: (anchor: Anchor) => boolean;
  /** Without a history nothing is recorded and nothing can be undone, as suits a forecast. */
  readonly history?: () => History;
  /** The creature as it stands at first, if that has been worked out already. */
  readonly creature?: Creature;
}

const NOTHING_ENDED: EndedEffects = { expired: [], outlasted: [], unanchored: [] };

/** A creature as the changes made so far leave it, with the effects that it was given a moment ago. */
export class Participant implements AbilityUser {
  #vitals: Vitals;
  #now: Moment;
  #history: History | undefined;
  #creature: Creature | undefined;
  /** The given effects that `#creature` has. */
  #given: readonly GivenEffect[];
  #abilities: readonly HeldAbility[] | undefined;
  #withGiven: { own: readonly HeldAbility[]; given: readonly GivenEffect[]; all: readonly HeldAbility[] } | undefined;
  /** What its history had burned at first, and so what the stored scores already lack. */
  #burnedAtFirst: Vitals["burned"];
  #itemsUsed: Readonly<Record<string, number>> = {};
  /** The entries that have been taken out of its history. */
  readonly undone: HistoryEntry[] = [];
  isChanged = false;

  constructor(
    readonly profile: Profile,
    vitals: Vitals,
    private readonly surroundings: Surroundings,
  ) {
    this.#vitals = vitals;
    this.#burnedAtFirst = vitals.burned;
    this.#now = surroundings.now;
    this.#creature = surroundings.creature;
    this.#given = vitals.effects.filter(({ id }) => this.#creature?.state.effects?.some((effect) => effect.id === id));
  }

  get id(): string {
    return this.profile.id;
  }

  get ruleset(): Ruleset {
    return this.creature.ruleset;
  }

  get vitals(): Vitals {
    return this.#vitals;
  }

  get now(): Moment {
    return this.#now;
  }

  /** The combat that it is playing in. */
  get combat(): CombatPosition | undefined {
    return this.#now.combats[0];
  }

  /** An NPC that no player runs takes whatever costs it only uses. */
  get takesFree(): boolean {
    return this.profile.isNpc && !this.profile.hasPlayer;
  }

  get keepsHistory(): boolean {
    return this.surroundings.history !== undefined;
  }

  get creature(): Creature {
    // Another creature's change can end one of this creature's effects, so they are asked about each time.
    const { effects } = this.#vitals;
    if (this.#creature && effects.length === 0 && this.#given.length === 0) return this.#creature;
    const given = effects.filter((effect) => !effect.item && this.isInForce(effect));
    if (this.#creature && isSameList(given, this.#given)) return this.#creature;
    this.#given = given;
    return (this.#creature = this.#creatureWith(given));
  }

  get storedScores(): Readonly<Record<string, number>> {
    return this.#withBurns(this.profile.storedScores);
  }

  get abilities(): readonly HeldAbility[] {
    const own = this.#ownAbilities();
    if (this.#vitals.effects.length === 0) return own;
    const given = this.#vitals.effects.filter(
      (effect) => abilitiesOfEffect(effect).length > 0 && this.isInForce(effect),
    );
    if (given.length === 0) return own;
    const known = this.#withGiven;
    if (known?.own === own && isSameList(known.given, given)) return known.all;
    // The effects that one use gave end together, so one of them is enough to carry the endings.
    const carriers = given.filter((effect) => given.find((each) => endTogether(each, effect)) === effect);
    return (this.#withGiven = { own, given, all: [...own, ...carriers.flatMap(abilitiesOfEffect)] }).all;
  }

  #ownAbilities(): readonly HeldAbility[] {
    if (this.#abilities) return this.#abilities;
    const { abilities } = this.profile;
    const isUsedUp = ({ item }: HeldAbility): boolean =>
      !!item && item.id in this.#itemsUsed && this.quantityOf(item.id) < 1;
    const isAsStored = abilities.every((held) => !isUsedUp(held) && this.withUses(held) === held);
    return (this.#abilities = isAsStored
      ? abilities
      : abilities.flatMap((held) => (isUsedUp(held) ? [] : this.withUses(held))));
  }

  /** How many pieces of each stack have been used up so far. It is below 0 for those that an Undo has given back. */
  get itemsUsed(): Readonly<Record<string, number>> {
    return this.#itemsUsed;
  }

  get history(): History {
    if (this.#history || !this.surroundings.history) return this.#history ?? [];
    const history = this.surroundings.history();
    this.#burnedAtFirst = vitalsAfter(this.profile, history).burned;
    this.#vitals = { ...this.#vitals, burned: this.#burnedAtFirst };
    return (this.#history = history);
  }

  /** A participant to try changes on, which records nothing. */
  copy(): Participant {
    const { now, creature, profile, surroundings } = this;
    return new Participant(profile, this.#vitals, { now, creature, isAnchored: surroundings.isAnchored });
  }

  /** Judges its effects at another moment from here on, such as the end of a rest. */
  moveTo(now: Moment): void {
    this.#now = now;
    if (this.profile.effects.some(({ lifetime }) => lifetime.seconds ?? lifetime.rounds)) this.#creature = undefined;
  }

  /** An ability with the uses that are spent by now. */
  withUses(held: HeldAbility): HeldAbility {
    return withUsesSpent(held, this.#vitals.uses);
  }

  quantityOf(id: string): number {
    return (this.profile.item(id)?.quantity ?? 0) - (this.#itemsUsed[id] ?? 0);
  }

  isInForce({ isOff, lifetime }: GivenEffect): boolean {
    return !isOff && !hasExpired(lifetime, this.#now) && this.#isAnchored(lifetime);
  }

  /** Whether it has the effect, or the condition, that an anchor names. */
  sustains(anchor: string): boolean {
    const { effects, conditions } = this.#vitals;
    return conditions.includes(anchor) || effects.some((effect) => effect.id === anchor && this.isInForce(effect));
  }

  /** Why the rules do not allow a change now, if they do not. */
  obstacleTo(change: Change): ChangeObstacle | null {
    return obstacleToChange(this.creature, this.#vitals, change);
  }

  /** Makes a change and enters it in the history. One that the rules refuse is entered too, since an Undo may allow it. */
  change(change: Change, { id, card, heard }: Cause, portion?: Portion): ChangeResult {
    const { history, creature } = this;
    const ended = this.#endedEffects();
    const hasUses = portion && this.profile.limitedAbilities.some(({ item }) => item?.id === portion.id);
    const taken = hasUses ? { ...portion, of: this.quantityOf(portion.id) } : portion;
    if (this.#history) {
      // An actor's own creature has an effect for each condition that is switched on, which a replay must not keep.
      const standing = creature.state.effects?.length ? this.#creatureWith([]) : creature;
      const circumstances = circumstancesOf(standing, this.#vitals, ended);
      const used = taken && { ...taken, source: portion?.source ?? this.profile.item(taken.id)?.source() };
      const pieces = piecesTouchedBy(this.profile, change, this.#vitals);
      const { switches } = this.profile;
      const notes = { ...(heard && { heard }), ...(pieces && { pieces }), ...(switches && { switches }) };
      this.#history = [...history, { id, ...(card && { card }), change, circumstances, used, ...notes }];
    }
    this.isChanged = true;
    const isRuled = change.kind !== "written" && ended !== NOTHING_ENDED;
    const before = isRuled ? withoutEnded(this.#vitals, [...ended.expired, ...ended.unanchored]) : this.#vitals;
    const isRefused = obstacleToChange(creature, before, change) !== null;
    const { vitals, result } = isRefused
      ? { vitals: before, result: NO_RESULT }
      : applyChange(creature, before, change);
    const whole = isRefused ? result : combined(result, resultOfOutlasting(this.#vitals, before, ended.outlasted));
    if (portion && !isRefused) this.#use({ [portion.id]: portion.count ?? 1 });
    this.#become(hasUses && !isRefused ? withUsesShared(vitals, { change, used: taken }) : vitals);
    return whole;
  }

  /** Takes another history, as after an Undo, and becomes what that leads to. */
  rewrite(history: History): void {
    const before = this.history;
    const usedIn = (each: History): Record<string, number> =>
      sumAmounts(
        ...replay(this.profile, each).map(({ entry: { used }, result }) =>
          used && result ? { [used.id]: used.count ?? 1 } : {},
        ),
      );
    this.#use(sumAmounts(usedIn(history), negated(usedIn(before))));
    const kept = new Set(history.map(({ change }) => change));
    this.undone.push(...before.filter(({ change }) => !kept.has(change)));
    this.#history = history;
    this.isChanged = true;
    this.#become(vitalsAfter(this.profile, history));
  }

  #become(vitals: Vitals): void {
    const before = this.#vitals;
    this.#vitals = vitals;
    if (vitals.uses !== before.uses) this.#abilities = undefined;
    if (vitals.items !== before.items) this.#creature = undefined;
    if (vitals.conditions !== before.conditions || vitals.values !== before.values || vitals.burned !== before.burned)
      this.#creature = undefined;
    else if (vitals.pools !== before.pools) this.#creature = this.#creature?.withPools(vitals.pools);
  }

  #use(counts: Readonly<Record<string, number>>): void {
    this.#itemsUsed = sumAmounts(this.#itemsUsed, counts);
    this.#abilities = undefined;
  }

  #creatureWith(given: readonly Effect[]): Creature {
    const { baseline, effects } = this.profile;
    const { pools, conditions, values } = this.#vitals;
    const state = {
      ...baseline.state,
      scores: this.#withBurns(baseline.state.scores),
      pools,
      values,
      statuses: conditions,
    };
    if (state.suit && state.armor)
      state.armor = { ...state.armor, rating: ratingOfSuit(state.suit, this.#vitals.items) };
    const standing = effects.filter(({ lifetime }) => !hasExpired(lifetime, this.#now));
    return creatureWith({ ...baseline, state }, [...standing, ...given]);
  }

  #withBurns(scores: Readonly<Record<string, number>>): Readonly<Record<string, number>> {
    const [first, now] = [this.#burnedAtFirst, this.#vitals.burned];
    return first === now ? scores : mapValues(scores, (score, key) => score + (first[key] ?? 0) - (now[key] ?? 0));
  }

  #isAnchored({ endsWith }: Lifetime): boolean {
    if (!endsWith) return true;
    return endsWith.actor ? this.surroundings.isAnchored(endsWith) : this.sustains(endsWith.effect);
  }

  /** It also covers the effects that only an Undo could bring back. A burnt-out flame stays on its item. */
  #endedEffects(): EndedEffects {
    const all = this.#history ? [...effectsIn(this.#history), ...this.#vitals.effects] : this.#vitals.effects;
    if (all.length === 0) return NOTHING_ENDED;
    const ended: EndedEffects = { expired: [], outlasted: [], unanchored: [] };
    for (const { id, item, lifetime } of new Map(all.map((effect) => [effect.id, effect])).values()) {
      if (item) continue;
      if (hasExpired(lifetime, this.#now)) ended.expired.push(id);
      // The creature's own anchors are in its history, so a replay sees for itself when they end.
      else if (lifetime.endsWith?.actor && !this.#isAnchored(lifetime)) ended.unanchored.push(id);
    }
    const began = this.surroundings.now;
    if (this.#history && this.#now.time > began.time)
      ended.outlasted = ended.expired.filter((id) => {
        const { lifetime = {} } = all.findLast((each) => each.id === id) ?? {};
        return !hasExpired(lifetime, began) && (!lifetime.endsWith?.actor || this.#isAnchored(lifetime));
      });
    return ended;
  }
}

function isSameList(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((each, at) => each === b[at]);
}
