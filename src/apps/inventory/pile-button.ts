import { t } from "../../i18n.ts";
import { handleClick } from "../base/clicks.ts";

export function addPileButton(directory: HTMLElement): void {
  const header = directory.querySelector(".header-actions");
  if (!game.user.isGM || !header || header.querySelector(".rs-pile")) return;
  const button = directory.ownerDocument.createElement("button");
  Object.assign(button, {
    type: "button",
    className: "rs-pile",
    textContent: t("Loot.pile"),
    title: t("Loot.pileHint"),
  });
  const click = async (): Promise<void> => (await import("./pile-defeated.ts")).pileDefeated();
  button.addEventListener("click", (event) => void handleClick(click, null, button, event));
  header.append(button);
}
