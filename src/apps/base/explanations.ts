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
  root.addEventListener("keydown", (event) => event.key === "Escape" && hide(event));
}
