import * as v from "valibot";
import type { EffectCopy } from "../cards/activation.ts";
import { LIMITS } from "../limits.ts";
import { appliesAt, eventRule, WHENS } from "./events.ts";
import { flag, key, keys, number, option, text } from "./fields.ts";
import { AbilityOutcome, kindOf } from "./outcomes/index.ts";

/** In a price, whichever pool pays for spells in the actor's game. In a game with none, the price is waived. */
export const MAGIC_POOL = "magic";

export const LIST_LIMIT = 12;

const PoolPrice = v.object({
  pool: key("prices"),
  amount: number(1, LIMITS.amount),
  /** Above `amount`, it lets the user choose how much to pay. Only the first price may have a range. */
  upTo: number(0, LIMITS.amount),
});

/** The parts of an ability that are a flat group of fields, and so are drawn and checked alike. */
export const PARTS = {
  tags: v.object({
    all: keys("tags", { blank: true }),
    any: keys("tags", { blank: true }),
    none: keys("tags", { blank: true }),
  }),
  prices: PoolPrice,
  uses: v.object({
    max: text("formula", "1"),
    /** Blank for never. */
    back: key("refreshes", "round", { blank: true }),
    /** The lowest face of a d6 that recharges it. */
    rechargeOn: number(5, { min: 2, max: 6 }),
  }),
  /** The user's own test, without which nothing happens. `against` is the target's defence that it must meet. */
  test: v.object({ skill: key("tests"), against: key("defences", "", { blank: true }) }),
  /** The test that spares a target, or with `half` leaves it half of the damage and nothing else. */
  resist: v.object({ skill: key("tests"), modifier: text("formula"), half: flag() }),
};

export const MAIN_FIELDS = {
  /** Blank for the name of its item. */
  name: text("text"),
  when: option(...WHENS),
  /** What only the table can judge. */
  provided: text("text"),
  targets: option("self", "one", "several"),
  /** In metres; 0 if it is not given. It forbids nothing. */
  range: number(0, LIMITS.amount),
  /** The Action Points that it takes in a combat: one, or those of a spell. */
  action: option("none", "action", "spell"),
  usesUpItem: flag(),
  /** Asks first, though it is free. */
  optional: flag(),
  /** Chosen before a test, it may be bought after it too. */
  orAfter: flag(),
  /** May be bought again for the same roll. */
  repeats: flag(),
  /** Works from an item that is only carried. */
  carried: flag(),
  /** Players are not told of it while its item is unidentified. It acts all the same. */
  secret: flag(),
};

export const Ability = v.object({
  /** Unique in its item. Uses are counted by it, in a key that must have no dot. */
  id: v.pipe(v.string(), v.regex(/^[A-Za-z\d]{1,32}$/)),
  ...MAIN_FIELDS,
  tags: v.optional(PARTS.tags, {}),
  prices: v.optional(v.pipe(v.array(PoolPrice), v.maxLength(LIST_LIMIT)), []),
  uses: v.nullish(PARTS.uses, null),
  test: v.nullish(PARTS.test, null),
  resist: v.nullish(PARTS.resist, null),
  outcomes: v.optional(v.pipe(v.array(AbilityOutcome), v.maxLength(LIST_LIMIT)), []),
});
export type Ability = v.InferOutput<typeof Ability>;

/** As it may be stored or written by hand: all but the id may be left out. */
export type AbilitySource = v.InferInput<typeof Ability>;

/** Null for what is no ability, such as one with a kind of outcome from a later release. */
export function readAbility(stored: unknown): Ability | null {
  const { success, output } = v.safeParse(Ability, stored);
  return success ? output : null;
}

export function newAbility(source: AbilitySource): Ability {
  return v.parse(Ability, source);
}

export function hasNoOtherSide({ when, targets }: Ability): boolean {
  return eventRule(when).other === null || (when === "used" && targets === "self");
}

/** One that makes another cheaper is never taken by itself, only along with that other. */
export function isDiscount({ outcomes }: Ability): boolean {
  return outcomes.some(({ kind }) => kind === "discount");
}

/** Whether it gets a button on the sheet. */
export function isUsable(ability: Ability): boolean {
  return ability.when === "used" && !isDiscount(ability);
}

/** An ability with only what its moment allows, so that neither play nor its sentence need ask. */
export function inForce(ability: Ability): Ability {
  const { when, outcomes } = ability;
  const isAlone = hasNoOtherSide(ability);
  return {
    ...ability,
    range: appliesAt("range", when) && !isAlone ? ability.range : 0,
    orAfter: ability.orAfter && appliesAt("orAfter", when),
    repeats: ability.repeats && appliesAt("repeats", when) && isLimited(ability),
    test: appliesAt("test", when) ? ability.test : null,
    resist: appliesAt("resist", when) && !isAlone ? ability.resist : null,
    outcomes: outcomes
      .filter((outcome) => kindOf(outcome).at.includes(when))
      .map((outcome) => (isAlone && "to" in outcome ? { ...outcome, to: "self" } : outcome)),
  };
}

/** Whether it happens without being chosen. A reroll never does, since it throws a result away. */
export function isAutomatic(ability: Ability): boolean {
  const { provided, optional, outcomes } = ability;
  if (isUsable(ability) || provided || optional || isLimited(ability)) return false;
  return outcomes.every(({ kind }) => kind !== "reroll");
}

/** Whether taking it uses anything up. */
function isLimited({ prices, uses, usesUpItem, action }: Ability): boolean {
  return prices.some(({ amount }) => amount > 0) || uses !== null || usesUpItem || action !== "none";
}

/** An ability as a creature has it. */
export interface HeldAbility {
  /** Unique in its actor: the game's own key such as `reroll`, or `<item id>.<ability id>`. */
  readonly key: string;
  /** As `inForce` leaves it. */
  readonly ability: Ability;
  /** The path of its name among the game's terms, for one of the game's own. */
  readonly term?: string;
  /** The attribute whose score always pays for it, for good. Only a game's own abilities have one. */
  readonly burns?: string;
  /** For one of the game's own. An item counts its own uses. */
  readonly usesSpent?: number;
  readonly item?: {
    readonly id: string;
    readonly name: string;
    readonly isSpell: boolean;
    /** Whether using it hands out the item's own Active Effects. */
    readonly givesEffects: boolean;
    /** Over the whole stack. */
    readonly usesSpent: number;
    /** Each piece of a stack has uses of its own. It is 1 if absent. */
    readonly quantity?: number;
    readonly identifier?: string;
    readonly img?: string | undefined;
    readonly uuid?: string | undefined;
    /** Its name and picture are then a disguise, and its identifier must not be stored on a card. */
    readonly isUnidentified?: boolean;
    readonly effects?: () => EffectCopy[];
  };
}

/** The name that a user gave it. One of the game's own has a `term` instead. */
export function givenName({ ability, item }: HeldAbility): string | undefined {
  return ability.name || item?.name;
}
