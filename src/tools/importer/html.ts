import { linesOf } from "../../rules/table/table.ts";

const BREAKS = "p, div, li, br, tr, section, blockquote, pre, h1, h2, h3, h4, h5, h6";

/** In a document of its own, where nothing loads or runs. */
export function parsed(html: string): HTMLElement {
  return new DOMParser().parseFromString(html, "text/html").body;
}

/** Changes the element that it is given. */
export function textLines(body: HTMLElement): string[] {
  for (const cell of body.querySelectorAll("td, th")) cell.after(" ");
  for (const block of body.querySelectorAll(BREAKS)) {
    block.before("\n");
    block.after("\n");
  }
  return linesOf(body.textContent ?? "")
    .map((line) => line.trim())
    .filter(Boolean);
}

/** Quotation marks stay as they are, as the editor would store them. */
export function paragraphs(lines: readonly string[]): string {
  const escaped = lines.map((line) => line.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"));
  return escaped.map((line) => `<p>${line}</p>`).join("");
}
