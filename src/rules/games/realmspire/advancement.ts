import type { AdvancementRule } from "../../advancement/advancement-rule.ts";

export const advancement: AdvancementRule = {
  prices: {
    attribute: { formula: "100 * score", standing: "site" },
    skill: { formula: "100 * rank", standing: "default" },
    // The site prices the first two ranks, and we carry its line on.
    perk: { formula: "100 * rank", standing: "default" },
  },
  notForSale: ["luck"],
  powerRank: { formula: "min(1 + floor(spent / 1000), 5)", standing: "ruling" },
};
