/** What tells an element from its neighbours, and is the same after a redraw. */
const MARKS = ["id", "data-message-id", "data-combatant-id", "data-key", "data-action", "data-choice"];

let watcher: MutationObserver | undefined;

/**
 * Gives a way to focus a control again, or whatever was drawn in its place. If it is gone for good, the focus goes to
 * what held it and never to another button, which a second Enter would press.
 */
export function bookmark(control: HTMLElement): () => void {
  const path: string[] = [];
  for (let element: HTMLElement | null = control; element; element = element.parentElement) {
    const marks = element.getAttributeNames().filter((name) => MARKS.includes(name));
    const selector = marks.map((name) => `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]`).join("");
    if (element.matches(".rs-card")) path.unshift(".rs-card");
    else if (selector || element === control) path.unshift(element.localName + selector);
    if (element.id) break;
  }
  return () => {
    let found = control.isConnected ? control : null;
    for (; !found && path.length > 0; path.pop()) found = control.ownerDocument.querySelector(path.join(" "));
    if (found && found.tabIndex < 0) found.tabIndex = -1;
    found?.focus();
  };
}

/** Foundry replaces a card or the tracker whenever it changes, which would send the keyboard to the top of the page. */
export function keepFocus(control: HTMLElement): void {
  const page = control.ownerDocument;
  const refocus = bookmark(control);
  watcher?.disconnect();
  watcher = new MutationObserver((_, observer) => {
    if (page.activeElement === control) return;
    observer.disconnect();
    if (!control.isConnected && page.activeElement === page.body) refocus();
  });
  watcher.observe(page.body, { childList: true, subtree: true });
}
