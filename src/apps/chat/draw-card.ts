import { isNewer } from "../../data/format.ts";
import type { CardType } from "../../data/models.ts";
import type { Card } from "../../data/types.ts";
import { onDemand } from "../../on-demand.ts";
import { mayRevealTokens } from "../../play/cards/may-reveal.ts";
import { isRollCard } from "../../play/cards/roll-cards.ts";
import { own } from "../../rules/records.ts";
import { handleClick } from "../base/clicks.ts";
import { explainOnTap } from "../base/explanations.ts";
import { highlightOnHover } from "../canvas/highlight.ts";
import { templatePath } from "../base/templates.ts";
import type { CardView, Heading } from "./card-view.ts";
import { viewOf } from "./card-views.ts";
import { readOut } from "./read-out.ts";

const { clickOnRollCard } = onDemand(() => import("./roll-card-clicks.ts"));
const { revealTokens } = onDemand(() => import("../../play/cards/reveal.ts"));

const PARTIALS = ["heading", "line", "side", "who", "dice", "verdict", "tags", "buttons", "applied", "skipped"];

const templates = new Map<string, Handlebars.TemplateDelegate | undefined>();
const models = new WeakMap<object, Heading>();
/** Foundry draws a message from nothing each time, which would close what the user has unfolded. */
const unfolded = new WeakMap<object, Set<string | undefined>>();

let isRolling = (_message: ChatMessage.Implementation): boolean => false;

/** For a module that animates dice: while the test holds, a card goes on showing what it did before they were thrown. */
export function holdCardsWhile(test: typeof isRolling): void {
  isRolling = test;
}

/** What this user was last shown of a card. */
export function shownModel(message: ChatMessage.Implementation): Heading | undefined {
  return models.get(message);
}

export async function loadCardTemplates(message: ChatMessage.Implementation): Promise<void> {
  const name = viewOf(message)?.template;
  if (!name || templates.has(name)) return;
  const paths = [name, ...PARTIALS].map((each) => templatePath(`chat/${each}`));
  const [template] = await foundry.applications.handlebars.loadTemplates(paths);
  templates.set(name, template);
}

/** Draws one of our cards inside Foundry's frame, and only for a user who may see it. */
export function drawCard(message: ChatMessage.Implementation, frame: HTMLElement): void {
  const view = viewOf(message);
  const content = frame.querySelector(".message-content");
  // A module may fire the hook again on a message that is already drawn.
  if (!content || content.querySelector(".rs-card")) return;
  if (!view || !message.isContentVisible || isNewer(message)) return;
  try {
    const root = frame.ownerDocument.createElement("div");
    fill(root, message as Card<CardType>, view);
    // The stored text and plain dice stand in for the card. Anything else was put there by a module.
    for (const fallback of content.querySelectorAll(":scope > :is(p:first-child, .dice-roll)")) fallback.remove();
    content.prepend(root);
    if (message.visible && !isRolling(message)) readOut(message, root);
  } catch (error) {
    // An author can store anything in their own card. One that cannot be drawn must not take the chat log with it.
    console.warn(error);
  }
}

function fill(root: HTMLElement, card: Card<CardType>, view: CardView<CardType>): void {
  const isHeld = isRolling(card);
  const model = (isHeld && models.get(card)) || view.model(card);
  if (!isHeld) models.set(card, model);
  root.className = `realmspire rs-card ${models.has(card) ? "" : "rs-rolling"}`;
  Object.assign(root.dataset, { type: card.type, arrows: "" });
  const edited = "edited" in card.system && card.system.edited;
  const canReveal = mayRevealTokens(card, game.user);
  root.innerHTML = templates.get(view.template)?.({ ...model, edited, canReveal }) ?? "";
  const clicks: NonNullable<typeof view.clicks> = { revealTokens: () => revealTokens(card), ...view.clicks };

  const open = unfolded.get(card) ?? new Set();
  unfolded.set(card, open);
  for (const fold of root.querySelectorAll("details")) {
    fold.open = open.has(fold.dataset.key);
    fold.addEventListener("toggle", () => open[fold.open ? "add" : "delete"](fold.dataset.key));
  }
  highlightOnHover(root);
  explainOnTap(root);
  root.addEventListener("click", (event) => {
    const control = (event.target as HTMLElement).closest<HTMLElement>("[data-action]");
    if (!control) return;
    const click = own(clicks, control.dataset.action ?? "");
    if (click) void handleClick(click, { card, model }, control, event);
    else if (isRollCard(card)) void handleClick(clickOnRollCard, { card, model }, control, event);
  });
}
