import type { AdvancementRule, PriceRule, PurchaseKind } from "./advancement-rule.ts";
import { formula } from "../text/formula.ts";
import { isSameName } from "../text/fold.ts";
import type { Named } from "../text/references.ts";
import type { Ruleset } from "../games/ruleset.ts";

export interface LedgerEntry {
  /** The id of the request that made it, which a bought perk's item shares. */
  id: string;
  kind: "award" | "improvement" | PurchaseKind;
  /** The attribute or skill, or the perk's identity. */
  key: string;
  /** The reason for an award, or the perk's name. */
  label: string;
  /** Awarded, or paid. */
  xp: number;
  /** The score or rank that was bought, or the level at which an improvement was. */
  to: number;
  refunded: boolean;
  /** An improvement's attributes, skill or option, what it added to pools, and whether the level rose with it. */
  picks?: string[];
  gains?: Record<string, number>;
  levels?: boolean;
}

export interface Perk extends Named {
  readonly id: string;
  /** The same for every copy. */
  readonly key: string;
  readonly rank: number;
  readonly requires: { readonly skill: string; readonly rank: number; readonly perk: string };
  /** May be taken once for each rank in the skill that it requires. */
  readonly repeats: boolean;
}

/** What advancement needs to know of a character. Effects come and go, so they have no part in it. */
export interface Learner {
  readonly ruleset: Ruleset;
  readonly rule: AdvancementRule;
  readonly scores: Readonly<Record<string, number>>;
  readonly ranks: Readonly<Record<string, number>>;
  readonly perks: readonly Perk[];
  readonly ledger: readonly LedgerEntry[];
  readonly level: number;
  readonly rested: boolean;
}

export type Wish =
  { readonly kind: "attribute" | "skill"; readonly key: string } | { readonly kind: "perk"; readonly perk: Perk };

export type Obstacle =
  "notForSale" | "highest" | "powerRank" | "needsSkill" | "needsPerk" | "taken" | "takenPerRank" | "xp";

export interface PurchaseOffer {
  readonly price: number;
  readonly to: number;
  readonly obstacle: Obstacle | null;
}

export interface Balance {
  readonly earned: number;
  readonly spent: number;
  readonly left: number;
  /** Null in a game without one. */
  readonly powerRank: number | null;
}

export function balanceOf({ rule, ledger, level = 1 }: Pick<Learner, "rule" | "ledger"> & { level?: number }): Balance {
  let earned = rule.earned ? worked(rule.earned, { level }) : 0;
  let spent = 0;
  for (const { kind, xp, refunded } of ledger) {
    if (refunded) continue;
    if (kind === "award") earned += xp;
    else spent += xp;
  }
  const powerRank = rule.powerRank ? worked(rule.powerRank.formula, { spent }) : null;
  return { earned, spent, left: earned - spent, powerRank };
}

/** The next step in something, its price, and the first thing that stands in its way. */
export function offerFor(learner: Learner, wish: Wish): PurchaseOffer {
  const { ruleset, rule, scores, ranks } = learner;
  const { left, powerRank } = balanceOf(learner);
  const offer = (to: number, price: number, obstacles: [Obstacle, boolean][]): PurchaseOffer => {
    obstacles.push(["notForSale", !rule.prices[wish.kind]]);
    return { price, to, obstacle: obstacles.find(([, applies]) => applies)?.[0] ?? (price > left ? "xp" : null) };
  };

  if (wish.kind === "attribute") {
    const score = scores[wish.key] ?? ruleset.scores.initial;
    return offer(score + 1, attributePrice(ruleset, score), [
      ["highest", score >= ruleset.scores.max],
      ["notForSale", rule.notForSale.includes(wish.key)],
    ]);
  }
  const rank = wish.kind === "perk" ? wish.perk.rank : (ranks[wish.key] ?? 0) + 1;
  const price = priceOf(rule.prices[wish.kind], { rank });
  const capped: [Obstacle, boolean] = ["powerRank", rank > (powerRank ?? rank)];
  if (wish.kind !== "perk") return offer(rank, price, [["highest", rank >= ruleset.training.length], capped]);

  const unmet = unmetNeed({ ...learner, perks: [...learner.perks, wish.perk] }, wish.perk);
  return offer(rank, price, unmet ? [[unmet, true]] : [capped]);
}

