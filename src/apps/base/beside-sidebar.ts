/** Foundry's open sidebar with its tabs, and a gap. */
const SIDEBAR_WIDTH = 360;

export function widthBesideSidebar(): number {
  return window.innerWidth - SIDEBAR_WIDTH;
}

/** A place for a window that leaves the middle of the map in view. It is at the top, since chat notices rise from below. */
export function besideSidebar(width: number): { left: number; top: number } {
  return { left: Math.max(widthBesideSidebar() - width, 0), top: 44 };
}
