import { pathTo } from "./clicks.ts";

let watcher: MutationObserver | undefined;

/**
 * Gives a way to focus a control again, or whatever was drawn in its place. If it is gone for good, the focus goes to
 * what held it and never to another button, which a second Enter would press.
 */
export function bookmark(control: HTMLElement): () => void {
  const path = pathTo(control);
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
