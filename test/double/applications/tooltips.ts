import { clean, closest, element } from "./html.ts";

const HOVER_MS = 500;

let active: HTMLElement | null = null;
let timer;

/** `game.tooltip`, as the types' `TooltipManager` describes it. */
export const tooltipManager = {
  get element() {
    return active;
  },
  activate(owner: HTMLElement) {
    tooltipManager.deactivate();
    active = owner;
    show(owner);
  },
  deactivate() {
    clearTimeout(timer);
    active = null;
    document.getElementById("tooltip")?.remove();
  },
};

export function listenForTooltips(): void {
  let owner: HTMLElement | null = null;
  document.addEventListener("pointerdown", tooltipManager.deactivate);
  document.addEventListener("pointerover", (event) => {
    const hovered = closest(event, "[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
    if (hovered === owner) return;
    tooltipManager.deactivate();
    owner = hovered;
    if (hovered) timer = setTimeout(() => tooltipManager.activate(hovered), HOVER_MS);
  });
}

function show(owner: HTMLElement): void {
  const { tooltip, tooltipText, tooltipHtml } = owner.dataset;
  const tooltipClass = owner.closest<HTMLElement>("[data-tooltip-class]")?.dataset.tooltipClass;
  const html = tooltipHtml || (!tooltipText && tooltip && game.i18n.localize(tooltip));
  const content = html ? clean(html) : tooltipText || owner.getAttribute("aria-label");
  if (!content || !owner.isConnected) return;
  const tip = element("aside", { id: "tooltip", role: "tooltip", class: `active ${tooltipClass ?? ""}` }, content);
  document.body.append(tip);
  const { left, width, top, bottom } = owner.getBoundingClientRect();
  const centred = left + (width - tip.offsetWidth) / 2;
  tip.style.left = `${Math.max(4, Math.min(centred, innerWidth - tip.offsetWidth - 4))}px`;
  tip.style.top = `${bottom + tip.offsetHeight + 8 > innerHeight ? top - tip.offsetHeight - 4 : bottom + 4}px`;
}
