import { part } from "../base/templates.ts";
import type { CardView } from "./card-view.ts";
import { ROLL_CARD_CLICKS } from "./roll-card-clicks.ts";
import { heading, type Heading } from "./roll-card-view.ts";
import { sideView, type SideView } from "./side-view.ts";

export const testCard: CardView<"test", Heading & { side: SideView }> = {
  part: part("chat/test", "chat/heading", "chat/test-result", "chat/test-tags", "chat/buttons"),

  model(card) {
    const side = sideView(card, 0);
    return { ...heading(card, side.buttons.length > 0), img: side.img, side };
  },

  clicks: ROLL_CARD_CLICKS,
};
