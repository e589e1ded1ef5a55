import { actorAt } from "../../data/card/card-actors.ts";
import type { RequestState } from "../../data/card/request-card-data.ts";
import type { Side } from "../../data/card/roll-card.ts";
import { own } from "../../rules/records.ts";
import { attemptsAllowed, type Entrant } from "../../rules/tests/task.ts";
import { rulesetOf } from "../../settings.ts";
import { seesSide } from "../cards/sides.ts";

/** An actor's part in a long task, with the indexes of its sides. */
export interface TaskMember extends Entrant {
  readonly actor: string;
  readonly answered: number[];
  /** Its next attempt. */
  readonly next: number;
}

/** The task as one user knows it, or with null as everyone does. */
export function membersOf({ sides, unseen, rivals }: RequestState, user: User.Implementation | null): TaskMember[] {
  const isKnown = (side: Side): boolean => (user ? seesSide(side, user) : !side.seenBy);
  return sides
    .flatMap((side, next) =>
      side.choice === null && (user?.isGM || !unseen.includes(side.actor)) ? [{ side, next }] : [],
    )
    .map(({ side, next }) => {
      const made = [...sides.entries()].filter(([, { actor, choice }]) => actor === side.actor && choice !== null);
      return {
        actor: side.actor,
        isRival: rivals.includes(side.actor),
        isAble: canRoll(side),
        results: made.map(([, each]) => (isKnown(each) ? successesOn(each) : null)),
        answered: made.map(([index]) => index),
        next,
      };
    })
    .toSorted((a, b) => (a.answered[0] ?? a.next) - (b.answered[0] ?? b.next));
}

/** An actor or a custom skill may have been deleted since. */
export function canRoll({ actor: uuid, preset: { skill, limitedBy } }: Side): boolean {
  const actor = actorAt(uuid);
  if (!actor?.isPlayable()) return false;
  const { skills, attributes } = actor.system;
  return [skill, limitedBy].every((key) => !key || own(skills, key) || own(attributes, key));
}

/** It goes by what everyone knows, or a button that came or went would tell of a hidden roll or a hidden token. */
export function hasAttemptLeft(state: RequestState, { actor }: Side): boolean {
  const { goal, attempts, sides, unseen } = state;
  if (goal === null) return true;
  const members = membersOf(state, unseen.includes(actor) ? (game.users.find(({ isGM }) => isGM) ?? null) : null);
  return attemptsBy(sides, actor) < attemptsAllowed({ goal, attempts }, members);
}

export function attemptsBy(sides: readonly Side[], uuid: string): number {
  return sides.filter(({ actor, choice }) => actor === uuid && choice !== null).length;
}

/** Gives each actor who has just answered a side for its next attempt, and ends spending on its earlier ones. */
export function addAttempts({ goal, sides }: RequestState): void {
  if (goal === null) return;
  for (const last of new Map(sides.map((side) => [side.actor, side])).values()) {
    if (last.choice === null) continue;
    for (const side of sides) if (side.actor === last.actor && side !== last) side.closed = true;
    const { actor, name, img, token, hidden, preset, gameSession } = last;
    const look = { name, img, ...(token && { token }), ...(hidden && { hidden }) };
    sides.push({ actor, ...look, preset, gameSession, bound: true, title: "", test: null, choice: null, seenBy: null });
  }
}

function successesOn({ test }: Side): number {
  const outcome = test && rulesetOf(test.ruleset)?.mechanic.outcome(test);
  return outcome?.passed ? outcome.successes : 0;
}
