import { isUnthrown, resultsTo, type AbilityContext } from "../../../data/card/activation.ts";
import { appliedIn } from "../../../data/card/card-changes.ts";
import { hasPassed, isSideOpen, newRollState, sidesOf, type Row, type Side } from "../../../data/card/roll-card.ts";
import { fateOf, missesDefence, type CardActivation, type UseState } from "../../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { resultsForTarget } from "../../../rules/abilities/results.ts";
import { isDown } from "../../../rules/combat/damage.ts";
import { own } from "../../../rules/records.ts";
import { worldRuleset } from "../../../settings.ts";
import { countSuccesses, throwResults } from "../../abilities/activations.ts";
import { takeAutomatic, throwAtHit, type HitContext } from "../../abilities/hits.ts";
import { impactFrom } from "../../abilities/impact.ts";
import { answersItself, chooseForNpc, type CardHandler, type Choice } from "../../cards/handler.ts";
import { nameFor, shownAs } from "../../cards/names.ts";
import { deliverToSelf, inNameOf } from "../../cards/roll-side.ts";
import { requireGame } from "../../cards/same-game.ts";
import { addSide, NO_TEST, sideAt, sideFor } from "../../cards/sides.ts";
import { Refusal } from "../../commands/refusal.ts";
import { testConcentration } from "../test/concentration.ts";

export const useHandler: CardHandler<UseState> = {
  choices: resistances,
  passSuffices: ({ activation: { results, points }, sides }, index) =>
    sides[index]?.test?.dc !== null && (index > 0 || (results.length > 0 && points === undefined)),

  async advance(draft) {
    const { state } = draft;
    const { sides, activation } = state;
    const user = draft.actor(sides[0]?.actor);
    if (user && activation.points !== undefined && isSideOpen(state, 0)) {
      countSuccesses(user, activation, { when: "used", test: sides[0]?.test ?? undefined });
      for (const side of sides) if (side.choice === null && activation.resist) side.preset = activation.resist;
    }
    for (const [index, side] of sides.entries()) {
      const actor = side.choice === null && isSideOpen(state, index) ? draft.actor(side.actor) : null;
      const [choice, other] = actor ? resistances(state, index, actor) : [];
      if (actor && choice && (!other || answersItself(actor))) await chooseForNpc(draft, index, actor, choice);
    }
    if (hasPassed(state, sides[0]) === false) return;
    // Thrown whatever the targets do, so that the dice say nothing of a hidden resistance.
    await throwResults(draft, resultsTo("target", activation.results), sides[0], !sides[0]?.seenBy);
    const missesAll = state.rows.length > 0 && state.rows.every((row) => missesDefence(state, row));
    if (user && !missesAll && !activation.reachedUser && resultsTo("self", activation.results).length > 0) {
      activation.reachedUser = true;
      const made = await inNameOf(draft, activation.key, () => deliverToSelf(draft, 0, user, activation));
      for (const change of made) await testConcentration(draft.transaction, user, change);
    }
    for (const [index, row] of state.rows.entries()) {
      const hit = hitIn(state, row);
      if (!hit?.lands || appliedIn(state, index).length > 0) continue;
      takeAutomatic(draft, row, hit);
      await throwAtHit(draft, row);
    }
  },

  impact(state, row) {
    const { activation, sides } = state;
    const fate = fateOf(state, row);
    const halved = fate === "halved";
    const results = resultsForTarget(activation.results, fate === "affected" ? "no" : halved ? "half" : "fully");
    if (results.length === 0 || results.some(isUnthrown)) return null;
    return { ...impactFrom(activation, sides[0], results), halved };
  },

  hit: hitIn,
};

/** What one does to oneself is no hit. Only an ability that was used brings its user's other abilities along. */
function hitIn(state: UseState, row: Row): HitContext | null {
  const [user, target] = sidesOf(state, row);
  const context = contextOf(state);
  if (!context.damageTypes?.length || user?.actor === target?.actor) return null;
  const fate = fateOf(state, row);
  return {
    lands: fate && (fate === "affected" || fate === "halved"),
    onHit: user?.context ? { ...context, items: user.context.items } : null,
    whenHit: context,
    tags: [],
    chain: chainOf(state),
  };
}

