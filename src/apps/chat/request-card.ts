import { actorAt } from "../../data/card/card-actors.ts";
import { hasPassed, isOpen, type Side } from "../../data/card/roll-card.ts";
import type { Card } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { seesSide, sideAt } from "../../play/cards/sides.ts";
import { revealTest, rollForAbsent, waitingSides } from "../../play/group/request.ts";
import { rulesetOf } from "../../settings.ts";
import { modifierText, phrase } from "../words.ts";
import type { CardButton, CardView } from "./card-view.ts";
import { shownSides, skippedLines, type GroupModel } from "./group-view.ts";
import { ROLL_CARD_CLICKS } from "./roll-card-clicks.ts";
import { actorsOn, heading } from "./roll-card-view.ts";
import { sideView } from "./side-view.ts";

export const requestCard: CardView<"request", GroupModel> = {
  template: "group",
  dependsOn: actorsOn,

  model(card) {
    const { system, whisper } = card;
    const shown = shownSides(system);
    const isSecret = whisper.length > 0 && system.sides.every(({ seenBy }) => seenBy);
    const sides = shown.map((index) => {
      const view = sideView(card, index);
      const isVeiled = isSecret || system.unseen.includes(sideAt(system, index).actor);
      const buttons = view.buttons
        .filter(({ action }) => action !== "reveal" || !isVeiled)
        .map((button): CardButton =>
          button.action === "answer" ? { ...button, label: t("Test.roll"), style: "primary" } : button,
        );
      return { ...view, title: "", buttons, secret: isSecret ? "" : view.secret };
    });
    const buttons: CardButton[] = [];
    if (game.user.isGM && waitingSides(card, game.user).length > 1)
      buttons.push({ action: "absent", label: t("Request.absent") });
    if (game.user.isGM && isSecret) buttons.push({ action: "revealAll", label: t("Request.reveal") });
    return {
      ...heading(card, sides),
      note: system.note,
      tags: [...(isSecret ? [t("Request.isSecret")] : []), ...termsOf(card)].map((label) => ({ label })),
      sides,
      summary: summaryOf(card, shown),
      skipped: skippedLines(system.skipped),
      buttons,
    };
  },

  clicks: {
    ...ROLL_CARD_CLICKS,
    absent: ({ card }) => rollForAbsent(card),
    revealAll: ({ card }) => revealTest(card),
  },
};

function termsOf({ system }: Card<"request">): string[] {
  const rules = { id: system.ruleset };
  const { actor: uuid, preset } = sideAt(system, 0);
  const { skill, attribute, modifiers = [], dc, required, limitedBy } = preset;
  const actor = actorAt(uuid);
  const ruleset = rulesetOf(system.ruleset);
  const limit = limitedBy && actor?.isPlayable() ? actor.system.skillLabel(limitedBy) : limitedBy;
  return [
    skill && attribute && t("Request.with", { attribute: term(rules, `attribute.${attribute}`) }),
    ...modifiers.map(({ label, value }) => `${label} ${modifierText(rules, value)}`),
    typeof dc === "number" && t("Request.dc", { dc }),
    required && ruleset && `${phrase(ruleset, "Test.required")} ${required}`,
    limit && t("Request.limitedBy", { skill: limit }),
  ].filter((text): text is string => Boolean(text));
}

/** With no DC, the table judges the total. */
function isJudged({ test }: Side): boolean {
  return test !== null && rulesetOf(test.ruleset)?.mechanic.targetNumber(test) !== null;
}

/** It counts only what this user can see, or the sum would tell the rest. */
function summaryOf({ system }: Card<"request">, shown: number[]): string {
  const results = shown
    .map((index) => sideAt(system, index))
    .filter((side) => isJudged(side) && seesSide(side, game.user))
    .map((side) => hasPassed(system, side));
  const isWaiting = isOpen(system) && shown.some((index) => !sideAt(system, index).test);
  return shown.length > 1 && results.length > 0
    ? t(isWaiting ? "Request.soFar" : "Request.summary", {
        passed: results.filter(Boolean).length,
        rolled: results.length,
      })
    : "";
}
