/** A screen reader ignores text that arrives together with its region. */
const PAUSE_MS = 150;
const KEPT_MS = 10_000;

const known = new WeakMap<object, string[]>();
const news = new WeakSet<object>();

/** A message that was posted or changed while this page was open. Older ones are not read out. */
export function markAsNews(message: object): void {
  news.add(message);
}

/**
 * Tells screen readers the `data-spoken` lines of a card that are news. They come from the card as it was drawn for
 * this user, so they hold nothing that the user may not see.
 */
export function readOut(card: object, drawn: HTMLElement): void {
  const [title = "", ...lines] = [...drawn.querySelectorAll("[data-spoken]")].map(spoken);
  const before = known.get(card);
  known.set(card, lines);
  const added = lines.filter((line) => !before?.includes(line));
  if (!news.delete(card) || (before && added.length === 0)) return;

  const page = drawn.ownerDocument;
  const region = regionOf(page);
  const line = Object.assign(page.createElement("p"), { textContent: [title, ...added].join(". ") });
  setTimeout(() => region.append(line), PAUSE_MS);
  setTimeout(() => line.remove(), KEPT_MS);
}

function spoken(element: Element): string {
  const copy = element.cloneNode(true) as Element;
  for (const button of copy.querySelectorAll("button")) button.remove();
  for (const entry of copy.querySelectorAll("li, small")) entry.append(" ");
  return copy.textContent.replaceAll(/\s+/g, " ").trim();
}

function regionOf(page: Document): Element {
  const id = "realmspire-results";
  const region = page.getElementById(id) ?? Object.assign(page.createElement("div"), { id, ariaLive: "polite" });
  if (!region.isConnected) page.body.append(region);
  return region;
}
