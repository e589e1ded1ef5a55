import * as v from "valibot";
import type { Ruleset } from "../../games/ruleset.ts";
import type { Read } from "../../history/reads.ts";
import type { Amount } from "../../text/amount.ts";
import type { Branched } from "../branch.ts";
import type { When, Whose } from "../events.ts";
import type { Fields } from "../fields.ts";
import type { Context, Contribution, Phrasing, Usefulness } from "../outcome.ts";
import { adjustHit } from "./adjust-hit.ts";
import { adjustTest } from "./adjust-test.ts";
import { condition } from "./condition.ts";
import { damage } from "./damage.ts";
import { discount } from "./discount.ts";
import { effect } from "./effect.ts";
import { endCondition } from "./end-condition.ts";
import { extraDamage } from "./extra-damage.ts";
import { heal } from "./heal.ts";
import { intercept } from "./intercept.ts";
import { item } from "./item.ts";
import { lessDamage } from "./less-damage.ts";
import { light } from "./light.ts";
import { mark } from "./mark.ts";
import { modifier } from "./modifier.ts";
import { move } from "./move.ts";
import { pardon } from "./pardon.ts";
import { pool } from "./pool.ts";
import { push } from "./push.ts";
import { reminder } from "./reminder.ts";
import { reroll } from "./reroll.ts";
import { successes } from "./successes.ts";
import { summon } from "./summon.ts";
import { unarmedDice } from "./unarmed-dice.ts";

/** Every kind of outcome, in the order in which the editor lists them. */
export const KINDS = {
  modifier,
  reroll,
  successes,
  pardon,
  adjustTest,
  extraDamage,
  unarmedDice,
  adjustHit,
  lessDamage,
  intercept,
  damage,
  heal,
  pool,
  condition,
  endCondition,
  effect,
  mark,
  light,
  item,
  summon,
  discount,
  move,
  push,
  reminder,
};

export type KindName = keyof typeof KINDS;

export const AbilityOutcome = v.variant(
  "kind",
  Object.values(KINDS).map(({ schema }) => schema),
);
export type AbilityOutcome = v.InferOutput<typeof AbilityOutcome>;

/** An outcome as it was worked out. Plain JSON, so a card can keep it whatever happens to the item. */
export type Result = {
  [Kind in KindName]: { kind: Kind } & Branched & ReturnType<(typeof KINDS)[Kind]["resolve"]>;
}[KindName];

interface AnyKind {
  readonly at: readonly When[];
  readonly whose?: readonly Whose[];
  suits?(ruleset: Ruleset): boolean;
  idleOptions?(ruleset: Ruleset): readonly string[];
  readonly fields: Fields;
  fits?(outcome: object, when: When): boolean;
  hides?(outcome: object, ruleset: Ruleset, when: When): readonly (string | false)[];
  resolve(outcome: object, context: Context): object;
  contribute(result: object, total: number): Contribution;
  reads?(outcome: object, ruleset: Ruleset): Read[];
  isUseful?(result: object, prospect: Usefulness, outcome: object): boolean;
  harms?(outcome: object, ruleset: Ruleset): boolean;
  phrase(outcome: object, words: Phrasing): string;
}

export function kindOf({ kind }: { readonly kind: KindName }): AnyKind {
  return KINDS[kind];
}

interface Moment {
  readonly when: When;
  readonly whose: Whose;
}

/** Before another's test, a bystander can only give a modifier. That is an aura. */
export function isKindPossible(kind: KindName, { when, whose }: Moment): boolean {
  const { at, whose: answers } = kindOf({ kind });
  const isAura = whose !== "own" && when === "beforeTest";
  return at.includes(when) && (answers?.includes(whose) ?? true) && (!isAura || kind === "modifier");
}

export function kindsAt(moment: Moment, ruleset: Ruleset): KindName[] {
  return Object.values(KINDS).flatMap(({ kind }) =>
    isKindPossible(kind, moment) && (kindOf({ kind }).suits?.(ruleset) ?? true) ? [kind] : [],
  );
}

export function contributionOf(result: Result, total: number): Contribution {
  return kindOf(result).contribute(result, total);
}

/** The dice and the bonus of a result that has them. */
export function amountIn(result: Result): Amount | undefined {
  return "amount" in result ? result.amount : undefined;
}
