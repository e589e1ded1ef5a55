import { t } from "../../../i18n.ts";
import { onDemand } from "../../../on-demand.ts";
import { handleClick } from "../../base/clicks.ts";

const piling = onDemand(() => import("./pile-defeated.ts"));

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
  button.addEventListener("click", (event) => void handleClick(() => piling.pileDefeated(), null, button, event));
  header.append(button);
}
