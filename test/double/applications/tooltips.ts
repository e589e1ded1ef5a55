import { clean, closest, element } from "./html.ts";

const HOVER_MS = 500;

export function listenForTooltips(): void {
  let owner: HTMLElement | null = null;
  let timer;
  const hide = () => {
    clearTimeout(timer);
    document.getElementById("tooltip")?.remove();
  };
  document.addEventListener("pointerdown", hide);
  document.addEventListener("pointerover", (event) => {
    const hovered = closest(event, "[data-tooltip], [data-tooltip-text], [data-tooltip-html]");
    if (hovered === owner) return;
    hide();
    owner = hovered;
    if (hovered) timer = setTimeout(() => show(hovered), HOVER_MS);
  });
}

function show(owner: HTMLElement): void {
  const { tooltip, tooltipText, tooltipHtml, tooltipClass } = owner.dataset;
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
