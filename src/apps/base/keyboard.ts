import { steerFrom } from "./steering.ts";

const OURS = '.realmspire, [class^="rs-"]';

/**
 * Outside a form, Foundry takes Tab to cycle tokens and Space to pause the game, unless the focused element claims the
 * keys. Ours claim them only when reached by keyboard, so that a click on a card leaves the canvas its keys.
 */
export function claimKeysWhileFocused(root: HTMLElement): void {
  root.addEventListener("focusin", (event) => {
    const control = event.target as HTMLElement;
    if (!control.closest(OURS) || !control.matches(":focus-visible") || control.dataset.keyboardFocus) return;
    control.dataset.keyboardFocus = "true";
    control.addEventListener("blur", () => delete control.dataset.keyboardFocus, { once: true });
    steerFrom(control);
  });
}
