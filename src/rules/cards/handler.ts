import type { PlainTag } from "../abilities/tags.ts";
import type { CombatAction } from "../combat/combat.ts";
import type { Participant } from "../history/participant.ts";
import { bestSetup } from "../tests/test-setup.ts";
import type { Modifier } from "../tests/test.ts";
import type { Consequence, Listing } from "./consequence.ts";
import type { Rolling } from "./dice.ts";
import type { Impact } from "./impact.ts";
import { planTestFor } from "./plan-test.ts";
import type { AbilityContext, PlainCard } from "./state.ts";
import type { World } from "./world.ts";

/** A way in which a side may answer. */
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

/** A consequence that a card's inputs call for. */
export interface Due {
  readonly key: string;
  /** What it rests on in the dice. */
  readonly basis: string;
  readonly subject: Participant | null;
  readonly listing: Listing;
  /** The key of a consequence that is no longer due. This one is carried out only where that cannot be taken back. */
  readonly makesUpFor?: string;
  readonly carryOut: (consequence: Consequence) => Rolling | void;
}

/** A row that deals damage, as abilities see it. */
export interface HitContext {
  /** It is null while that depends on an answer. */
  readonly lands: boolean | null;
  /** What each side's abilities know of it, apart from the dice. With no `onHit`, the attacker's abilities do not act. */
  readonly onHit: AbilityContext | null;
  readonly whenHit: AbilityContext;
  /** What follows from the dice, such as a Critical Win. */
  readonly tags: readonly PlainTag[];
  /** What stands in for a user who cannot see the result, where the dice decide the types of damage. */
  readonly unseen?: Pick<HitContext, "onHit" | "whenHit">;
}

/** What is particular to one type of card. Answering, spending, applying and undoing are the same on all. */
export interface CardHandler<Card extends PlainCard = PlainCard> {
  /** How a side that has not answered may do so now. */
  choices?(world: World, card: Card, index: number, participant: Participant): Choice[];
  /** The answer of a side that has no choice to make, or that is an NPC. */
  unaskedChoice?(world: World, card: Card, index: number, participant: Participant): Choice | undefined;
  /** Whether a side that has passed gains nothing from more Successes, which are then not for sale. */
  passSuffices?(card: Card, index: number): boolean;
  /** Brings up to date the inputs that follow from others, such as the next attempt at a long task. */
  update?(world: World, card: Card): void;
  /** Its consequences, besides those of the abilities that its sides have taken and those of Apply. */
  consequences?(world: World, card: Card): Due[];
  /** Throws the card's own dice for a row. `isReplaced` says that an ability has put others in their place. */
  throwFor?(world: World, card: Card, row: number, isReplaced: boolean): Rolling;
  /** What a row does to its target, if anything, apart from the abilities that act on a hit. */
  impact?(world: World, card: Card, row: number): Impact | null;
  /** It is for a row that is a hit, or may become one. */
  hit?(world: World, card: Card, row: number): HitContext | null;
}

export function isTest({ skill, attribute }: Choice): boolean {
  return Boolean(skill ?? attribute);
}

/** An NPC that no player runs answers by itself, as openly as the GM is rolling. */
export function answersItself({ takesFree, ruleset }: Participant): boolean {
  return takesFree && (ruleset.combat?.automation.npcDefence ?? false);
}

/** Of the suggested choices, the likeliest to pass. */
export function bestChoiceFor(world: World, participant: Participant, choices: readonly Choice[]): Choice | undefined {
  const tests = choices.filter(({ suggested, skill }) => suggested && skill !== null);
  if (tests.length < 2) return tests[0];
  const setups = tests.map(({ skill, context }) => planTestFor(world, participant, { skill }, context).setup);
  const best = bestSetup(participant, setups);
  return best && tests[setups.indexOf(best)];
}
