import { perkOf } from "../../../data/actor/learner.ts";
import type { ItemOf, PlayableActor } from "../../../data/types.ts";
import { hasTerm, t, term } from "../../../i18n.ts";
import { mayRefund, requireLearner } from "../../../play/character/advance.ts";
import { libraryItems, TRAITS_PACK } from "../../../play/inventory/library.ts";
import type { PriceRule } from "../../../rules/advancement/advancement-rule.ts";
import {
  balanceOf,
  isMeant,
  offerFor,
  refundObstacle,
  type Learner,
  type LedgerEntry,
  type Wish,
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

interface AdvancementView extends Record<"improvements" | "attributes" | "skills" | "perks", Offer[]> {
  ledger: LedgerRow[];
  [figure: string]: unknown;
}

/** What is on sale, at what price, and what has been bought. A GM who has switched `free` on gives it away. */
export async function advancementView({ actor, editable }: SheetContext, free: boolean): Promise<AdvancementView> {
  const { system } = actor;
  const state = requireLearner(actor);
  const { ruleset, rule, level } = state;
  const sources = rule.prices.perk ? await perksOnSale(ruleset) : [];
  const xp = term(ruleset, "xp");
  const priced = (price: number): string => (free ? t("Advance.free") : costText(ruleset, price));
  const { powerRank, ...balance } = balanceOf(state);

  const row = (wish: Wish, key: string, label: string, held: string): Offer => {
    const { price, to, obstacle } = offerFor(state, wish);
    const barred = free && obstacle !== "highest" ? null : obstacle;
    const name = wish.kind === "perk" ? label : `${label} ${wish.kind === "skill" ? rankText(ruleset, to) : to}`;
    const cost = priced(price);
    const pricing = pricingLines(ruleset, `prices/${wish.kind}`, rule.prices[wish.kind]);
    return {
      kind: wish.kind,
      key,
      label,
      held,
      free,
      cost: barred === "highest" || barred === "notForSale" || barred === "taken" ? "–" : cost,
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
      row({ kind: "attribute", key }, key, term(ruleset, `attribute.${key}`), `${score}`),
    ),
    skills: Object.entries(rule.prices.skill ? state.ranks : {})
      .map(([key, rank]) => row({ kind: "skill", key }, key, system.skillLabel(key), rankText(ruleset, rank)))
      .toSorted((a, b) => a.label.localeCompare(b.label)),
    perks: sources.map((item) => {
      const perk = perkOf(item);
      const copies = state.perks.filter(({ key }) => key === perk.key).length;
      const held = copies > 0 ? t("Advance.taken", { copies }) : "";
      return { ...row({ kind: "perk", perk }, item.uuid, item.name, held), needs: needsText(actor, item, sources) };
    }),
    ledger: state.ledger.toReversed().map((entry) => ledgerRow(actor, state, entry, editable)),
  };
}

function costText(ruleset: Ruleset, price: number): string {
  return hasTerm(ruleset, "amount.xp.one") ? amountText(ruleset, "xp", price) : t("Advance.price", { price });
}

function pricingLines(ruleset: Ruleset, path: string, rule: PriceRule | undefined): string[] {
  const formula = rule?.steps?.join(", ") ?? rule?.formula.replaceAll("*", "×") ?? "";
  return [t("Advance.formula", { formula }), ...standingNotes(ruleset, `advancement/${path}`, rule?.standing)];
}

/** A world's perk stands in for a compendium's with the same identifier. */
async function perksOnSale(ruleset: Ruleset): Promise<ItemOf<"perk">[]> {
  const listed = (await libraryItems("perk", ruleset)) as Item.Implementation[];
  const perks = listed.filter(({ pack }) => pack !== TRAITS_PACK).filter((item) => item.isType("perk"));
  const unique = new Map(perks.toReversed().map((item) => [perkOf(item).key, item]));
  return [...unique.values()].toSorted((a, b) => a.system.rank - b.system.rank || a.name.localeCompare(b.name));
}

function needsText({ system }: PlayableActor, item: ItemOf<"perk">, onSale: readonly ItemOf<"perk">[]): string {
  const { rank, requires, needs } = item.system;
  const perk = requires.perk && (onSale.find((other) => isMeant(perkOf(other), requires.perk))?.name ?? requires.perk);
  const skill =
    requires.skill && `${system.skillLabel(requires.skill)} ${rankText(system.creature.ruleset, requires.rank)}`;
  const all = [skill, perk, needs].filter(Boolean).join(", ");
  return t(all ? "Advance.rankNeeds" : "Advance.rank", { rank: numeral(rank), needs: all });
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
