import type { DropData } from "./drops.ts";

let current: DropData | null = null;

/** What this user is dragging now. A browser tells only at the start and at the drop. */
export function dragged(): DropData | null {
  return current;
}

export function dragDataOf(event: DragEvent): DropData | null {
  return itemData(foundry.applications.ux.TextEditor.implementation.getDragEventData(event) as object);
}

/** Drag data, if it names an item or a folder of items. */
export function itemData({ type, uuid }: { type?: unknown; uuid?: unknown }): DropData | null {
  if (typeof uuid !== "string" || (type !== "Item" && type !== "Folder")) return null;
  // Dropping a folder of actors on the sidebar stays Foundry's business.
  return type === "Item" || folderAt(uuid)?.type === "Item" ? { type, uuid } : null;
}

export function watchDrags(root: HTMLElement): void {
  root.addEventListener("dragstart", onDragStart, { capture: true });
  root.addEventListener("dragend", () => (current = null), { capture: true });
}

/** Foundry sets the data somewhere on the event's way, and stops it there. So we listen at every step, after Foundry. */
function onDragStart(start: DragEvent): void {
  current = null;
  const read = (event: Event): void => {
    if (event === start) current = dragDataOf(start);
  };
  for (const node of start.composedPath()) node.addEventListener("dragstart", read, { once: true });
}

function folderAt(uuid: string): { type: string } | undefined {
  const [scope, ...path] = uuid.split(".");
  const folders = scope === "Compendium" ? game.packs.get(path.slice(0, 2).join("."))?.folders : game.folders;
  return folders?.get(path.at(-1) ?? "");
}
