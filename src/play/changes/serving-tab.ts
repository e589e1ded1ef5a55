// Foundry cannot tell a GM's tab that has closed from one that has stalled, so another tab may take over from one that
// later goes on. The server settles which of them counts. A tab names itself on the GM's user before it plans, and its
// action's first write is nothing but the journal. That journal is void if another tab was named by the time it arrived.
import { SYSTEM_ID } from "../../settings.ts";
import { Refusal } from "../../rules/refusal.ts";
import { sendWrites, writeTo } from "./writes.ts";

/** A tab that has not answered within this time counts as closed. */
export const STANDBY_MS = 1000;

/** Ends a commit that has changed nothing, because another tab took over after its plan was made. */
export class TakenOver extends Error {}

export function servingTabOf(userSource: object): unknown {
  return foundry.utils.getProperty(userSource, `flags.${SYSTEM_ID}.servingTab`);
}

/** Once the server has answered, this tab has also heard of all that the last one wrote. */
export async function serveFrom(tab: string): Promise<void> {
  const failed = await sendWrites([writeTo(game.user, "update", { flags: { [SYSTEM_ID]: { servingTab: tab } } })]);
  if (failed.length > 0) throw new Refusal("notSaved");
}

/** Gives a function to call after each wait. If that was long enough for another tab to take over, it reads what was missed. */
export function catchingUp(): () => Promise<void> {
  let since = Date.now();
  return async () => {
    if (Date.now() - since > STANDBY_MS) await game.time.sync();
    since = Date.now();
  };
}
