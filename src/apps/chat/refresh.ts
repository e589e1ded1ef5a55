import type { CardType } from "../../data/models.ts";
import type { Card } from "../../data/types.ts";
import { CHOSEN_TOKENS } from "./card-view.ts";
import { viewOf } from "./card-views.ts";
import { shownModel } from "./draw-card.ts";
import { markAsNews } from "./read-out.ts";

/** Part of every UUID. */
const EVERYTHING = "";

const ACTOR_HOOKS = [
  "updateActor",
  "deleteActor",
  "createItem",
  "updateItem",
  "deleteItem",
  "createActiveEffect",
  "updateActiveEffect",
  "deleteActiveEffect",
] as const;

/** A card's buttons depend on its actors, and Foundry draws a message again only when the message changes. */
export function keepCardsCurrent(): void {
  const changed = new Set<string>();
  const refresh = foundry.utils.debounce(() => {
    const uuids = [...changed];
    changed.clear();
    for (const message of game.messages) if (isOutdated(message, uuids)) redraw(message);
  }, 20);
  const note = (uuid: string | null | undefined): void => {
    if (typeof uuid !== "string") return;
    changed.add(uuid);
    refresh();
  };

  for (const hook of ACTOR_HOOKS) Hooks.on(hook, (document: Owned) => note(actorAround(document)?.uuid));
  Hooks.on("deleteToken", ({ uuid }) => note(uuid));
  Hooks.on("controlToken", () => note(CHOSEN_TOKENS));
  Hooks.on("targetToken", ({ isSelf }) => note(isSelf ? CHOSEN_TOKENS : null));
  Hooks.on("realmspire.rulesChanged", () => note(EVERYTHING));
  Hooks.on("realmspire.secretsChanged", () => note(EVERYTHING));
  Hooks.on("createChatMessage", markAsNews);
  Hooks.on("updateChatMessage", markAsNews);
}

/** The types of Foundry 13 leave this method out. */
interface ChatLog {
  updateMessage(message: ChatMessage.Implementation): Promise<void>;
}

/** Foundry draws the whole message, so that modules hear of it and add their parts again. */
export function redraw(message: ChatMessage.Implementation): void {
  void (ui.chat as unknown as ChatLog | undefined)?.updateMessage(message);
  message.render();
}

interface Owned {
  readonly parent: unknown;
}

function actorAround(document: Owned | null): Actor.Implementation | null {
  return !document || document instanceof Actor.implementation
    ? document
    : actorAround(document.parent as Owned | null);
}

function isOutdated(message: ChatMessage.Implementation, changed: readonly string[]): boolean {
  const shown = shownModel(message);
  const view = shown && message.isContentVisible && viewOf(message);
  if (!view) return false;
  const card = message as Card<CardType>;
  try {
    // The UUID of an unlinked token's actor holds those of its token and of the actor that it is built on.
    const isTouched = view.dependsOn(card).some((uuid) => changed.some((part) => uuid.includes(part)));
    return isTouched && JSON.stringify(view.model(card)) !== JSON.stringify(shown);
  } catch {
    // Its author has spoiled it since, which was reported when it was drawn.
    return false;
  }
}
