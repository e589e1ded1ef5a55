import { paymentFor, type Payer, type Payment } from "../creature/payment.ts";
import type { Ruleset, SpendRule } from "../games/ruleset.ts";
import { covers, failsAutomatically, type ModifierValue, type Test, type TestSetup } from "./test.ts";

export interface Offer {
  readonly key: string;
  readonly rule: SpendRule;
  readonly payment: Payment;
}

/** What may be bought before the dice are thrown. */
export function offersBefore(payer: Payer, setup: TestSetup): Offer[] {
  return offers(payer, setup).filter(({ rule }) => rule.kind === "modifier");
}

/** What may be bought now that the dice are known, and would do some good. */
export function offersAfter(payer: Payer, test: Test): Offer[] {
  const { mechanic } = payer.creature.ruleset;
  const outcome = mechanic.outcome(test);
  return offers(payer, test).filter((offer) => {
    const { rule } = offer;
    if (rule.kind === "successes") return outcome.hit;
    if (rule.kind === "pardon") return outcome.critical === "failure";
    if (rule.kind === "reroll") {
      if (rule.notCritical && outcome.critical) return false;
      const isFirst = test.spends.every(({ kind }) => kind === "modifier" || kind === "pardon");
      return isFirst && (!outcome.passed || outcome.targetNumber === null);
    }
    if (rule.beforeOnly) return false;
    const improved = mechanic.outcome(withSpend(test, offer));
    return improved.passed && (!outcome.passed || improved.successes > outcome.successes);
  });
}

/** The test once an offer is taken. After a reroll, the caller supplies the new dice. */
export function withSpend<Setup extends TestSetup>(test: Setup, { key, rule, payment }: Offer): Setup {
  const { pool, cost, burns } = payment;
  const successes = rule.kind === "successes" ? rule.amount : 0;
  return {
    ...test,
    modifiers:
      rule.kind === "modifier"
        ? [...test.modifiers, { id: `spend.${key}`, value: valueOn(test, rule) }]
        : test.modifiers,
    spends: [...test.spends, { key, kind: rule.kind, pool, cost, burned: burns !== null, successes }],
  };
}

function valueOn({ modifiers }: TestSetup, { value, instead }: SpendRule & { kind: "modifier" }): ModifierValue {
  return modifiers.some((modifier) => modifier.value === value) ? (instead ?? value) : value;
}

function offers(payer: Payer, test: TestSetup): Offer[] {
  const { ruleset } = payer.creature;
  return Object.entries(ruleset.spends).flatMap(([key, rule]) => {
    const payment = isOpen(ruleset, test, key, rule) && paymentFor(payer, rule.pool, rule.cost, rule.burn, rule.cost);
    return payment ? [{ key, rule, payment }] : [];
  });
}

function isOpen(ruleset: Ruleset, test: TestSetup, key: string, rule: SpendRule): boolean {
  if (failsAutomatically(test)) return false;
  if (ruleset.onePoolPerRoll && test.spends.some(({ pool }) => pool !== rule.pool)) return false;
  return covers(rule, test) && (rule.kind !== "modifier" || !test.spends.some((spent) => spent.key === key));
}
