/** Foundry has no public way to light a token up. Its combat tracker and dnd5e's cards call these. */
interface Hoverable {
  isVisible: boolean;
  _onHoverIn(event: Event, options: { hoverOutOthers: boolean }): void;
  _onHoverOut(event: Event): void;
}

/** Lights up a token while the pointer is on an element whose `data-token` is its UUID. */
export function highlightOnHover(root: HTMLElement): void {
  const tokenAt = ({ target }: Event): Hoverable | undefined => {
    const uuid = (target as HTMLElement).dataset.token;
    const found = uuid ? canvas.tokens?.placeables.find(({ document }) => document.uuid === uuid) : undefined;
    return found?.isVisible ? (found as unknown as Hoverable) : undefined;
  };
  // These events do not bubble, but they can be captured.
  root.addEventListener("pointerenter", (event) => tokenAt(event)?._onHoverIn(event, { hoverOutOthers: true }), true);
  root.addEventListener("pointerleave", (event) => tokenAt(event)?._onHoverOut(event), true);
}
