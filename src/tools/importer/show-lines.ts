/** Selects, in a window's pasted text, the lines that a control names with `data-from` and `data-to`. */
export function showLines(window: HTMLElement, { dataset: { from, to } }: HTMLElement): void {
  const area = window.querySelector("textarea");
  if (!area) return;
  const lengthOf = (lines: number): number => area.value.split("\n", lines).join("\n").length;
  const start = Number(from) > 1 ? lengthOf(Number(from) - 1) + 1 : 0;
  // Browsers scroll to a caret on focus, but not to a selection.
  area.setSelectionRange(start, start);
  area.focus();
  area.setSelectionRange(start, lengthOf(Number(to)));
}
