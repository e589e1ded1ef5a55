import type { PlayableActor } from "../../../data/types.ts";
import { hasTerm, t, term } from "../../../i18n.ts";
import { mayRefund } from "../../../play/character/advance.ts";
import { requireLearner } from "../../../play/character/ledger.ts";
import type { PriceRule } from "../../../rules/advancement/advancement-rule.ts";
import {
  balanceOf,
  offerFor,
  refundObstacle,
  type Learner,
  type LedgerEntry,
} from "../../../rules/advancement/advancement.ts";
import { improvementOffer } from "../../../rules/advancement/improvements.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { own } from "../../../rules/records.ts";
import { numeral, signed } from "../../../rules/text/numerals.ts";
import { standingNotes } from "../../standing-notes.ts";
import { amountText, rankText } from "../../words.ts";
import type { SheetContext } from "./creature-sheet.ts";

interface Offer extends Record<"kind" | "key" | "label" | "cost" | "verb" | "explain", string> {
  held?: string;
  free: boolean;
  barred: boolean;
}

interface LedgerRow extends Record<"id" | "name" | "xp" | "explain", string> {
  refunded: boolean;
  verb: string | false;
}

interface AdvancementView extends Record<"improvements" | "attributes" | "skills", Offer[]> {
  ledger: LedgerRow[];
  [figure: string]: unknown;
}

/** What is on sale, at what price, and what has been bought. A GM who has switched `free` on gives it away. */
export function advancementView({ actor, editable }: SheetContext, free: boolean): AdvancementView {
  const { system } = actor;
  const state = requireLearner(actor);
  const { ruleset, rule, level } = state;
  const xp = term(ruleset, "xp");
  const priced = (price: number): string => (free ? t("Advance.free") : costText(ruleset, price));
  const { powerRank, ...balance } = balanceOf(state);

  const row = (kind: "attribute" | "skill", key: string, label: string, held: string): Offer => {
    const { price, to, obstacle } = offerFor(state, { kind, key });
    const barred = free && obstacle !== "highest" ? null : obstacle;
    const name = `${label} ${kind === "skill" ? rankText(ruleset, to) : to}`;
    const cost = priced(price);
    const pricing = pricingLines(ruleset, `prices/${kind}`, rule.prices[kind]);
    return {
      kind,
      key,
      label,
      held,
      free,
      cost: barred === "highest" || barred === "notForSale" ? "–" : cost,
      barred: barred !== null || !editable,
      verb: t("Advance.buy", { name, cost }),
      explain: [barred && t(`Refusal.advance.${barred}`, { xp }), ...pricing].filter(Boolean).join("\n"),
    };
  };

  return {
    ...balance,
    free,
    leftLabel: t("Advance.left", { xp }),
    award: !rule.earned && t("Advance.award", { xp }),
    empty: t(rule.earned ? "Advance.nothingBought" : "Advance.empty", { xp }),
    level: ruleset.levels && level,
    mayLevel: editable && rule.earned !== undefined && level < (ruleset.levels?.max ?? level),
    improvements: Object.keys(rule.improvements?.kinds ?? {}).map((key) => {
      const { price, obstacle } = improvementOffer(state, key);
      const barred = free && obstacle !== "improved" ? null : obstacle;
      const label = term(ruleset, `improvement.${key}`);
      return {
        kind: "improvement",
        key,
        label,
        hint: term(ruleset, `hint.improvement.${key}`),
        free,
        cost: obstacle === "improved" ? t("Advance.done") : priced(price),
        barred: barred !== null || !editable,
        verb: t("Advance.buy", { name: label, cost: priced(price) }),
        explain: [
          ...(barred ? [t(`Refusal.advance.${barred}`, { xp })] : []),
          ...pricingLines(ruleset, "improvements/price", rule.improvements?.price),
        ].join("\n"),
      };
    }),
    isGM: editable && game.user.isGM,
    powerRank: powerRank && numeral(powerRank),
    attributes: Object.entries(rule.prices.attribute ? state.scores : {}).map(([key, score]) =>
      row("attribute", key, term(ruleset, `attribute.${key}`), `${score}`),
    ),
    skills: Object.entries(rule.prices.skill ? state.ranks : {})
      .map(([key, rank]) => row("skill", key, system.skillLabel(key), rankText(ruleset, rank)))
      .toSorted((a, b) => a.label.localeCompare(b.label)),
    sellsPerks: editable && rule.prices.perk !== undefined,
    ledger: state.ledger.toReversed().map((entry) => ledgerRow(actor, state, entry, editable)),
  };
}

export function costText(ruleset: Ruleset, price: number): string {
  return hasTerm(ruleset, "amount.xp.one") ? amountText(ruleset, "xp", price) : t("Advance.price", { price });
}

export function pricingLines(ruleset: Ruleset, path: string, rule: PriceRule | undefined): string[] {
  const formula = rule?.steps?.join(", ") ?? rule?.formula.replaceAll("*", "×") ?? "";
  return [t("Advance.formula", { formula }), ...standingNotes(ruleset, `advancement/${path}`, rule?.standing)];
}

function ledgerRow({ system }: PlayableActor, state: Learner, entry: LedgerEntry, editable: boolean): LedgerRow {
  const { id, kind, key, label, xp, to, refunded } = entry;
  const skillName = (skill: string): string =>
    own(system.skills, skill) || own(system.attributes, skill) ? system.skillLabel(skill) : t("Skills.deleted");
  const name = {
    award: () => label || t("Advance.awarded"),
    attribute: () => `${term(state.ruleset, `attribute.${key}`)} ${to}`,
    skill: () => `${skillName(key)} ${rankText(state.ruleset, to)}`,
    perk: () => label,
    improvement() {
      const picks = entry.picks?.map((pick) =>
        hasTerm(state.ruleset, `option.${pick}`) ? term(state.ruleset, `option.${pick}`) : skillName(pick),
      );
      return `${term(state.ruleset, `improvement.${key}`)}: ${label || picks?.join(", ")}`;
    },
  }[kind]();
  const isOpen = editable && !refunded && mayRefund(entry, game.user);
  const obstacle = isOpen && refundObstacle(state, entry);
  return {
    id,
    name,
    refunded,
    xp: xp === 0 ? t("Advance.free") : signed(kind === "award" ? xp : -xp),
    verb: isOpen && t(kind === "award" ? "Advance.takeBack" : "Advance.refund"),
    explain: obstacle ? t(`Refusal.advance.${obstacle}`) : "",
  };
}
