import { DEFAULT_GAME } from "../games/index.ts";
import type { Participant } from "../history/participant.ts";
import { own } from "../records.ts";
import { Refusal } from "../refusal.ts";
import { resistPreset, type Activation } from "./activation.ts";
import type { Appearance } from "./changes.ts";
import { successesIn } from "./handlers/use.ts";
import { addSide, newRollState, sideAt, sideFor } from "./sides.ts";
import { NO_TEST, type AbilityContext, type OpenEvent, type PlainCard, type Side, type UseState } from "./state.ts";
import { canTest, type CardAudience, type World } from "./world.ts";

export interface UseOutline {
  readonly activation: Activation;
  readonly source: Participant | null;
  readonly targets: readonly Participant[];
  readonly seenBy: Side["seenBy"];
  /** Only an ability that is used has one. */
  readonly context?: AbilityContext;

  readonly against?: string | undefined;
  readonly isTriggered?: boolean;
  readonly event?: OpenEvent;
  readonly key?: string;
  readonly audience?: CardAudience;
  /** The game, for a card with neither a user nor a target. */
  readonly ruleset?: string;
}

/** Posts the card of an ability, or of bare damage or healing, before any die is thrown. */
export function openUseCard(world: World, outline: UseOutline): PlainCard<"use"> {
  const { activation, source, targets, seenBy, context, against = "", isTriggered = false, event, key = "" } = outline;
  const ruleset =
    (source ?? targets[0])?.ruleset ?? world.rulesetOf(outline.ruleset ?? DEFAULT_GAME.id) ?? DEFAULT_GAME;
  const system: UseState = {
    ...newRollState(ruleset.id, activation.name, activation.img),
    sides: [{ ...sideFor(world, source), choice: NO_TEST, seenBy, ...(context && { context }) }],
    activation,
    against,
    usualDc: ruleset.difficulties[0] ?? null,
    isTriggered,
    ...(event && { event }),
    key,
  };
  const aimed = activation.outcomes.filter((outcome) => "to" in outcome && outcome.to === "target");
  const onlyHeals =
    aimed.length > 0 && aimed.every(({ kind }) => kind === "heal") && !activation.effects && !isTriggered;
  const living = targets.filter(({ creature }) => !onlyHeals || !creature.conditions.has("dead"));
  if (targets[0] && living.length === 0) throw new Refusal("dead", { name: world.nameOf(targets[0]) });
  for (const target of living) addTarget(world, system, target);
  if (targets.length === 0 && !event) system.rows.push({ by: 0, against: null });
  const card = { id: world.newId(), type: "use" as const, system };
  world.post(card, { audience: outline.audience ?? "sides", speaker: source });
  return card;
}

/** Gives a target its side and its row, whose index is returned. */
export function addTarget(world: World, state: UseState, target: Participant): number {
  const { activation, against, isTriggered } = state;
  const isSameGame = target.ruleset.id === state.ruleset;
  if (!isSameGame && !isTriggered && (activation.resist ?? against))
    throw mixedGames(world, sideAt(state, 0), state.ruleset, target);
  const preset =
    isSameGame && canTest(target, activation.resist?.skill) ? resistPreset(activation, successesIn(state)) : undefined;
  const side = preset ? sideFor(world, target, preset) : { ...sideFor(world, target), choice: NO_TEST };
  const dc = own(target.creature.stats, against);
  return state.rows.push({ by: 0, against: addSide(state, side), ...(dc !== undefined && { dc }) }) - 1;
}

/** Whether a test of its own, or a defence, could spare a creature. */
export function mayEscape({ activation, against }: UseState, target: Participant): boolean {
  return canTest(target, activation.resist?.skill) || own(target.creature.stats, against) !== undefined;
}

/** Tests of two games cannot be compared. */
export function mixedGames(world: World, starter: Appearance, game: string, other: Participant): Refusal {
  return new Refusal("mixedGames", {
    name: world.nameOf(other),
    game: world.term(other.ruleset, "name"),
    starter: starter.hidden ? world.t("Card.someone") : starter.name,
    own: world.term({ id: game }, "name"),
  });
}
