import { actorAt } from "../../data/card/card-actors.ts";
import { hasTerm, t, term } from "../../i18n.ts";
import { mend, woundOn } from "../../play/mend.ts";
import { mayUndoCard, undo } from "../../play/undo.ts";
import { part } from "../base/templates.ts";
import type { CardView } from "./card-view.ts";
import { changeLines } from "./change-lines.ts";

export const actionCard: CardView<"action"> = {
  part: part("chat/action", "chat/heading", "chat/buttons"),

  model(card) {
    const { ruleset: id, action, note, changes } = card.system;
    const rules = { id };
    const uuids = [...new Set(changes.map(({ actor }) => actor))];
    const actors = uuids.map((uuid) => {
      const wound = woundOn(card, uuid, game.user)?.wound;
      const label = wound && t("Change.remove", { condition: term(rules, `condition.${wound}`) });
      return {
        name: uuids.length > 1 ? actorAt(uuid)?.name : "",
        lines: changes.filter(({ actor }) => actor === uuid).flatMap((change) => changeLines(rules, change)),
        buttons: label ? [{ intent: "mend", choice: uuid, label }] : [],
      };
    });
    return {
      title: term(rules, action),
      hint: hasTerm(rules, `hint.${action}`) ? term(rules, `hint.${action}`) : "",
      img: uuids.length === 1 ? actorAt(uuids[0] ?? "")?.img : null,
      note,
      actors,
      undone: changes.length > 0 && changes.every(({ undone }) => undone),
      canUndo: actors.some(({ lines }) => lines.length > 0) && mayUndoCard(card, game.user),
    };
  },

  clicks: {
    undo: ({ card }) => undo(card),
    mend: ({ card }, control) => mend(card, actorAt(control.dataset.choice ?? "")),
  },
};
