/** Foundry's open sidebar with its tabs, and a gap. */
const SIDEBAR_WIDTH = 360;
const GAP = 4;

export function widthBesideSidebar(): number {
  return window.innerWidth - SIDEBAR_WIDTH;
}

/** A place for a window that leaves the middle of the map in view. It is at the top, since chat notices rise from below. */
export function besideSidebar(width: number): { left: number; top: number } {
  return { left: Math.max(widthBesideSidebar() - width, 0), top: 44 };
}

/** The same for a dialog, which goes under the turn bar if that is in the way. Foundry lifts one that would leave the screen. */
export function underTurnBar(width: number): { left: number; top: number } {
  const { left, top } = besideSidebar(width);
  // oxlint-disable-next-line no-restricted-globals -- A dialog opens in the main window.
  const bar = document.querySelector(".rs-turn-bar")?.getBoundingClientRect();
  const isInTheWay = bar && bar.right > left && bar.left < left + width && bar.top < window.innerHeight / 3;
  return { left, top: isInTheWay ? Math.max(Math.ceil(bar.bottom) + GAP, top) : top };
}
