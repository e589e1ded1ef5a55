import { pressKey } from "../game/keybindings.ts";
import { setDragData } from "./drag-drop.ts";
import { closest } from "./html.ts";

/** Whether Foundry leaves the keys to this element (`KeyboardManager#hasFocus` in the types). */
function hasFocus(focused: HTMLElement): boolean {
  const { keyboardFocus } = focused.dataset ?? {};
  if (keyboardFocus !== undefined) return keyboardFocus !== "false";
  return focused.isContentEditable || focused.matches?.("input, select, textarea, form button");
}

export function listenToPage(): void {
  document.addEventListener("click", async (event) => {
    const link = closest(event, "a[data-link]");
    if (!link) return;
    const linked = await foundry.utils.fromUuid(link.dataset.uuid);
    await (linked.documentName === "JournalEntryPage" ? linked.parent : linked).sheet.render({ force: true });
  });

  document.addEventListener("dragstart", (event) => {
    const link = closest(event, "a[data-link]");
    if (link) setDragData(event, { type: link.dataset.type, uuid: link.dataset.uuid });
  });

  // Space pauses the game (the controls article), and so never reaches a control that has not claimed the keys.
  document.addEventListener("keydown", (event) => {
    if (event.key === " " && !hasFocus(event.target as HTMLElement)) event.preventDefault();
  });

  document.addEventListener("keydown", (event) => {
    if (!hasFocus(event.target as HTMLElement)) pressKey(event);
  });

  // Escape closes every window.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || hasFocus(event.target as HTMLElement)) return;
    for (const app of foundry.applications.instances.values()) if (app.hasFrame) void app.close({ closeKey: true });
  });
}
