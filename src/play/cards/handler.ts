import { chosenVisibility } from "../../compat/visibility.ts";
import { asAbilityUser } from "../../data/actor/actor-abilities.ts";
import type { AbilityContext } from "../../data/card/activation.ts";
import type { RollState, Row } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import type { CombatAction } from "../../rules/combat/combat.ts";
import { bestSetup } from "../../rules/tests/test-setup.ts";
import type { Modifier } from "../../rules/tests/test.ts";
import { withActivations, type HitContext } from "../abilities/hits.ts";
import type { Impact } from "../abilities/impact.ts";
import { planTest, type TestRequest } from "../actions/test/plan-test.ts";
import { actionCost } from "../combat/action-points.ts";
import type { Draft } from "./draft.ts";
import { rollSide } from "./roll-side.ts";
import { sideAt, viewersFor } from "./sides.ts";

/** What is particular to one type of card. Answering, spending, applying and undoing are the same on all. */
export interface CardHandler<State extends RollState = RollState> {
  /** How a side that has not answered may do so now. */
  choices?(state: State, index: number, actor: PlayableActor): Choice[];
  /** Whether a side that has passed gains nothing from more Successes, which are then not for sale. */
  passSuffices?(state: State, index: number): boolean;
  /** Does whatever follows by itself from the card as it now stands. It runs after every change. */
  advance?(draft: Draft<State>): Promise<void> | void;
  /** What a row will do to its target, if anything, apart from the abilities that act on a hit. */
  impact?(state: State, row: Row): Impact | null;
  /** For a row that is a hit, or may become one. */
  hit?(state: State, row: Row): HitContext | null;
}

export interface Choice {
  readonly key: string;
  readonly label: string;
  /** With neither a skill nor an attribute, no test is made. */
  readonly skill: string | null;
  readonly attribute?: string | null | undefined;
  readonly suggested: boolean;
  readonly action?: CombatAction;
  readonly context?: AbilityContext;
  /** Why the test fails with no roll, if it does. */
  readonly fails?: Modifier;
}

export function impactOf(handler: CardHandler, state: RollState, row: Row): Impact | null {
  const impact = handler.impact?.(state, row) ?? null;
  return impact && handler.hit?.(state, row)?.lands ? withActivations(state, row, impact) : impact;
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
  Object.assign(sideAt(draft.state, index), {
    choice: choice.key,
    title: choice.label,
    ...(choice.context && { context: choice.context }),
  });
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
  user = asAbilityUser(actor),
): Choice | undefined {
  const tests = choices.filter(({ suggested, skill }) => suggested && skill !== null);
  const setups = tests.map(({ skill, context }) => planTest(actor, { skill }, context, user).setup);
  const best = bestSetup(actor.system.asTester(user.creature), setups);
  return best && tests[setups.indexOf(best)];
}
