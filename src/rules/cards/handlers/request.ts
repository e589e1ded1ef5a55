import { isDown } from "../../combat/damage.ts";
import { attemptsAllowed, type Entrant } from "../../tests/task.ts";
import type { CardHandler } from "../handler.ts";
import { seesSide, type Viewer } from "../sides.ts";
import type { PlainCard, RequestState, Side } from "../state.ts";
import { hasPassed, successesOfSide } from "../verdicts.ts";
import { canTest, type World } from "../world.ts";

export const ROLL = "roll";

export const requestHandler: CardHandler<PlainCard<"request">> = {
  choices(world, { system }, index) {
    const side = system.sides[index];
    if (!side || !isToRoll(world, system, index)) return [];
    const { skill = null, attribute } = side.preset;
    return [{ key: ROLL, label: system.title, skill, attribute, suggested: true }];
  },

  /** Gives each actor who has just answered a side for its next attempt, and ends spending on its earlier ones. */
  update(_world, { system: { goal, sides } }) {
    if (goal === null) return;
    for (const last of new Map(sides.map((side) => [side.actor, side])).values()) {
      if (last.choice === null) continue;
      for (const side of sides) if (side.actor === last.actor && side !== last) side.closed = true;
      const { actor, name, img, token, number, hidden, preset, gameSession } = last;
      const look = { name, img, ...(token && { token }), ...(number && { number }), ...(hidden && { hidden }) };
      sides.push({
        actor,
        ...look,
        preset,
        gameSession,
        bound: true,
        title: "",
        test: null,
        choice: null,
        seenBy: null,
      });
    }
  },
};

export function isToRoll(world: World, state: RequestState, index: number): boolean {
  const side = state.sides[index];
  return side?.choice === null && canRoll(world, side, state.goal !== null) && hasAttemptLeft(world, state, side);
}

/** An actor's part in a long task, with the indexes of its sides. */
export interface TaskMember extends Entrant {
  readonly actor: string;
  readonly answered: number[];
  /** Its next attempt. */
  readonly next: number;
}

/** The task as one user knows it, or with null as everyone does. */
export function membersOf(world: World, { sides, unseen, rivals }: RequestState, viewer: Viewer | null): TaskMember[] {
  const isKnown = (side: Side): boolean => (viewer ? seesSide(side, viewer) : !side.seenBy);
  return sides
    .flatMap((side, next) =>
      side.choice === null && (viewer?.isGM || !unseen.includes(side.actor)) ? [{ side, next }] : [],
    )
    .map(({ side, next }) => {
      const made = [...sides.entries()].filter(([, { actor, choice }]) => actor === side.actor && choice !== null);
      return {
        actor: side.actor,
        isRival: rivals.includes(side.actor),
        isAble: canRoll(world, side, true),
        results: made.map(([, each]) => (isKnown(each) ? (hasPassed(each) ? successesOfSide(each) : 0) : null)),
        answered: made.map(([index]) => index),
        next,
      };
    })
    .toSorted((a, b) => (a.answered[0] ?? a.next) - (b.answered[0] ?? b.next));
}

export function attemptsBy(sides: readonly Side[], uuid: string): number {
  return sides.filter(({ actor, choice }) => actor === uuid && choice !== null).length;
}

/** An actor or a custom skill may have been deleted since. One who is down may be tested, but cannot work at a task. */
function canRoll(world: World, { actor, preset: { skill, limitedBy } }: Side, isTask: boolean): boolean {
  const participant = world.participant(actor);
  return (
    participant !== null &&
    !(isTask && isDown(participant.creature)) &&
    [skill, limitedBy].every((key) => !key || canTest(participant, key))
  );
}

/** It goes by what everyone knows, or a button that came or went would tell of a hidden roll or a hidden token. */
function hasAttemptLeft(world: World, state: RequestState, { actor }: Side): boolean {
  const { goal, attempts, sides, unseen } = state;
  if (goal === null) return true;
  const members = membersOf(world, state, unseen.includes(actor) ? { id: world.gmIds()[0] ?? null, isGM: true } : null);
  return attemptsBy(sides, actor) < attemptsAllowed({ goal, attempts }, members);
}
