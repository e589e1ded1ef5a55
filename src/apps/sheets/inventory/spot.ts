/** Where a pointer is on a sheet. It is read at once, since the sheet may be drawn again before it is used. */
export interface Spot {
  readonly row: HTMLElement | null;
  readonly section: HTMLElement | null;
  /** How far down the row, from 0 to 1. */
  readonly down: number;
}

export function spotOf({ target, clientY }: DragEvent): Spot {
  const section = (target as HTMLElement).closest<HTMLElement>("[data-carry]");
  const row = section && (target as HTMLElement).closest<HTMLElement>("[data-item-id]");
  const { top = 0, height = 0 } = row?.getBoundingClientRect() ?? {};
  return { row, section, down: height > 0 ? (clientY - top) / height : 0.5 };
}
