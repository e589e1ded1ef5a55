import { leaveOneStopEach, memberFor, stopOf } from "./arrow-groups.ts";
import { keepFocus } from "./keep-focus.ts";

const WINDOW = ".realmspire.application:not(.minimized)";
const CARD = ".rs-card";

const leftAt = new WeakMap<Element, HTMLElement>();

/** Called for each control of ours that the keyboard reaches. A listener that is added again is not added twice. */
export function steerFrom(control: HTMLElement): void {
  control.ownerDocument.addEventListener("keydown", steer);
  if (control.matches(":focus")) keepFocus(control);
}

function steer(event: KeyboardEvent): void {
  const focused = event.target as HTMLElement;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "Tab") return leaveOneStopEach(focused);
  // After a click the keys are Foundry's, and an arrow moves the selected token.
  if (!focused.dataset.keyboardFocus) return;
  const next = event.key === "F6" ? nextPlace(focused) : memberFor(event.key, focused);
  if (!next) return;
  event.preventDefault();
  event.stopPropagation();
  next.focus();
}

/** Goes round our open windows and the newest card with a button, past all of Foundry's controls between them. */
function nextPlace(focused: HTMLElement): HTMLElement | undefined {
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
