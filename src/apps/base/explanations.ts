const GAP = 6;

let tips = 0;

/** Shows an element's `data-explain` text while it is hovered or focused. Foundry's tooltips answer only to the pointer. */
export function showExplanations(root: HTMLElement): void {
  const tip = root.ownerDocument.createElement("div");
  Object.assign(tip, { id: `realmspire-tip-${++tips}`, className: "rs-tip", popover: "manual", role: "tooltip" });
  let explained: HTMLElement | null = null;

  const hide = (): void => {
    explained?.removeAttribute("aria-describedby");
    explained = null;
    tip.remove();
  };
  const show = (event: Event): void => {
    const target = (event.target as HTMLElement).closest<HTMLElement>("[data-explain]");
    if (target === explained) return;
    hide();
    if (!target?.dataset.explain) return;
    explained = target;
    target.setAttribute("aria-describedby", tip.id);
    tip.textContent = target.dataset.explain;
    root.append(tip);
    tip.showPopover();
    place(tip, target);
  };

  root.addEventListener("pointerover", show);
  root.addEventListener("focusin", (event) => {
    if ((event.target as HTMLElement).matches(":focus-visible")) show(event);
  });
  for (const type of ["pointerleave", "focusout", "click", "change", "dragstart"]) root.addEventListener(type, hide);
  root.addEventListener("keydown", (event) => event.key === "Escape" && hide());
  // The keyboard scrolls a list to the very thing that it explains.
  const onScroll = (): void => (explained?.matches(":focus-visible") ? place(tip, explained) : hide());
  root.addEventListener("scroll", onScroll, { capture: true, passive: true });
}

function place(tip: HTMLElement, target: HTMLElement): void {
  const { left, width, top, bottom } = target.getBoundingClientRect();
  const { clientWidth, clientHeight } = target.ownerDocument.documentElement;
  const fitsBelow = bottom + GAP + tip.offsetHeight <= clientHeight;
  const centred = left + (width - tip.offsetWidth) / 2;
  tip.style.left = `${Math.max(GAP, Math.min(centred, clientWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${fitsBelow ? bottom + GAP : top - GAP - tip.offsetHeight}px`;
}
