import { actions, handleClick, type Click } from "../../apps/base/clicks.ts";
import { CARD_VIEWS } from "../../apps/chat/card-views.ts";
import { attempt } from "../../apps/notices.ts";
import { NpcSheet } from "../../apps/sheets/actor/npc-sheet.ts";
import { t } from "../../i18n.ts";
import { onDemand } from "../../on-demand.ts";
import { registerWelcome, welcome } from "../../play/cards/welcome.ts";
import { welcomeCard } from "../welcome/welcome-card.ts";
import { itemTools, npcTools, type Tool } from "./tools.ts";

const copyWindow = onDemand(() => import("../importer/copy-window.ts"));

export function registerNpcTools(): void {
  const copyAsText: Click<NpcSheet> = ({ document: actor }) => copyWindow.copyAsText(actor);
  Object.assign(NpcSheet.DEFAULT_OPTIONS.actions, actions({ copyAsText }));
  registerWelcome();
  CARD_VIEWS.welcome = welcomeCard;
  Hooks.once("ready", () => void attempt(welcome));
  Hooks.on("renderActorDirectory", (_directory, element) => addButtons(element, npcTools()));
  Hooks.on("renderItemDirectory", (_directory, element) => addButtons(element, itemTools()));
}

/** Foundry may draw only the list again, and leave the header with our buttons in it. */
function addButtons(directory: HTMLElement, tools: readonly Tool[]): void {
  if (!game.user.isGM || directory.querySelector(".rs-npc-tools")) return;
  const page = directory.ownerDocument;
  const row = Object.assign(page.createElement("div"), { className: "rs-npc-tools" });
  for (const { key, icon, open } of tools) {
    const button = Object.assign(page.createElement("button"), { type: "button" });
    const glyph = Object.assign(page.createElement("i"), { className: `fa-solid fa-${icon}`, ariaHidden: "true" });
    button.append(glyph, t(`Npc.tool.${key}`));
    button.addEventListener("click", (event) => void handleClick(open, null, button, event));
    row.append(button);
  }
  directory.querySelector(".header-actions")?.append(row);
}
