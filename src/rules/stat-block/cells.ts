import Papa from "papaparse";

export const DELIMITERS = ["\t", ",", ";", "|"] as const;
export type Delimiter = (typeof DELIMITERS)[number];

export interface Row {
  readonly cells: string[];
  /** Which of the lines it takes up. A quoted cell may hold line breaks. */
  readonly from: number;
  readonly to: number;
}

export function rowsOf(lines: readonly string[], delimiter: Delimiter): Row[] {
  const { data } = Papa.parse<string[]>(mended(lines.join("\n"), delimiter), { delimiter, newline: "\n" });
  let to = 0;
  return data.map((cells) => ({ cells, from: to, to: (to += cells.join("").split("\n").length) }));
}

export function cellsOf(line: string, delimiter: Delimiter): string[] {
  return rowsOf([line], delimiter)[0]?.cells ?? [];
}

/**
 * Typed tables break the rules of CSV, with a space before a quoted cell or a name such as `"Lucky" Pete`, which would
 * swallow the rows below. So a cell counts as quoted only if its closing mark ends it, and is otherwise quoted here.
 */
function mended(text: string, mark: Delimiter): string {
  const cell = new RegExp(`(?<=^|[${mark}\n]) *(?:("[^"]*(?:""[^"]*)*") *(?=[${mark}\n]|$)|("[^${mark}\n]*))`, "g");
  return text.replaceAll(cell, (_, sound?: string, stray?: string) => sound ?? `"${stray?.replaceAll('"', '""')}"`);
}
