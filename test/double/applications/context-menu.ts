import { deprecated } from "../strict.ts";
import { closest, element, icon, parse } from "./html.ts";
import { profile } from "./profile.ts";

export function closeContextMenu(): boolean {
  const menu = document.getElementById("context-menu");
  menu?.remove();
  return menu !== null;
}

export class ContextMenu {
  menuItems;
  onOpen;
  #fixed: boolean;

  constructor(container: HTMLElement, selector: string, menuItems, options: any = {}) {
    if (options.jQuery !== false) throw new Error("The double has no jQuery: give a ContextMenu `jQuery: false`.");
    this.menuItems = menuItems;
    this.onOpen = options.onOpen;
    this.#fixed = options.fixed ?? false;
    container.addEventListener(options.eventName ?? "contextmenu", (event) => {
      const target = closest(event, selector);
      if (!target) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      this.onOpen?.(target);
      void this.render(target, { event });
    });
  }

  static get implementation() {
    return ContextMenu;
  }

  async close() {
    closeContextMenu();
  }

  async render(target: HTMLElement, { event }: any = {}) {
    closeContextMenu();
    const entries = this.menuItems
      .map(readEntry)
      .filter(({ visible = true }) => (typeof visible === "function" ? visible(target) : visible));
    if (entries.length === 0) return;
    const rows = entries.map(({ label, glyph, onClick }) => {
      const onclick = (click) => {
        click.stopPropagation();
        closeContextMenu();
        return onClick(click, target);
      };
      const picture = glyph && (glyph.startsWith("<") ? parse(glyph) : icon(glyph));
      return element(
        "li",
        { class: "context-item", onclick },
        picture,
        element("span", {}, parse(game.i18n.localize(label))),
      );
    });
    const menu = element("nav", { id: "context-menu" }, element("menu", { class: "context-items" }, rows));
    // Unless it is fixed, the menu goes inside its target, where a scrolling parent can clip it.
    if (!this.#fixed) {
      target.style.position = "relative";
      return target.append(menu);
    }
    document.body.append(menu);
    const { left, bottom } = target.getBoundingClientRect();
    Object.assign(menu.style, {
      position: "fixed",
      left: `${Math.min(event?.clientX || left, innerWidth - menu.offsetWidth)}px`,
      top: `${Math.min(event?.clientY || bottom, innerHeight - menu.offsetHeight)}px`,
    });
  }
}

function readEntry(entry) {
  if (profile.generation < 14) {
    if (!entry.name || !entry.callback) throw new Error("A menu entry in Foundry 13 needs `name` and `callback`.");
    const onClick = (_event, target) => entry.callback(target);
    return { label: entry.name, glyph: entry.icon, visible: entry.condition, onClick };
  }
  for (const key of ["name", "condition", "callback"])
    if (key in entry) deprecated(profile.generation, `ContextMenuEntry#${key}`);
  return { ...entry, glyph: entry.icon };
}