/** An ability that was used begins a chain, and is not counted in it. */
function chainOf({ cause, activation }: UseState): string[] {
  return (cause && activation.chain) || [];
}

function contextOf({ activation, sides: [user] }: UseState): AbilityContext {
  const damage = resultsTo("target", activation.results).filter((result) => result.kind === "damage");
  const spell = user?.context?.tags?.filter((tag) => tag === "spell") ?? [];
  return {
    tags: damage.some(({ magic }) => magic) ? [...spell, "magic"] : spell,
    damageTypes: damage.map(({ type }) => type),
  };
}

function resistances(state: UseState, index: number, actor: PlayableActor): Choice[] {
  const [user] = state.sides;
  const skill = state.sides[index]?.preset.skill;
  if (!skill || (!user?.seenBy && hasPassed(state, user) === false)) return [];
  const none = { key: NO_TEST, skill: null, label: t("ItemUse.noResistance"), suggested: false };
  const { tags = [], damageTypes } = contextOf(state);
  const context: AbilityContext = {
    tags: [...tags, "resisting"],
    damageTypes,
    other: user?.actor,
    chain: chainOf(state),
  };
  // A house rule may have removed the skill since.
  return isDown(actor.system.creature) || !canTest(actor, skill)
    ? [none]
    : [{ key: skill, skill, label: actor.system.skillLabel(skill), suggested: true, context }, none];
}

export interface Outline {
  readonly activation: CardActivation;
  readonly source: PlayableActor | null;
  readonly seenBy: Side["seenBy"];
  readonly targets: readonly PlayableActor[];
  /** Only for an ability that is used. */
  readonly context?: AbilityContext;
  readonly key?: string;
  readonly cause?: string | undefined;
}

/** A card before any die is thrown. */
export function newUseState({ activation, source, seenBy, targets, context, key = "", cause = "" }: Outline): UseState {
  const state: UseState = {
    ...newRollState((source ?? targets[0])?.system.ruleset ?? worldRuleset().id, activation.name, activation.img),
    sides: [{ ...sideFor(source), choice: NO_TEST, seenBy, ...(context && { context }) }],
    activation,
    key,
    cause,
  };
  const aimed = resultsTo("target", activation.results);
  const onlyHeals = aimed.length > 0 && aimed.every(({ kind }) => kind === "heal") && !cause;
  const living = targets.filter(({ system }) => !onlyHeals || !system.creature.conditions.has("dead"));
  if (targets[0] && living.length === 0) throw new Refusal("dead", { name: nameFor(targets[0], null) });
  for (const target of living) addTarget(state, target);
  if (targets.length === 0 && !activation.turn) state.rows.push({ by: 0, against: null });
  return state;
}

/** Gives a target its side and its row, whose index is returned. */
export function addTarget(state: UseState, target: PlayableActor): number {
  const { activation, rows } = state;
  const { resist, against, dcs } = activation;
  if (!state.cause && (resist ?? against)) requireGame(state.ruleset, shownAs(sideAt(state, 0), null).name, target);
  const resists = canTest(target, resist?.skill) && target.system.ruleset === state.ruleset;
  const side = resists ? sideFor(target, resist) : { ...sideFor(target), choice: NO_TEST };
  if (against) activation.dcs = [...rows.map((_, row) => dcs?.[row] ?? null), defenceOf(activation, target)];
  return rows.push({ by: 0, against: addSide(state, side) }) - 1;
}

/** Whether a test of its own, or a defence, could spare an actor. */
export function mayEscape(activation: CardActivation, target: PlayableActor): boolean {
  return canTest(target, activation.resist?.skill) || defenceOf(activation, target) !== null;
}

function canTest({ system }: PlayableActor, key: string | null | undefined): boolean {
  return (own(system.skills, key ?? "") ?? own(system.attributes, key ?? "")) !== undefined;
}

function defenceOf({ against = "" }: CardActivation, { system }: PlayableActor): number | null {
  return own(system.stats, against) ?? null;
}
