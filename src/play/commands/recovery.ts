import { isNewer } from "../../data/format.ts";
import { finishJournals, watchJournals, type Journal } from "../changes/journal.ts";
import { catchUpCombat } from "../combat/turns.ts";
import { isLeadingTab } from "./gm-tabs.ts";
import { enqueue } from "./queue.ts";

/** Sees to it that what a client left half done is finished: when this one starts, and when another drops out. */
export function finishInterruptedActions(): void {
  watchJournals();
  Hooks.on("userConnected", (_user, connected) => {
    if (!connected) finish(false).catch(console.error);
  });
  finish(true).catch(console.error);
}

/** With no GM online, each player finishes their own part, so that nobody plays on from half an action. */
async function finish(isStarting: boolean): Promise<void> {
  const gm = game.users.activeGM;
  if (isNewer() || (gm && !(gm.isSelf && isLeadingTab()))) return;
  const isAbandoned = ({ by }: Journal): boolean => (by === game.user.id ? isStarting : !game.users.get(by)?.active);
  await enqueue(() => finishJournals(isAbandoned));
  if (gm) for (const combat of game.combats.contents) await catchUpCombat(combat);
}
