import { signed, t, term } from "../../i18n.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { Offer } from "../../rules/tests/spends.ts";
import { failsAutomatically, type Outcome, type Test } from "../../rules/tests/test.ts";
import { baseText } from "../explain.ts";
import { amountText, modifierLabel, modifierText, phrase } from "../words.ts";
import type { CardButton } from "./card-view.ts";

/** The model of `templates/chat/test-result.hbs`: the dice against the target number, the verdict, and how they came about. */
export function testResult(ruleset: Ruleset, test: Test): object {
  const outcome = ruleset.mechanic.outcome(test);
  const counting = ruleset.mechanic.counted(test.modifiers);
  const isOpen = outcome.targetNumber === null && outcome.passed;
  return {
    open: isOpen,
    against: outcome.targetNumber !== null && phrase(ruleset, "Test.against"),
    dice: test.dice.map((face, index) => ({ face, dropped: !outcome.kept.includes(index) })),
    sum: ruleset.mechanic.aim === "over" && !isOpen && sumOf(test, outcome),
    targetNumber: outcome.targetNumber,
    passed: outcome.passed,
    critical: outcome.critical !== null,
    verdict: isOpen
      ? t("Test.total", { total: outcome.total })
      : phrase(ruleset, `Test.verdict.${verdictOf(test, outcome)}`),
    successes: isOpen || failsAutomatically(test) ? "" : successesText(ruleset, test, outcome),
    rerolled: test.rerolled && t("Test.rerolled", { throws: test.rerolled.map((dice) => dice.join("/")).join(", ") }),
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
    return { action: "spend", choice: key, label: name, detail: amountText(ruleset, payment.pool, payment.cost) };
  const label = t("Burn.verb", { attribute: term(ruleset, `attribute.${payment.burns}`) });
  const detail = payment.cost === 1 ? name : t("Test.forCost", { name, cost: payment.cost });
  return { action: "spend", choice: key, label, detail, style: "grave" };
}

/** It is the total that meets a DC, and the dice alone would seem to fall short of it. */
function sumOf({ dice }: Test, { kept, total }: Outcome): object {
  const thrown = kept.reduce((sum, index) => sum + (dice[index] ?? 0), 0);
  return { bonus: signed(total - thrown), total };
}

function verdictOf(test: Test, { passed, hit, critical }: Outcome): string {
  if (failsAutomatically(test)) return "automatic";
  if (passed) return critical ? "criticalSuccess" : "success";
  if (hit) return "short";
  return critical ? "criticalFailure" : "failure";
}

function successesText(ruleset: Ruleset, { required }: Test, { hit, successes, failures }: Outcome): string {
  if (ruleset.mechanic.aim === "over") return "";
  if (required > 0 && failures === undefined) return phrase(ruleset, "Test.successesOf", { successes, required });
  const count = failures ?? successes;
  return hit || failures ? phrase(ruleset, `Test.successes.${count === 1 ? "one" : "other"}`, { count }) : "";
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
        ? t("Burn.burned", {
            cost,
            attribute: term(ruleset, `attribute.${ruleset.spends[key]?.burn ?? ruleset.burns[pool]}`),
          })
        : amountText(ruleset, pool, cost),
    }),
  );
}
