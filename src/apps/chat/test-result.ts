import { counted, t, term } from "../../i18n.ts";
import type { Ruleset } from "../../rules/ruleset.ts";
import type { Offer } from "../../rules/spends.ts";
import { failsAutomatically, type Outcome, type Test } from "../../rules/test.ts";
import { baseText } from "../explain.ts";
import { amountText, modifierLabel, modifierText } from "../words.ts";
import type { CardButton } from "./card-view.ts";

/** The model of `templates/chat/test-result.hbs`: the dice against the target number, the verdict, and how they came about. */
export function testResult(ruleset: Ruleset, test: Test): object {
  const outcome = ruleset.mechanic.outcome(test);
  const counting = ruleset.mechanic.counted(test.modifiers);
  return {
    dice: test.dice.map((face, index) => ({ face, dropped: !outcome.kept.includes(index) })),
    targetNumber: outcome.targetNumber,
    passed: outcome.passed,
    critical: outcome.critical !== null,
    verdict: t(`Test.verdict.${verdictOf(test, outcome)}`),
    successes: successesText(test, outcome),
    base: baseText(ruleset, test),
    limited: test.limitedBy !== null,
    modifiers: test.modifiers.map((modifier) => ({
      label: modifierLabel(ruleset, modifier),
      text: modifierText(ruleset, modifier.value),
      outweighed: !counting.includes(modifier),
    })),
    spends: spendLines(ruleset, test),
  };
}

export function offerButton(ruleset: Ruleset, { key, payment }: Offer): CardButton {
  const name = term(ruleset, `spend.${key}`);
  if (!payment.burns)
    return { intent: "spend", choice: key, label: name, detail: amountText(ruleset, payment.pool, payment.cost) };
  const label = t("Burn.verb", { attribute: term(ruleset, `attribute.${payment.burns}`) });
  return { intent: "spend", choice: key, label, detail: name, style: "grave" };
}

function verdictOf(test: Test, { passed, hit, critical }: Outcome): string {
  if (failsAutomatically(test)) return "automatic";
  if (passed) return critical ? "criticalSuccess" : "success";
  if (hit) return "short";
  return critical ? "criticalFailure" : "failure";
}

function successesText({ required }: Test, { hit, successes }: Outcome): string {
  if (required > 0) return t("Test.successesOf", { successes, required });
  return hit ? counted("Test.successes", successes) : "";
}

function spendLines(ruleset: Ruleset, { spends }: Test): string[] {
  const totals = new Map<string, Test["spends"][number]>();
  for (const spent of spends) {
    const id = `${spent.key}.${spent.burned}`;
    totals.set(id, { ...spent, cost: spent.cost + (totals.get(id)?.cost ?? 0) });
  }
  return [...totals.values()].map(({ key, pool, cost, burned }) =>
    t("Test.forCost", {
      name: term(ruleset, `spend.${key}`),
      cost: burned
        ? t("Burn.burned", { cost, attribute: term(ruleset, `attribute.${ruleset.burns[pool]}`) })
        : amountText(ruleset, pool, cost),
    }),
  );
}
