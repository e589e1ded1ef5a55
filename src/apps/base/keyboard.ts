import { leaveOneStopEach, memberFor, stopOf } from "./arrow-groups.ts";
import { keepFocus } from "./keep-focus.ts";

const OURS = '.realmspire, [class^="rs-"]';
const WINDOW = ".realmspire.application:not(.minimized)";
const CARD = ".rs-card";
const SHEET_BUTTON = ".realmspire.sheet button:not(.rs-menu *, prose-mirror *)";
const PRESSED_ONCE = "button:not([data-repeats]), input, select";

const leftAt = new WeakMap<Element, HTMLElement>();

/**
 * Foundry gives the keys to a focused button in a form, and otherwise takes Tab to cycle tokens and Space to pause.
 * Our controls have the keys only when reached by keyboard, so that a click leaves the canvas its shortcuts.
 */
export function claimKeysWhileFocused(root: HTMLElement): void {
  root.addEventListener("keydown", ignoreHeldEnter);
  root.addEventListener("focusin", (event) => {
    const control = event.target as HTMLElement;
    const byKeyboard = control.matches(":focus-visible");
    if (control.dataset.keyboardFocus || !(byKeyboard ? control.closest(OURS) : control.matches(SHEET_BUTTON))) return;
    control.dataset.keyboardFocus = `${byKeyboard}`;
    control.addEventListener("blur", () => delete control.dataset.keyboardFocus, { once: true });
    if (!byKeyboard) return;
    // A listener that is added again is not added twice.
    control.ownerDocument.addEventListener("keydown", navigate);
    keepFocus(control);
  });
}

/** A browser repeats an Enter that is held, which would end turn after turn, or open a dialog and answer it too. */
function ignoreHeldEnter(event: KeyboardEvent): void {
  const focused = event.target as HTMLElement;
  if (event.repeat && event.key === "Enter" && focused.matches(PRESSED_ONCE) && focused.closest(OURS))
    event.preventDefault();
}

function navigate(event: KeyboardEvent): void {
  const focused = event.target as HTMLElement;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Tab") return leaveOneStopEach(focused);
  // After a click the keys are Foundry's, and an arrow moves the selected token.
  if (focused.dataset.keyboardFocus !== "true") return;
  const next = event.key === "F6" ? nextWindow(focused) : memberFor(event.key, focused);
  if (!next) return;
  event.preventDefault();
  event.stopPropagation();
  next.focus();
}

/** Goes round our open windows and the newest card with a button, past all of Foundry's controls between them. */
function nextWindow(focused: HTMLElement): HTMLElement | undefined {
  const shown = (selector: string): Element[] =>
    [...focused.ownerDocument.querySelectorAll(selector)].filter((place) => place.checkVisibility());
  const here = focused.closest(`${WINDOW}, ${CARD}`);
  if (here) leftAt.set(here, focused);
  const places = [...shown(WINDOW), ...shown(`${CARD}:has(button)`).slice(-1)];
  const place = places[(places.findIndex((each) => each === here) + 1) % places.length];
  if (!place) return undefined;
  if (place.matches(CARD)) return stopOf(place);
  foundry.applications.instances.get(place.id)?.bringToFront();
  const last = leftAt.get(place);
  const first = place.querySelector<HTMLElement>(".window-content :is(button, input, select, textarea):enabled");
  return last?.isConnected ? last : (first ?? undefined);
}
