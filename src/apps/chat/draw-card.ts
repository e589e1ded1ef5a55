import type { CardType } from "../../data/models.ts";
import type { Card } from "../../data/types.ts";
import { onDemand } from "../../on-demand.ts";
import { own } from "../../rules/records.ts";
import { handleClick } from "../base/clicks.ts";
import { showExplanations } from "../base/explanations.ts";
import { morph } from "../base/morph.ts";
import type { CardView } from "./card-view.ts";
import { readOut } from "./read-out.ts";
import { welcomeCard } from "./welcome-card.ts";

const views = onDemand(() => import("./card-views.ts"));

/** How long a drawn card may wait to be put on the page. */
const PLACING_MS = 5000;

interface Drawing {
  readonly card: Card<CardType>;
  readonly view: CardView<CardType>;
  readonly root: HTMLElement;
  /** It counts as removed if it is off the page after this time. */
  dueBy: number;
  model: object;
}

const drawings = new Set<Drawing>();
/** When a message was last posted or changed, if that was while this page was open. */
const changedAt = new WeakMap<object, number>();

/** Draws one of our cards inside Foundry's frame, and only for a user who may see it. */
export async function drawCard(message: ChatMessage.Implementation, frame: HTMLElement): Promise<void> {
  const { type } = message;
  const content = frame.querySelector(".message-content");
  if (type === "base" || type.includes(".") || !content || !message.isContentVisible) return;
  // A new world shows the welcome at start-up, and needs no other card yet.
  const view = type === "welcome" ? (welcomeCard as CardView<CardType>) : await views.viewOf(type);
  if (!view) return;

  const card = message as Card<CardType>;
  const root = frame.ownerDocument.createElement("div");
  root.className = "realmspire rs-card";
  root.dataset.arrows = "";
  try {
    const drawing: Drawing = { card, view, root, dueBy: Date.now() + PLACING_MS, model: view.model(card) };
    root.append(await markup(drawing));
    root.addEventListener("click", (event) => onClick(drawing, event));
    forgetRemoved();
    drawings.add(drawing);
  } catch (error) {
    // An author can store anything in their own card. One that cannot be drawn must not take the chat log with it.
    return console.warn(error);
  }
  showExplanations(root);
  content.replaceChildren(root);
  if (message.visible) readOut(card, root, Date.now() - (changedAt.get(message) ?? 0) < PLACING_MS);
}

/** A card's buttons depend on its actor, and Foundry draws a message again only when the message changes. */
export function keepCardsCurrent(): void {
  const refresh = foundry.utils.debounce(() => void redrawChanged(), 20);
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

async function redrawChanged(): Promise<void> {
  forgetRemoved();
  for (const drawing of drawings) {
    if (!drawing.card.isContentVisible) continue;
    const model = drawing.view.model(drawing.card);
    if (JSON.stringify(model) === JSON.stringify(drawing.model)) continue;
    drawing.model = model;
    morph(drawing.root.firstElementChild as HTMLElement, await markup(drawing));
  }
}

function forgetRemoved(): void {
  for (const drawing of drawings) {
    if (drawing.root.isConnected) drawing.dueBy = 0;
    else if (drawing.dueBy < Date.now()) drawings.delete(drawing);
  }
}

async function markup({ view, model, root }: Drawing): Promise<HTMLElement> {
  await foundry.applications.handlebars.loadTemplates(view.part.templates ?? []);
  const holder = root.ownerDocument.createElement("div");
  holder.innerHTML = await foundry.applications.handlebars.renderTemplate(view.part.template, { ...model });
  return holder.firstElementChild as HTMLElement;
}

function onClick({ card, view, model }: Drawing, event: MouseEvent): void {
  const control = (event.target as HTMLElement).closest<HTMLElement>("[data-action]");
  const click = control && own(view.clicks, control.dataset.action ?? "");
  if (click) void handleClick(click, { card, model }, control, event);
}
