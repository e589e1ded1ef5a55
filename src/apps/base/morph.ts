import morphdom from "morphdom";

/**
 * Makes a drawn element match a fresh one by changing only what differs. Focus, scroll, half-typed text and a click
 * that is under way all survive, which they would not if the element were replaced.
 */
export function morph(drawn: HTMLElement, fresh: HTMLElement): void {
  morphdom(drawn, fresh, {
    getNodeKey: (node) => (node as Partial<HTMLElement>).dataset?.key,
    onBeforeElUpdated(from, to) {
      // An opaque element builds its own children, as Foundry's text editor does. Only a new key replaces it.
      if ("opaque" in from.dataset || from.isEqualNode(to)) return false;
      if (from.matches("details")) to.toggleAttribute("open", from.hasAttribute("open"));
      if (from.dataset.keyboardFocus) to.dataset.keyboardFocus = from.dataset.keyboardFocus;
      if (from.hasAttribute("aria-busy")) to.setAttribute("aria-busy", "true");
      if (isBeingTyped(from)) (to as HTMLInputElement).value = from.value;
      return true;
    },
  });
}

function isBeingTyped(element: HTMLElement): element is HTMLInputElement {
  if (!element.matches("input[type=text], input[type=search], textarea")) return false;
  const { value, defaultValue, validity, ownerDocument } = element as HTMLInputElement;
  return value !== defaultValue && (ownerDocument.activeElement === element || validity.customError);
}
