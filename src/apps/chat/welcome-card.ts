import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { dataOf } from "../base/clicks.ts";
import { openSheet } from "../base/open-sheet.ts";
import { part } from "../base/templates.ts";
import { GM_SCREEN } from "../../tools/gm-screen/register.ts";
import { npcTools } from "../../tools/npcs/tools.ts";
import type { CardView } from "./card-view.ts";

export const welcomeCard: CardView<"welcome"> = {
  part: part("npc/welcome"),

  model() {
    const links = [
      { action: "guide", key: "guide", icon: "book-open" },
      { action: "characters", key: "characters", icon: "users" },
      ...npcTools().map(({ key, icon }) => ({ action: "tool", key, icon })),
    ];
    const labelled = links.map((link) => ({
      ...link,
      label: t(`Npc.tool.${link.key}`),
      detail: t(`Welcome.${link.key}`),
    }));
    const screen = { action: "screen", icon: GM_SCREEN.icon, label: t("Screen.title"), detail: t("Screen.welcome") };
    return { links: game.user.isGM ? [...labelled, screen] : [] };
  },

  clicks: {
    async guide() {
      const [guide] = ((await game.packs.get(`${SYSTEM_ID}.guide`)?.getDocuments()) ?? []) as JournalEntry.Stored[];
      await openSheet(guide);
    },
    characters: () => game.packs.get(`${SYSTEM_ID}.characters`)?.render(true),
    screen: GM_SCREEN.open,
    tool: (_, control) =>
      npcTools()
        .find(({ key }) => key === dataOf(control, "choice"))
        ?.open(),
  },
};
