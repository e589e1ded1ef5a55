import type { Shift } from "../../play/inventory/shift-number.ts";
import { actions, type Click } from "./clicks.ts";
import type { FieldValue } from "./fields.ts";

export type PartView = object | Promise<object> | undefined;

type BoundClick = (event: PointerEvent, control: HTMLElement) => unknown;

/**
 * What one sheet shows and does. Foundry needs a sheet's class at `init`, so the class holds only its layout, and loads
 * this before it is first drawn.
 */
export interface SheetContents {
  /** By `data-action`. */
  readonly clicks: Record<string, BoundClick>;
  /** What one part's template needs, besides the context. */
  partView(partId: string, context: object): PartView;
  /** What every part's template needs. */
  context?(): object | Promise<object>;
  /** Adds listeners to the window's frame, which outlasts redraws. */
  listen?(frame: HTMLElement): void;
  /** Replaces `savePath`, on a sheet with a field that is not a path in its document. */
  saveField?(name: string, value: FieldValue): Promise<unknown>;
  /** Replaces `shiftPath` in the same way. */
  shiftField?(shift: Shift): Promise<unknown>;
}

export function clicksOn<Owner>(owner: Owner, clicks: Record<string, Click<Owner>>): Record<string, BoundClick> {
  return Object.fromEntries(Object.entries(actions(clicks)).map(([name, action]) => [name, action.bind(owner)]));
}
