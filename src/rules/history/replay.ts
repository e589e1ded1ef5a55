import type { Creature } from "../creature/creature.ts";
import { applyChange, obstacleToChange, resultOfOutlasting, withWritten } from "./apply-change.ts";
import { combined, NO_RESULT, type ChangeResult } from "./change.ts";
import { creatureThen } from "./circumstances.ts";
import { withoutEnded } from "./given-effects.ts";
import type { History, HistoryEntry } from "./history.ts";
import type { Profile } from "./profile.ts";
import { withUsesShared } from "./used-pieces.ts";
import { FRESH_VITALS, type Vitals } from "./vitals.ts";

/** One entry of a history as a replay meets it. */
export interface Replayed {
  readonly entry: HistoryEntry;
  /** The creature just before it. An entry of values that were stored directly needs none. */
  readonly creature: Creature | null;
  readonly before: Vitals;
  readonly after: Vitals;
  /** Null if the rules refuse the change, which is then passed over as it would have been in play. */
  readonly result: ChangeResult | null;
}

/** Each entry as it was last replayed. Histories that begin alike share that work, since it leads to the same vitals. */
const known = new WeakMap<HistoryEntry, { from: Vitals; replayed: Replayed }[]>();

const VERSIONS_KEPT = 2;

export function replay(profile: Profile, history: History): readonly Replayed[] {
  let vitals = FRESH_VITALS;
  return history.map((entry) => {
    const versions = known.get(entry) ?? [];
    const replayed = versions.find(({ from }) => from === vitals)?.replayed ?? replayEntry(profile, entry, vitals);
    if (!versions.some((each) => each.replayed === replayed))
      known.set(entry, [...versions.slice(0, VERSIONS_KEPT - 1), { from: vitals, replayed }]);
    vitals = replayed.after;
    return replayed;
  });
}

export function vitalsAfter(profile: Profile, history: History): Vitals {
  return replay(profile, history).at(-1)?.after ?? FRESH_VITALS;
}

function replayEntry(profile: Profile, entry: HistoryEntry, vitals: Vitals): Replayed {
  const { change, circumstances: then } = entry;
  if (change.kind === "written" || !then) {
    const after = change.kind === "written" ? withWritten(vitals, change) : vitals;
    return { entry, creature: null, before: vitals, after, result: NO_RESULT };
  }
  const before = withoutEnded(vitals, [...(then.expired ?? []), ...(then.unanchored ?? [])]);
  const creature = creatureThen(profile, then, before);
  if (obstacleToChange(creature, before, change)) return { entry, creature, before, after: before, result: null };
  const { vitals: after, result } = applyChange(creature, before, change);
  const whole = combined(result, resultOfOutlasting(vitals, before, then.outlasted));
  return { entry, creature, before, after: withUsesShared(after, entry), result: whole };
}
