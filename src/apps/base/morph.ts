import morphdom from "morphdom";
import { OPEN_EDITOR } from "./rich-text.ts";

/** These say what the user is doing now, which no template knows. */
const LIVE_ATTRIBUTES = ["data-keyboard-focus", "aria-busy", "aria-describedby"];

/**
 * Makes a drawn element match a fresh one by changing only what differs. Focus, scroll, half-typed text and a click
 * that is under way all survive, which they would not if the element were replaced.
 */
export function morph(drawn: HTMLElement, fresh: HTMLElement): void {
  const focused = drawn.querySelector<HTMLElement>(":focus");
  const selected = focused && isWhollySelected(focused) ? focused : null;
  morphdom(drawn, fresh, {
    getNodeKey: (node) => keyOf(node as Partial<HTMLElement>),
    onBeforeElUpdated(from, to) {
      if (from.isEqualNode(to)) return false;
      if ("opaque" in from.dataset) {
        replaceUnlessInUse(from, to);
        return false;
      }
      if (from.matches("details")) to.toggleAttribute("open", from.hasAttribute("open"));
      for (const name of LIVE_ATTRIBUTES) {
        const value = from.getAttribute(name);
        if (value !== null) to.setAttribute(name, value);
      }
      // The focus may rest on a list whose last row has gone.
      if (from === from.ownerDocument.activeElement && to.tabIndex < 0) to.tabIndex = -1;
      if (isBeingTyped(from)) (to as HTMLInputElement).value = from.value;
      return true;
    },
  });
  // An element is moved when one before it comes or goes, and a browser takes the focus from what is moved.
  if (focused?.isConnected && !focused.matches(":focus")) focused.focus({ preventScroll: true });
  // A new value clears the selection, and a typed -5 would then join the text instead of replacing it.
  if (selected?.matches(":focus")) selected.select();
}

function isWhollySelected(element: HTMLElement): element is HTMLInputElement {
  const { selectionStart, selectionEnd, value } = element as Partial<HTMLInputElement>;
  return selectionStart === 0 && selectionEnd === value?.length;
}

/** Foundry's form groups have no key of ours, and go by their input's name. */
function keyOf(element: Partial<HTMLElement>): string | undefined {
  const isGroup = element.classList?.contains("form-group");
  return isGroup ? element.querySelector?.<HTMLInputElement>("[name]")?.name : element.dataset?.key;
}

/** Rich text holds custom elements that build their own children, so it cannot be patched. An open editor always stays. */
function replaceUnlessInUse(drawn: HTMLElement, fresh: HTMLElement): void {
  const isSame = drawn.dataset.opaque === fresh.dataset.opaque;
  if (drawn.querySelector(OPEN_EDITOR)) drawn.classList.toggle("rs-outdated", !isSame);
  else if (!isSame || !drawn.matches(":hover, :focus-within")) drawn.replaceWith(fresh);
}

function isBeingTyped(element: HTMLElement): element is HTMLInputElement {
  if (!element.matches("input[type=text], input[type=search], textarea")) return false;
  const { value, defaultValue, validity, ownerDocument } = element as HTMLInputElement;
  return value !== defaultValue && (ownerDocument.activeElement === element || validity.customError);
}
