import { t } from "../../i18n.ts";
import { openSheet } from "../../apps/base/open-sheet.ts";
import { notify } from "../../apps/notices.ts";

export async function showCreated(npcs: readonly Actor.Implementation[]): Promise<void> {
  if (npcs.length === 1) await openSheet(npcs[0]);
  else notify("info", t("Npc.created", { count: npcs.length }));
}
