import type * as Drawings from "./drawings.ts";

let drawings: typeof Drawings | undefined;
const changedAt = new WeakMap<object, number>();

/** Draws one of our cards inside Foundry's frame, and only for a user who may see it. */
export async function drawCard(message: ChatMessage.Implementation, frame: HTMLElement): Promise<void> {
  const content = frame.querySelector(".message-content");
  if (message.type === "base" || !content || !message.isContentVisible) return;
  drawings = await import("./drawings.ts");
  await drawings.drawInto(content, message, changedAt.get(message));
}

/** A card's buttons depend on its actor, and Foundry draws a message again only when the message changes. */
export function keepCardsCurrent(): void {
  const refresh = foundry.utils.debounce(() => void drawings?.redrawChanged(), 20);
  const hooks = [
    "updateActor",
    "deleteActor",
    "deleteToken",
    "createItem",
    "updateItem",
    "deleteItem",
    "controlToken",
    "targetToken",
    "createActiveEffect",
    "updateActiveEffect",
    "deleteActiveEffect",
    "realmspire.rulesChanged",
  ] as const;
  for (const hook of hooks) Hooks.on(hook, () => refresh());
  for (const hook of ["createChatMessage", "updateChatMessage"] as const) {
    Hooks.on(hook, (message: object) => void changedAt.set(message, Date.now()));
  }
}
