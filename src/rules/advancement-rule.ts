import type { Standing } from "./ruleset.ts";

export const PURCHASE_KINDS = ["attribute", "skill", "perk"] as const;
export type PurchaseKind = (typeof PURCHASE_KINDS)[number];

export interface AdvancementRule {
  /** In XP. An attribute's formula reads its present `score` and `bonus`; the others read the `rank` being bought. */
  readonly prices: Readonly<Record<PurchaseKind, { readonly formula: string; readonly standing: Standing }>>;
  /** Attributes that XP cannot raise. */
  readonly notForSale: readonly string[];
  /** The cap on skill and perk ranks, in terms of the XP `spent`. */
  readonly powerRank?: { readonly formula: string; readonly standing: Standing };
}
