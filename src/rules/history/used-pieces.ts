import { spentAtQuantity, type UsesSpent } from "../inventory/stack-uses.ts";
import { sumAmounts } from "../records.ts";
import type { Change } from "./change.ts";
import type { HistoryEntry } from "./history.ts";
import type { Profile } from "./profile.ts";
import type { Vitals } from "./vitals.ts";

/** The uses that one item has spent, by ability id. */
export function usesOfItem(uses: Vitals["uses"], item: string): UsesSpent {
  const own = Object.entries(uses).filter(([key]) => key.startsWith(`${item}-`));
  return Object.fromEntries(own.map(([key, spent]) => [key.slice(item.length + 1), spent]));
}

/** The pieces that an entry takes off a stack are its most used ones. One that becomes a lit item keeps what it had spent. */
export function withUsesShared(vitals: Vitals, { change, used }: Pick<HistoryEntry, "change" | "used">): Vitals {
  if (!used?.of) return vitals;
  const usesSpent = usesOfItem(vitals.uses, used.id);
  const left = spentAtQuantity(used.of - (used.count ?? 1), { quantity: used.of, usesSpent });
  const lit = change.kind === "give" && change.effects.find(({ takenFrom }) => takenFrom?.item === used.id)?.item;
  const moves = Object.entries(usesSpent).map(([ability, spent]) => {
    const share = spent - (left[ability] ?? 0);
    return { [`${used.id}-${ability}`]: -share, ...(lit && { [`${lit}-${ability}`]: share }) };
  });
  return { ...vitals, uses: sumAmounts(vitals.uses, ...moves) };
}

/** The size of each stack whose limited uses a change spends or brings back. */
export function piecesTouchedBy(profile: Profile, change: Change, { uses }: Vitals): HistoryEntry["pieces"] {
  const steps = change.kind === "series" ? change.steps : [change];
  const back = steps.flatMap((step) => ("refreshes" in step && step.refreshes) || []);
  const keys = (change.kind === "pay" && change.spends) || back.filter((key) => uses[key]);
  const stacks = keys
    .flatMap((key) => profile.item(key.replace(/-.*/, "")) ?? [])
    .filter(({ isPhysical }) => isPhysical);
  return stacks.length > 0 ? Object.fromEntries(stacks.map(({ id, quantity }) => [id, quantity])) : undefined;
}

/** Whether a change took spent uses to or from a stack with its pieces, so that an Undo of these entries would miss them. */
export function movesUsesOf(profile: Profile, change: Change, entries: readonly HistoryEntry[]): boolean {
  if (change.kind !== "written" || !change.uses) return false;
  const { uses } = change;
  return entries.some(({ pieces = {} }) =>
    Object.entries(pieces).some(
      ([id, count]) => Object.keys(usesOfItem(uses, id)).length > 0 && profile.item(id)?.quantity !== count,
    ),
  );
}
