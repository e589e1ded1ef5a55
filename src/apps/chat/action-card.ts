import { actorAt } from "../../data/card/card-actors.ts";
import { hasTerm, term } from "../../i18n.ts";
import { part } from "../base/templates.ts";
import type { CardView } from "./card-view.ts";
import { changeLines } from "./change-lines.ts";

export const actionCard: CardView<"action"> = {
  part: part("chat/action"),

  model({ system: { ruleset: id, action, note, changes } }) {
    const game = { id };
    return {
      title: term(game, action),
      hint: hasTerm(game, `hint.${action}`) ? term(game, `hint.${action}`) : "",
      img: actorAt(changes[0]?.actor ?? "")?.img,
      note,
      lines: changes.flatMap((change) => changeLines(game, change)),
    };
  },

  clicks: {},
};
