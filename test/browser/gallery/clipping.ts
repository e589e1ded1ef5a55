/** Runs in the page. Lists the text that is cut off, spills out of its control, or lies over other text. */
export function findClipping(root: Element): string[] {
  const SLACK = 1.5;
  const faults = new Set<string>();
  const pieces: { text: string; box: DOMRect; scroller: Element }[] = [];
  const named = (element: Element) => element.classList[0] ?? element.localName;
  const leavesSideways = (inner: DOMRect, outer: DOMRect) =>
    inner.left < outer.left - SLACK || inner.right > outer.right + SLACK;
  const leavesUpright = (inner: DOMRect, outer: DOMRect) =>
    inner.top < outer.top - SLACK || inner.bottom > outer.bottom + SLACK;

  const content = root.querySelector(".window-content") ?? root;
  const walker = document.createTreeWalker(content, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = node.textContent.trim().slice(0, 30);
    const parent = node.parentElement;
    if (!text || !parent.checkVisibility({ visibilityProperty: true, contentVisibilityAuto: true })) continue;
    if (parent.closest(".rs-unseen, select, textarea") || !parent.closest(".realmspire")) continue;
    // Text that only a screen reader is given.
    if (getComputedStyle(parent).clipPath === "inset(50%)") continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = new DOMRect(line.x, line.y + line.height / 4, line.width, line.height / 2);
      let scroller: Element | undefined;
      for (let around = parent; !scroller; around = around.parentElement) {
        const { display, overflowY, position } = getComputedStyle(around);
        if (display === "contents") continue;
        // A wide table may scroll sideways.
        const isTable = around.matches(".rs-tables");
        const scrolls = overflowY === "auto" || overflowY === "scroll";
        const bounds = around.getBoundingClientRect();
        const confines =
          overflowY !== "visible" || around === content || around.matches("button, .rs-attribute, td, th");
        if (confines && !isTable && (leavesSideways(box, bounds) || (!scrolls && leavesUpright(box, bounds)))) {
          faults.add(`"${text}" leaves ${named(around)}`);
        }
        if (scrolls || position === "sticky" || around === content) scroller = around;
      }
      for (const other of pieces) {
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (other.scroller === scroller && across > SLACK && down > SLACK)
          faults.add(`"${text}" covers "${other.text}"`);
      }
      pieces.push({ text, box, scroller });
    }
  }
  for (const pane of content.querySelectorAll(".rs-page, .rs-goods, .rs-tables, .rs-house-page")) {
    if (pane.checkVisibility() && pane.clientHeight < Math.min(pane.scrollHeight, 100))
      faults.add(`${named(pane)} has no room`);
  }
  return [...faults].slice(0, 4);
}
