import type { Mechanic, Test } from "./test.ts";

export const AGGRESSORS = ["starter", "opponent", "nobody"] as const;
export type Aggressor = (typeof AGGRESSORS)[number];

export interface Verdict {
  /** Null while the contest is unresolved. */
  readonly winner: "starter" | "opponent" | null;
  readonly how: "margin" | "critical" | "tie" | "bothFailed";
}

const TIE_WINNERS = { starter: "opponent", opponent: "starter", nobody: null } as const;

/** Worked out from the two tests each time and never stored, so that it follows any later spend. */
export function judgeContest(mechanic: Mechanic, starter: Test, opponent: Test, aggressor: Aggressor): Verdict {
  const comparison = mechanic.compare(mechanic.outcome(starter), mechanic.outcome(opponent));
  if (!comparison) return { winner: null, how: "bothFailed" };
  if (comparison.lead === 0) return { winner: mechanic.breaksTies ? TIE_WINNERS[aggressor] : null, how: "tie" };
  return { winner: comparison.lead > 0 ? "starter" : "opponent", how: comparison.critical ? "critical" : "margin" };
}
