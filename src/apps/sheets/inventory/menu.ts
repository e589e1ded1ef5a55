import { templatePath } from "../../base/templates.ts";
import { attempt } from "../../notices.ts";

export interface MenuEntry {
  readonly label: string;
  readonly icon: string;
  readonly run: (event: MouseEvent) => unknown;
}

const GAP = 4;

/** A menu under a button. Foundry's own context menu cannot be reached or worked by keyboard. */
export async function showMenu(root: HTMLElement, button: HTMLElement, entries: readonly MenuEntry[]): Promise<void> {
  const { ownerDocument } = root;
  const menu = Object.assign(ownerDocument.createElement("div"), {
    className: "rs-menu",
    popover: "manual",
    role: "menu",
  });
  menu.ariaLabel = button.ariaLabel;
  menu.innerHTML = await foundry.applications.handlebars.renderTemplate(templatePath("inventory/menu"), { entries });
  const items = [...menu.querySelectorAll("button")];
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const close = (): void => {
    listening.abort();
    menu.remove();
  };
  const leave = (): void => {
    close();
    button.focus();
  };

  const choose = (event: MouseEvent): void => {
    const entry = entries[items.findIndex((item) => item.contains(event.target as Node))];
    if (!entry) return;
    leave();
    void attempt(() => entry.run(event));
  };
  const steer = (event: KeyboardEvent): void => {
    // Foundry would close the sheet on Escape, and move the selected token on an arrow.
    event.stopPropagation();
    const index = items.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (index + 1) % items.length, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") leave();
    else return;
    event.preventDefault();
  };
  menu.addEventListener("click", choose, options);
  menu.addEventListener("keydown", steer, options);
  for (const type of ["pointerdown", "focusin", "wheel"]) {
    const dismiss = ({ target }: Event): unknown => menu.contains(target as Node) || close();
    ownerDocument.addEventListener(type, dismiss, { ...options, capture: true });
  }

  (root.querySelector(".window-content") ?? root).append(menu);
  menu.showPopover();
  const { right, top, bottom } = button.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + GAP <= ownerDocument.documentElement.clientHeight;
  menu.style.left = `${Math.max(GAP, right - menu.offsetWidth)}px`;
  menu.style.top = `${fitsBelow ? bottom : Math.max(GAP, top - menu.offsetHeight)}px`;
  items[0]?.focus();
}
