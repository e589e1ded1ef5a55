import type { CardView, Heading } from "./card-view.ts";
import { actorsOn, heading } from "./roll-card-view.ts";
import { sideView, type SideView } from "./side-view.ts";

interface TestModel extends Heading {
  side: SideView;
}

export const testCard: CardView<"test", TestModel> = {
  template: "test",
  dependsOn: actorsOn,

  model(card) {
    const side = sideView(card, 0);
    return { ...heading(card, [side]), img: side.img, side };
  },
};
