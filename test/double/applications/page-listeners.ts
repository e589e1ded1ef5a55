import { closeContextMenu } from "./context-menu.ts";
import { setDragData } from "./drag-drop.ts";
import { closest } from "./html.ts";

export function listenToPage(): void {
  document.addEventListener("click", async (event) => {
    closeContextMenu();
    const link = closest(event, "a[data-link]");
    if (!link) return;
    const linked = await foundry.utils.fromUuid(link.dataset.uuid);
    await (linked.documentName === "JournalEntryPage" ? linked.parent : linked).sheet.render({ force: true });
  });

  document.addEventListener("dragstart", (event) => {
    const link = closest(event, "a[data-link]");
    if (link) setDragData(event, { type: link.dataset.type, uuid: link.dataset.uuid });
  });

  // Escape leaves a field first; otherwise it closes a menu, or else every window.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || closeContextMenu()) return;
    const field = closest(event, "input, select, textarea, [contenteditable]");
    if (field) return field.blur();
    for (const app of foundry.applications.instances.values()) if (app.hasFrame) void app.close({ closeKey: true });
  });
}
