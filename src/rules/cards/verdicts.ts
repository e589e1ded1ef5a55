// No house rule can change a game's dice, so these read the games as they ship.

import { judgeStrike, type StrikeResult } from "../combat/combat.ts";
import { GAMES } from "../games/index.ts";
import { own } from "../records.ts";
import { judgeContest, type Aggressor, type Verdict } from "../tests/contest.ts";
import type { Preset } from "../tests/test-schema.ts";
import type { Outcome } from "../tests/test.ts";
import { resistPreset } from "./activation.ts";
import { sidesOf } from "./sides.ts";
import type { RollState, Row, Side, UseState } from "./state.ts";

/** Undefined for a side that has made no test. */
export function outcomeOf(side: Side | undefined): Outcome | undefined {
  return side?.test ? own(GAMES, side.test.ruleset)?.mechanic.outcome(side.test) : undefined;
}

export function hasPassed(side: Side | undefined): boolean | undefined {
  return outcomeOf(side)?.passed;
}

export function successesOfSide(side: Side | undefined): number {
  return outcomeOf(side)?.successes ?? 0;
}

/** A contest's verdict, which is null until both sides have rolled. */
export function verdictOf(state: RollState, row: Row, aggressor: Aggressor): Verdict | null {
  const [starter, opponent] = sidesOf(state, row);
  const mechanic = own(GAMES, state.ruleset)?.mechanic;
  return mechanic && starter?.test && opponent?.test
    ? judgeContest(mechanic, starter.test, opponent.test, aggressor)
    : null;
}

/** A Strike's result, which is null while it depends on a defence that is still to come. */
export function resultOf(state: RollState, attack: Row): StrikeResult | null {
  const [attacker, defender] = sidesOf(state, attack);
  const ruleset = own(GAMES, state.ruleset);
  if (!ruleset || !attacker?.test) return null;
  const blocks = !!defender?.choice && own(ruleset.combat?.defences ?? {}, defender.choice)?.blocks === true;
  const result = judgeStrike(ruleset.mechanic, attacker.test, defender?.test ?? null, blocks);
  return result === "miss" || defender?.choice !== null ? result : null;
}

export type Fate = "failed" | "resisted" | "halved" | "affected" | "spared";

/** What a used ability does to a row's target. It is null while the target has yet to resist. */
export function fateOf(state: UseState, row: Row): Fate | null {
  const [user, target] = sidesOf(state, row);
  if (hasPassed(user) === false) return "failed";
  if (row.isSpared) return "spared";
  if (target?.choice === null) return null;
  if (missesDefence(state, row)) return "resisted";
  if (!target?.test) return "affected";
  const verdict = state.activation.resist?.contest ? verdictOf(state, row, "starter") : null;
  if (verdict ? verdict.winner === "starter" : !resistanceOf(state, target)?.passed) return "affected";
  return state.activation.resist?.half ? "halved" : "resisted";
}

/** The DC of a test to resist that was given none: the user's total, or else the game's usual one. */
export function dcToResist({ sides: [user], usualDc, ruleset }: UseState): number | undefined {
  const game = own(GAMES, ruleset);
  return game?.mechanic.aim === "over" ? (outcomeOf(user)?.total ?? usualDc ?? game.difficulties[0]) : undefined;
}

function resistanceOf(state: UseState, target: Side): Outcome | undefined {
  const dc = target.test?.dc ?? dcToResist(state);
  return outcomeOf(target.test && dc !== undefined ? { ...target, test: { ...target.test, dc } } : target);
}

/** By how much a target has failed to resist, or lost a contest. One who makes no test fails by any margin. */
export function marginOf(state: UseState, row: Row): number {
  const [user, target] = sidesOf(state, row);
  const isUnder = own(GAMES, state.ruleset)?.mechanic.aim !== "over";
  const [users, theirs] = [outcomeOf(user), target && resistanceOf(state, target)];
  if (!theirs || theirs.kept.length === 0) return Infinity;
  if (users && isUnder && state.activation.resist?.contest) return users.successes - theirs.successes;
  return theirs.hit ? 0 : Math.abs(theirs.total - (theirs.targetNumber ?? theirs.total));
}

/** Whether the user's test falls short of a target's defence, in a game that has them. */
export function missesDefence({ sides }: RollState, { by, dc }: Row): boolean {
  const user = sides[by];
  return !!user?.test && dc !== undefined && hasPassed({ ...user, test: { ...user.test, dc } }) === false;
}

/** Whether a card is for an item's ability that a hit, a test or a turn set off. The table sees what it does, but no name. */
export function isPassive({ activation, sides: [user] }: UseState): boolean {
  return activation.origin !== undefined && !user?.context;
}

/** A card that a test or a hit set off has no test of its own, and reads the Successes of that one. */
export function successesIn({ activation, sides: [user] }: UseState): number {
  return user?.test ? successesOfSide(user) : (activation.numbers.successes ?? 0);
}

/** The terms of a target's test to resist. A DC that is a hidden total is left off, since the target reads these. */
export function presetToResist(state: UseState): Preset | undefined {
  const {
    activation,
    sides: [user],
  } = state;
  const preset = resistPreset(activation, successesIn(state));
  const dc = preset?.dc ?? (user?.test && user.seenBy ? undefined : dcToResist(state));
  return preset && dc !== undefined ? { ...preset, dc } : preset;
}
