import { chosenVisibility } from "../../compat/visibility.ts";
import type { RollState } from "../../data/card/roll-card.ts";
import type { Thrown } from "../../data/card/test-schema.ts";
import type { PlayableActor } from "../../data/types.ts";
import type { CombatAction } from "../../rules/combat/combat.ts";
import type { Blow } from "../../rules/combat/damage.ts";
import { bestSetup } from "../../rules/tests/test-setup.ts";
import type { Modifier } from "../../rules/tests/test.ts";
import { planTest, type TestRequest } from "../actions/test/plan-test.ts";
import { actionCost } from "../combat/action-points.ts";
import type { Draft } from "./draft.ts";
import { rollSide, sideAt, viewersFor } from "./sides.ts";

/** What is particular to one type of card. Answering, spending, applying and undoing are the same on all. */
export interface CardHandler<State extends RollState = RollState> {
  /** How a side that has not answered may do so now. */
  choices?(state: State, index: number, actor: PlayableActor): Choice[];
  /** Whether a side that has passed gains nothing from more Successes, which are then not for sale. */
  passSuffices?(state: State, index: number): boolean;
  /** Does whatever follows by itself from the card as it now stands. It runs after every change. */
  advance?(draft: Draft<State>): Promise<void> | void;
  /** The damage or healing that a row has come to, if any. */
  pendingDamage?(state: State, row: number): PendingDamage | null;
}

export interface Choice {
  readonly key: string;
  readonly label: string;
  /** With neither a skill nor an attribute, no test is made. */
  readonly skill: string | null;
  readonly attribute?: string | null | undefined;
  readonly suggested: boolean;
  readonly action?: CombatAction;
  /** Why the test fails with no roll, if it does. */
  readonly fails?: Modifier;
}

export interface PendingDamage extends Blow {
  readonly kind: "damage" | "heal";
  /** What adds up to the amount, before armor. */
  readonly parts: readonly { label: string; value: number; faces?: Thrown["faces"] }[];
}

export function isTest({ skill, attribute }: Choice): boolean {
  return Boolean(skill ?? attribute);
}

export async function choose(
  draft: Draft<RollState>,
  { index, actor, choice }: { index: number; actor: PlayableActor; choice: Choice },
  request: TestRequest,
  user: User.Implementation,
): Promise<void> {
  Object.assign(sideAt(draft.state, index), { choice: choice.key, title: choice.label });
  if (!isTest(choice)) return;
  const seenBy = viewersFor(request.visibility, user);
  await rollSide(draft, index, { ...request, skill: choice.skill }, seenBy, choice.fails);
  const shift = choice.action && actionCost(actor, choice.action);
  if (shift) draft.charge(index, actor, { kind: "pay", shift });
}

/** An NPC that no player runs answers by itself, as openly as the GM is rolling. */
export function answersItself({ type, hasPlayerOwner, system }: PlayableActor): boolean {
  return type === "npc" && !hasPlayerOwner && (system.creature.ruleset.combat?.automation.npcDefence ?? false);
}

export function chooseForNpc(
  draft: Draft<RollState>,
  index: number,
  actor: PlayableActor,
  choice: Choice,
): Promise<void> {
  return choose(draft, { index, actor, choice }, { visibility: chosenVisibility() }, game.user);
}

/** Of the suggested choices, the likeliest to pass. */
export function bestChoice(
  actor: PlayableActor,
  choices: readonly Choice[],
  creature = actor.system.creature,
): Choice | undefined {
  const tests = choices.filter(({ suggested, skill }) => suggested && skill !== null);
  const setups = tests.map(({ skill }) => planTest(actor, { skill }, creature).setup);
  const best = bestSetup(actor.system.asTester(creature), setups);
  return best && tests[setups.indexOf(best)];
}
