import type { Creature } from "../creature/creature.ts";
import type { Payment } from "../creature/payment.ts";
import type { Spent, Test, TestSetup } from "../tests/test.ts";
import type { Ability, HeldAbility } from "./ability.ts";
import { eventRule, type When, type Whose } from "./events.ts";
import type { PlainTag } from "./tags.ts";

/** What is going on, as one creature sees it. Tags follow from it. */
export interface Situation {
  readonly when: When;
  /** It is the creature's own if this is absent. The test and the action's tags are then the ally's or the foe's. */
  readonly whose?: Whose;
  /** The conditions that have just been gained. */
  readonly gained?: readonly string[] | undefined;
  /** The conditions that the test is made to resist. */
  readonly resists?: readonly string[] | undefined;
  /** The kind of rest that has just ended. */
  readonly rest?: string | undefined;
  /** The numbers of `COUNTS`, if an ability asks for them. */
  readonly counts?: Readonly<Record<string, number>>;
  /** A distance that matters could not be measured, so whatever rests on one is for the table to switch on. */
  readonly isUnmeasured?: boolean;
  /** The creature's own test: the one at hand, or its attack or defence at a hit. */
  readonly test?: TestSetup | Test | undefined;
  /** The target, the attacker or the opponent. */
  readonly other?: Creature | undefined;
  /** What only the action knows, such as `strike` and `melee`. */
  readonly tags?: readonly PlainTag[] | undefined;
  readonly defence?: string | undefined;
  readonly damageTypes?: readonly string[] | undefined;
  /** The ids of the creature's items that take part: a weapon and its ammunition, a shield, a spell. */
  readonly items?: readonly string[] | undefined;
  /** The free tags of those items, and of the other side's. */
  readonly itemTags?: Partial<Record<"with" | "against", readonly string[]>> | undefined;
  /** The points that were paid for the ability which is being used, tested for or resisted. */
  readonly cost?: number | undefined;
  /** What was already taken at a hit or a turn. A test keeps its own list. */
  readonly taken?: readonly Spent[] | undefined;
  /** Costs that were chosen and are not paid yet. */
  readonly owed?: readonly Payment[] | undefined;
  /** The abilities that set this off, one after another. */
  readonly chain?: readonly string[] | undefined;
  /** Whether a mark has made whoever an ability would act on immune to it. */
  readonly isSpared?: (held: HeldAbility) => boolean;
  /** It asks what could follow from any result of the test, and so passes over the tags that the dice decide. */
  readonly anyResult?: boolean;
}

export function thrownTest({ test }: Situation): Test | undefined {
  return test && "dice" in test ? test : undefined;
}

export function takenIn({ when, test, taken = [] }: Situation): readonly Spent[] {
  return test && eventRule(when).alters === "test" ? test.spends : taken;
}

/** What a formula may name of the creatures that stand next to the user and are not down. */
export const COUNTS = ["foesInReach", "alliesInReach"];

const knownToAsk = new WeakMap<Ability, boolean>();

/** Whether an ability asks where creatures stand. Few do, and only for those is the scene measured. */
export function asksPositions(ability: Ability): boolean {
  let asks = knownToAsk.get(ability);
  asks ??= new RegExp(["allyBeside", ...COUNTS].join("|"), "i").test(JSON.stringify(ability));
  knownToAsk.set(ability, asks);
  return asks;
}
