import type { CardType } from "../../data/models.ts";
import type { Card } from "../../documents/chat-message.ts";
import { own } from "../../rules/records.ts";
import { handleClick } from "../base/clicks.ts";
import { showExplanations } from "../base/explanations.ts";
import { morph } from "../base/morph.ts";
import { actionCard } from "./action-card.ts";
import type { CardView } from "./card-view.ts";
import { contestCard } from "./contest-card.ts";
import { offerCard } from "./offer-card.ts";
import { readOut } from "./read-out.ts";
import { requestCard } from "./request-card.ts";
import { strikeCard } from "./strike-card.ts";
import { testCard } from "./test-card.ts";
import { transferCard } from "./transfer-card.ts";
import { useCard } from "./use-card.ts";
import { welcomeCard } from "./welcome-card.ts";

const VIEWS = {
  test: testCard,
  contest: contestCard,
  strike: strikeCard,
  use: useCard,
  request: requestCard,
  offer: offerCard,
  action: actionCard,
  transfer: transferCard,
  welcome: welcomeCard,
} satisfies Record<CardType, unknown>;

/** How long a drawn card may wait to be put on the page. */
const PLACING_MS = 5000;

interface Drawing {
  readonly card: Card<CardType>;
  readonly view: CardView<CardType>;
  readonly root: HTMLElement;
  readonly since: number;
  model: object;
}

const drawings = new Set<Drawing>();

/** `changedAt` is when the message was last posted or changed, if that was while this page was open. */
export async function drawInto(content: Element, message: ChatMessage.Implementation, changedAt = 0): Promise<void> {
  const view = own(VIEWS, message.type) as CardView<CardType> | undefined;
  if (!view) return;

  const card = message as Card<CardType>;
  const root = content.ownerDocument.createElement("div");
  root.className = "realmspire rs-card";
  root.dataset.arrows = "";
  try {
    const drawing: Drawing = { card, view, root, since: Date.now(), model: view.model(card) };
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
  if (message.visible) readOut(card, root, Date.now() - changedAt < PLACING_MS);
}

export async function redrawChanged(): Promise<void> {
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
  const cutOff = Date.now() - PLACING_MS;
  for (const drawing of drawings) if (drawing.since < cutOff && !drawing.root.isConnected) drawings.delete(drawing);
}

async function markup({ view, model, root }: Drawing): Promise<HTMLElement> {
  await foundry.applications.handlebars.loadTemplates(view.part.templates ?? []);
  const holder = root.ownerDocument.createElement("div");
  holder.innerHTML = await foundry.applications.handlebars.renderTemplate(view.part.template, { ...model });
  return holder.firstElementChild as HTMLElement;
}

function onClick({ card, view, model }: Drawing, event: MouseEvent): void {
  const control = (event.target as HTMLElement).closest<HTMLElement>("[data-intent]");
  const click = control && own(view.clicks, control.dataset.intent ?? "");
  if (click) void handleClick(click, { card, model }, control, event);
}
