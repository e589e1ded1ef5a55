import { t } from "../../i18n.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { dataOf } from "../../apps/base/clicks.ts";
import { openSheet } from "../../apps/base/open-sheet.ts";
import { openBook } from "../book/register.ts";
import { GM_SCREEN } from "../gm-screen/register.ts";
import { npcTools } from "../npcs/tools.ts";
import type { CardView, Heading } from "../../apps/chat/card-view.ts";

interface WelcomeModel extends Heading {
  links: { action: string; key?: string; icon: string; label: string; detail: string }[];
}

export const welcomeCard: CardView<"welcome", WelcomeModel> = {
  template: "welcome",
  dependsOn: () => [],

  model() {
    const links = [
      { action: "guide", key: "guide", icon: "book-open" },
      { action: "characters", key: "characters", icon: "users" },
      ...npcTools().map(({ key, icon }) => ({ action: "tool", key, icon })),
      { action: "book", key: "book", icon: "book" },
    ];
    const labelled = links.map((link) => ({
      ...link,
      label: t(`Npc.tool.${link.key}`),
      detail: t(`Welcome.${link.key}`),
    }));
    const screen = { action: "screen", icon: GM_SCREEN.icon, label: t("Screen.title"), detail: t("Screen.welcome") };
    return {
      title: t("Welcome.title"),
      img: "systems/realmspire/icons/stone-tower.svg",
      links: game.user.isGM ? [...labelled, screen] : [],
    };
  },

  clicks: {
    async guide() {
      const [guide] = ((await game.packs.get(`${SYSTEM_ID}.guide`)?.getDocuments()) ?? []) as JournalEntry.Stored[];
      await openSheet(guide);
    },
    characters: () => game.packs.get(`${SYSTEM_ID}.characters`)?.render(true),
    book: openBook,
    screen: GM_SCREEN.open,
    tool: (_, control) =>
      npcTools()
        .find(({ key }) => key === dataOf(control, "choice"))
        ?.open(),
  },
};
