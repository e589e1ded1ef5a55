import { onDemand } from "../../../on-demand.ts";
import { clearLeftovers } from "../../../play/inventory/leftovers.ts";
import { SYSTEM_ID } from "../../../settings.ts";
import { attempt } from "../../notices.ts";
import { dragDataOf, dragged, itemData, watchDrags } from "./dragged.ts";
import type { DropData } from "./drops.ts";
import { LootSheet } from "./loot-sheet.ts";
import { addPileButton } from "./pile-button.ts";

const { dropOn } = onDemand(() => import("./drops.ts"));

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      /** False leaves the drop to a module. */
      "realmspire.dropOnToken": (actor: Actor.Implementation, drop: DropData) => boolean;
    }
  }
}

export function registerInventory(): void {
  foundry.applications.apps.DocumentSheetConfig.registerSheet(Actor, SYSTEM_ID, LootSheet, {
    makeDefault: true,
    label: "REALMSPIRE.Common.sheetName",
    types: ["loot"],
  });
  Hooks.once("ready", () => {
    // oxlint-disable-next-line no-restricted-globals -- The main window; each sheet also watches its own.
    watchDrags(document.body);
    void attempt(clearLeftovers);
  });
  Hooks.on("dropCanvasData", (_canvas, data, event) => {
    const [actor, drop] = [actorUnder(data.x, data.y), itemData(data)];
    if (!actor || !drop || !Hooks.call("realmspire.dropOnToken", actor, drop)) return true;
    return !takeDrop(actor, drop, event?.shiftKey);
  });
  Hooks.on("renderActorDirectory", (_directory, element) => {
    // A listener that is added again is not added twice.
    for (const type of ["dragover", "drop"] as const)
      element.addEventListener(type, onDirectoryDrag, { capture: true });
    addPileButton(element);
  });
}

/** Tells whether the drop is ours to handle. */
function takeDrop(actor: Actor.Implementation | null | undefined, data: DropData | null, shiftKey = false): boolean {
  if (!actor || !data) return false;
  void attempt(() => dropOn(actor, data, { shiftKey }));
  return true;
}

/** Of tokens that overlap, the smallest is the one that can be aimed at. */
function actorUnder(x: number, y: number): Actor.Implementation | null | undefined {
  const under = canvas.tokens?.placeables.filter(
    (token) => token.actor && token.isVisible && token.bounds.contains(x, y),
  );
  return under?.toReversed().sort((a, b) => a.w * a.h - b.w * b.h)[0]?.actor;
}

function onDirectoryDrag(event: DragEvent): void {
  const row = (event.target as HTMLElement).closest<HTMLElement>("[data-entry-id]");
  const actor = game.actors.get(row?.dataset.entryId ?? "");
  if (!(event.type === "drop" ? takeDrop(actor, dragDataOf(event), event.shiftKey) : actor && dragged())) return;
  event.preventDefault();
  event.stopPropagation();
}
