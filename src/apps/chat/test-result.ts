import { t, term } from "../../i18n.ts";
import { gameAbilities } from "../../rules/abilities/game-abilities.ts";
import type { Offer } from "../../rules/abilities/offers.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import type { Test } from "../../rules/tests/test.ts";
import { signed } from "../../rules/text/numerals.ts";
import { costText, offerName } from "../abilities/offer-words.ts";
import { baseText } from "../base-text.ts";
import { amountText, modifierAmount, modifierLabel, phrase } from "../words.ts";
import type { CardButton, Tag } from "./card-view.ts";

/** The model of `dice.hbs`, with the verdict. */
export interface ResultView {
  /** Open is a total with no DC, which the table judges. */
  tone: "passed" | "failed" | "open";
  critical: boolean;
  isRerolled: boolean;
  dice: { face: number; dropped: boolean }[];
  /** Where a bonus is added to the dice. */
  sum: { bonus: string; total: number } | null;
  target: Tag | null;
  verdict: string;
  margin: string;
}

/** Which of a test's numbers this user may know. */
interface Known {
  readonly scores: boolean;
  readonly target: boolean;
}

export function testResult(ruleset: Ruleset, test: Test, known: Known): ResultView {
  const outcome = ruleset.mechanic.outcome(test);
  const { verdict, margin, bonus } = ruleset.mechanic.wording(test, outcome);
  const { passed, targetNumber, total, kept } = outcome;
  const dice = test.dice.map((face, index) => ({ face, dropped: !kept.includes(index) }));
  const showsTarget = known.target && targetNumber !== null && dice.length > 0;
  return {
    tone: passed ? (targetNumber === null ? "open" : "passed") : "failed",
    isRerolled: (test.rerolled?.length ?? 0) > 0 || test.spends.some(({ kind }) => kind === "reroll"),
    critical: outcome.critical !== null,
    // Dice beside their total would give the bonus away.
    dice: known.scores || bonus === null ? dice : [{ face: total, dropped: false }],
    sum: known.scores && bonus !== null ? { bonus: signed(bonus), total } : null,
    target: showsTarget ? { label: phrase(ruleset, "Test.against"), text: `${targetNumber}` } : null,
    verdict: phrase(ruleset, verdict.key, verdict.blanks),
    margin: margin ? phrase(ruleset, margin.key, margin.blanks) : "",
  };
}

/** How a test's numbers came about, and what was spent on it. */
export function testTags(ruleset: Ruleset, test: Test): Tag[] {
  const counting = ruleset.mechanic.counted(test.modifiers);
  const base = baseText(ruleset, test);
  const throws = test.rerolled?.map((dice) => dice.join("/")).join(", ");
  return [
    { label: test.limitedBy === null ? base : `${base}, ${t("Test.limited")}` },
    ...test.modifiers.map((modifier) => ({
      label: modifierLabel(ruleset, modifier),
      text: modifierAmount(ruleset, modifier),
      outweighed: !counting.includes(modifier),
    })),
    ...(throws ? [{ label: t("Test.rerolled", { throws }) }] : []),
    ...spendTags(ruleset, test),
  ];
}

export function offerButton(rules: Pick<Ruleset, "id">, offer: Offer): CardButton {
  const button = { action: "spend", choice: offer.id };
  const name = offerName(rules, offer);
  const burn = offer.payments.find(({ burns }) => burns);
  if (!burn) return { ...button, label: name, detail: costText(rules, offer), pool: offer.payments[0]?.pool };
  const label = t("Burn.verb", { attribute: term(rules, `attribute.${burn.burns}`) });
  return {
    ...button,
    label,
    detail: burn.cost === 1 ? name : t("Test.forCost", { name, cost: burn.cost }),
    style: "grave",
  };
}

function spendTags(ruleset: Ruleset, { spends }: Test): Tag[] {
  const totals = new Map<string, Test["spends"][number]>();
  // A modifier that was free has its own tag already.
  for (const spent of spends.filter(({ pool, kind }) => pool || kind !== "modifier")) {
    const id = `${spent.key}.${spent.pool}.${spent.burned}`;
    totals.set(id, { ...spent, cost: spent.cost + (totals.get(id)?.cost ?? 0) });
  }
  return [...totals.values()].map(({ key, label, pool, cost, burned }) => {
    const name = label ?? term(ruleset, `spend.${key}`);
    if (!pool) return { label: name };
    const burns = gameAbilities(ruleset).find((held) => held.key === key)?.burns ?? ruleset.burns[pool];
    const attribute = burned && term(ruleset, `attribute.${burns}`);
    const paid = attribute ? t("Burn.burned", { cost, attribute }) : amountText(ruleset, pool, cost);
    return { label: t("Test.forCost", { name, cost: paid }), pool };
  });
}
