/** Foundry's tooltip answers only to the pointer. This shows `data-tooltip-text` on keyboard focus too, with its line breaks. */
export function showExplanations(root: HTMLElement): void {
  root.dataset.tooltipClass = "rs-tooltip";
  root.addEventListener("focusin", (event) => {
    const control = event.target as HTMLElement;
    if (!control.dataset.tooltipText || !control.matches(":focus-visible")) return;
    control.setAttribute("aria-describedby", "tooltip");
    control.addEventListener("blur", () => control.removeAttribute("aria-describedby"), { once: true });
    // Focus may scroll the control into view, and the tooltip is placed only once.
    requestAnimationFrame(() => control.matches(":focus") && game.tooltip.activate(control));
  });
  const hide = ({ target }: Event): void => {
    if (game.tooltip.element === target) game.tooltip.deactivate();
  };
  for (const type of ["focusout", "click"]) root.addEventListener(type, hide);
  explainOnTap(root);
  root.addEventListener("keydown", (event) => event.key === "Escape" && hide(event));
}

/** A finger cannot hover. A tap explains what it cannot press, and a long press explains a control. */
export function explainOnTap(root: HTMLElement): void {
  const explain = (event: MouseEvent): void => {
    const target = event.target as HTMLElement;
    const explained = target.closest<HTMLElement>("[data-tooltip-text]");
    if (!isTouch || !explained?.dataset.tooltipText) return;
    if (event.type === "contextmenu") event.preventDefault();
    else if (target.closest('button:enabled:not([aria-disabled="true"]), input, select, label, summary, a')) return;
    game.tooltip.activate(explained);
  };
  // Not every browser says on a click what made it.
  let isTouch = false;
  root.addEventListener("pointerdown", ({ pointerType }) => (isTouch = pointerType === "touch"));
  for (const type of ["click", "contextmenu"] as const) root.addEventListener(type, explain);
}
