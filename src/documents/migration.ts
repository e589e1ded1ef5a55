import { FORMAT } from "../data/format-number.ts";
import { worldFormat } from "../data/format.ts";
import { onDemand } from "../on-demand.ts";
import { enqueue } from "../play/base/queue.ts";
import { SYSTEM_ID } from "../settings.ts";

const { migratePlay, saveDocuments } = onDemand(() => import("./save-migrated.ts"));

/**
 * Saves a world from an earlier format in the present one. Its data has been migrated as it loaded, so this only
 * writes it back. The format is noted last: a run that is cut off starts again at the next login.
 */
export async function migrateWorld(): Promise<void> {
  if (worldFormat() >= FORMAT || !game.user.isActiveGM) return;
  if (worldFormat() > 0) {
    await enqueue(migratePlay);
    await saveDocuments();
  }
  await game.settings.set(SYSTEM_ID, "format", FORMAT);
}
