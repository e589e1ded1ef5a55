import { t } from "../../i18n.ts";
import { onDemand } from "../../on-demand.ts";
import { bindShiftKey } from "../keybindings.ts";
import { attempt } from "../notices.ts";

/** The finder's code loads, and its entries are read, only when somebody opens it. */
export const finder = onDemand(() => import("./finder-window.ts"));

export function registerFinder(): void {
  bindShiftKey("finder", "KeyB", () => finder.openFinder());
  Hooks.on("renderItemDirectory", (_directory, element) => addButton(element, "items", () => finder.openFinder()));
  Hooks.on("renderActorDirectory", (_directory, element) => {
    if (game.user.isGM) addButton(element, "npcs", () => finder.openFinder({ type: "npc" }));
  });
}

/** Foundry may draw only the list again, and leave the header with our button in it. */
function addButton(directory: HTMLElement, key: "items" | "npcs", open: () => Promise<void>): void {
  if (directory.querySelector(".rs-open-finder")) return;
  const page = directory.ownerDocument;
  const button = Object.assign(page.createElement("button"), { type: "button", className: "rs-open-finder" });
  const icon = Object.assign(page.createElement("i"), {
    className: "fa-solid fa-magnifying-glass",
    ariaHidden: "true",
  });
  button.append(icon, t(`Finder.open.${key}`));
  // The button is not kept busy while the entries are read, since the finder may be closed and wanted again meanwhile.
  button.addEventListener("click", () => void attempt(open));
  directory.querySelector(".header-actions")?.append(button);
}
