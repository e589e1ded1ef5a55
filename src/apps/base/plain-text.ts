/** Stored HTML, parsed in a document of its own, where nothing loads or runs. */
export function parseRichText(html: string, { secrets = false } = {}): HTMLElement {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  if (!secrets) for (const secret of body.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
  return body;
}

/** Stored HTML as one line of text, in which a link or an inline roll is replaced by its label. */
export function plainTextOf(html: string, { secrets = false } = {}): string {
  if (!html) return "";
  const body = parseRichText(html, { secrets });
  for (const block of body.querySelectorAll("p, li, br, td, h1, h2, h3, h4")) block.after(" ");
  return body.textContent
    .replaceAll(/(?:@\w+\[[^\]]*]|\[\[[^\]]*]]){([^}]*)}/g, "$1")
    .replaceAll(/\[\[(?:\/(?:r|roll) |\/)?([^\]]*)]]/g, "$1")
    .replaceAll(/\s+/g, " ")
    .trim();
}
