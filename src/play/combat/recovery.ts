import { isNewer } from "../../data/format.ts";
import { finishJournals, openJournals, watchJournals, type Journal } from "../changes/journal.ts";
import { catchUpConcentration } from "./concentration.ts";
import { onDemand } from "../../on-demand.ts";
import { isLeadingTab, leadIfVacant } from "../commands/gm-tabs.ts";
import { enqueue } from "../base/queue.ts";

const { catchUpCombat } = onDemand(() => import("./turns.ts"));

/** Most journals are closed well within this time, so a GM's other tab seldom has to ask after one. */
const USUALLY_CLOSED_MS = 500;

let isWatchingOtherTab = false;

/** Finishes what a client left half done: when this one starts, when a user drops out, and when a GM's other tab does. */
export function finishInterruptedActions(): void {
  watchJournals(() => void watchOtherTab().catch(console.error));
  Hooks.on("userConnected", (_user, connected) => {
    if (!connected) finish({ includeOwn: false }).catch(console.error);
  });
  finish({ includeOwn: true }).catch(console.error);
}

/** With no GM online, each player finishes their own part, so that nobody plays on from half an action. */
async function finish({ includeOwn }: { includeOwn: boolean }): Promise<void> {
  const gm = game.users.activeGM;
  if (isNewer() || (gm && !(gm.isSelf && (await leadIfVacant())))) return;
  const isAbandoned = ({ by }: Journal): boolean => (by === game.user.id ? includeOwn : !game.users.get(by)?.active);
  await enqueue(() => finishJournals(isAbandoned));
  if (!gm) return;
  for (const combat of game.combats.contents) await catchUpCombat(combat);
  await catchUpConcentration();
}

/** Foundry does not say when one of a user's tabs closes. So this tab asks after the leading one while that has a journal open. */
async function watchOtherTab(): Promise<void> {
  const isWaiting = (): boolean => !isLeadingTab() && openJournals().some(({ by }) => by === game.user.id);
  if (isWatchingOtherTab) return;
  isWatchingOtherTab = true;
  try {
    while (isWaiting()) {
      await new Promise((resolve) => setTimeout(resolve, USUALLY_CLOSED_MS));
      if (isWaiting()) await finish({ includeOwn: true });
    }
  } finally {
    isWatchingOtherTab = false;
  }
}