/** What it costs to raise a score by 1. */
export function attributePrice({ advancement, scores }: Ruleset, score: number): number {
  const bonus = worked(scores.bonus, { score });
  return priceOf(advancement?.prices.attribute, {
    score,
    bonus,
    nextBonus: worked(scores.bonus, { score: score + 1 }),
  });
}

export function priceOf(rule: PriceRule | undefined, names: Record<string, number>): number {
  return rule ? Math.max(rule.steps?.[(names.rank ?? 0) - 1] ?? worked(rule.formula, names), 0) : 0;
}

/** What improvements have added to a pool's maximum. */
export function gainedBy(ledger: readonly LedgerEntry[], pool: string): number {
  return ledger.reduce((sum, { gains, refunded }) => sum + (refunded ? 0 : (gains?.[pool] ?? 0)), 0);
}

export type RefundObstacle = "later" | "needed" | "powerRankNeeded" | "spent";

/** A refund may not leave the character with something that they could not have bought without it. */
export function refundObstacle(learner: Learner, entry: LedgerEntry): RefundObstacle | null {
  const standing = learner.ledger.filter(({ refunded }) => !refunded);
  const ledger = standing.filter(({ id }) => id !== entry.id);
  const after = balanceOf({ ...learner, ledger });
  if (entry.kind === "award") return after.left < 0 ? "spent" : null;

  const latest = standing.findLast(
    ({ kind, key }) => kind === entry.kind && (key === entry.key || kind === "improvement"),
  );
  if (entry.kind !== "perk" && latest?.id !== entry.id) return "later";
  const without: Learner = {
    ...learner,
    perks: learner.perks.filter(({ id }) => id !== entry.id),
    ranks:
      entry.kind === "skill" ? { ...learner.ranks, [entry.key]: (learner.ranks[entry.key] ?? 1) - 1 } : learner.ranks,
  };
  if (without.perks.some((perk) => unmetNeed(without, perk) && !unmetNeed(learner, perk))) return "needed";
  return overCap(learner.rule, ledger) > overCap(learner.rule, standing) ? "powerRankNeeded" : null;
}

/** How many ranks were paid for above the cap, if the cheapest come first. A rank cannot pay for its own cap. */
function overCap(rule: AdvancementRule, ledger: readonly LedgerEntry[]): number {
  const rankOf = ({ kind, to, xp }: LedgerEntry): number =>
    kind === "attribute" || kind === "award" || xp === 0 ? 0 : to;
  const ranks = ledger.map(rankOf);
  const barred = [...new Set(ranks)].filter((rank) => {
    const below = ledger.filter((entry) => rankOf(entry) < rank);
    return rank > (balanceOf({ rule, ledger: below }).powerRank ?? rank);
  });
  return ranks.filter((rank) => barred.includes(rank)).length;
}

/** A requirement gives a perk's identifier or its name. */
export function isMeant({ identifier, name }: Named, required: string): boolean {
  return isSameName(identifier, required) || isSameName(name, required);
}

/** Of a perk that is among the learner's. */
function unmetNeed({ perks, ranks }: Learner, { key, requires, repeats }: Perk): Obstacle | null {
  const copies = perks.filter((perk) => perk.key === key).length;
  const rank = ranks[requires.skill] ?? 0;
  if (copies > 1 && !repeats) return "taken";
  if (requires.skill && rank < requires.rank) return "needsSkill";
  if (requires.perk && !perks.some((perk) => isMeant(perk, requires.perk))) return "needsPerk";
  return requires.skill && copies > Math.max(rank, 1) ? "takenPerRank" : null;
}

function worked(text: string, names: Record<string, number>): number {
  return Math.floor(formula(text).evaluate((name) => names[name] ?? Number.NaN));
}
