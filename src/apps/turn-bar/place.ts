import { besideSidebar, widthBesideSidebar } from "../base/beside-sidebar.ts";

const WIDTH = 380;

/** The room that is left for Foundry's hotbar, and at the screen's edge. */
const HOTBAR_HEIGHT = 76;
const MARGIN = 12;

/** Whether the bar would reach the middle of the map from beside the sidebar. It then lies flat above the hotbar. */
export function liesFlat(): boolean {
  return widthBesideSidebar() < 2 * WIDTH;
}

export function firstPlace(): { left: number; top: number; width: number } {
  const width = liesFlat() ? Math.max(widthBesideSidebar() - MARGIN, WIDTH) : WIDTH;
  return { ...besideSidebar(width), width };
}

/** Where the top of a flat bar of this height belongs. */
export function topAboveHotbar(height: number): number {
  return Math.max(window.innerHeight - HOTBAR_HEIGHT - height, 0);
}
