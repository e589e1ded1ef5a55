import { t } from "../../i18n.ts";
import { onDemand } from "../../on-demand.ts";
import { handleClick } from "../../apps/base/clicks.ts";
import { bindShiftKey } from "../../apps/keybindings.ts";
import { attempt } from "../../apps/notices.ts";

const screen = onDemand(() => import("./gm-screen.ts"));

export const GM_SCREEN = {
  icon: "table-list",
  open: (): Promise<void> => screen.openGmScreen(),
};

export function registerGmScreen(): void {
  bindShiftKey("gmScreen", "KeyG", GM_SCREEN.open, { restricted: true });
  Hooks.on("renderActorDirectory", (_directory, element) => addButton(element));
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens || !game.user.isGM) return;
    tokens.tools.gmScreen = {
      name: "gmScreen",
      title: "REALMSPIRE.Screen.title",
      icon: `fa-solid fa-${GM_SCREEN.icon}`,
      order: Object.keys(tokens.tools).length,
      button: true,
      onChange: () => void attempt(GM_SCREEN.open),
    };
  });
}

function addButton(directory: HTMLElement): void {
  if (!game.user.isGM || directory.querySelector(".rs-open-screen")) return;
  const page = directory.ownerDocument;
  const button = Object.assign(page.createElement("button"), { type: "button", className: "rs-open-screen" });
  const className = `fa-solid fa-${GM_SCREEN.icon}`;
  button.append(Object.assign(page.createElement("i"), { className, ariaHidden: "true" }), t("Screen.title"));
  button.addEventListener("click", (event) => void handleClick(GM_SCREEN.open, null, button, event));
  directory.querySelector(".header-actions")?.append(button);
}
