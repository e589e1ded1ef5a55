import { actorAt } from "../../data/card/card-actors.ts";
import { isSideOpen, presetFor, type Side } from "../../data/card/roll-card.ts";
import type { CardChange } from "../../data/card/card-changes.ts";
import { t } from "../../i18n.ts";
import { choicesOn } from "../../play/cards/answer.ts";
import { handlerOf, type RollCard } from "../../play/cards/roll-cards.ts";
import { bestChoice, isTest } from "../../play/cards/handler.ts";
import { ownActor, seesSide, sideAt } from "../../play/cards/sides.ts";
import { mayReveal, offersOn } from "../../play/cards/spend.ts";
import { planTest } from "../../play/actions/test/plan-test.ts";
import { rulesetOf } from "../../settings.ts";
import { phrase, ratingText } from "../words.ts";
import type { CardButton } from "./card-view.ts";
import { changeLines, type ChangeLine } from "./change-lines.ts";
import { offerButton, testResult } from "./test-result.ts";

/** The model of `templates/chat/side.hbs`. It holds nothing that this user may not see. */
export interface SideView {
  index: number;
  name: string;
  img: string;
  title: string;
  result: object | undefined;
  /** In place of a result: hidden, waiting or gone. */
  status: string;
  /** Seen by this user, but not by all. */
  secret: boolean;
  canReveal: boolean;
  costs: ChangeLine[];
  /** How many spends it shows. */
  seen: number;
  canAnswer: boolean;
  answers: CardButton[];
  /** What can be bought for its roll. */
  buttons: CardButton[];
}

const CHOICES_SHOWN = 4;

export function sideView(card: RollCard, index: number): SideView {
  const { system } = card;
  const side = sideAt(system, index);
  const ruleset = rulesetOf(system.ruleset);
  const visible = seesSide(side, game.user);
  const test = visible ? side.test : null;
  const offers = ruleset ? offersOn(card, index, game.user).map((offer) => offerButton(ruleset, offer)) : [];
  const costs = visible
    ? system.changes.filter((entry) => entry.side === index && !entry.undone && !isSpend(side, entry))
    : [];
  return {
    index,
    name: side.name,
    img: side.img,
    title: side.title,
    result: ruleset && test ? testResult(ruleset, test) : undefined,
    status: visible ? waitingText(card, index) : t("Card.hidden"),
    secret: visible && side.seenBy !== null,
    canReveal: mayReveal(card, index, game.user),
    costs: costs.flatMap((entry) => changeLines({ id: system.ruleset }, entry)),
    seen: test?.spends.length ?? 0,
    canAnswer: choicesOn(card, index, game.user).length > 0,
    answers: answerButtons(card, index),
    buttons: offers,
  };
}

/** The test's own lines already say what was spent on it. */
function isSpend({ test }: Side, { pools, scores }: CardChange): boolean {
  return test?.spends.some(({ pool, burned }) => (burned ? Object.keys(scores).length > 0 : pool in pools)) ?? false;
}

function waitingText(card: RollCard, index: number): string {
  const side = sideAt(card.system, index);
  if (side.test || side.choice !== null || !isSideOpen(card.system, index)) return "";
  const actor = actorAt(side.actor);
  if (!actor?.isPlayable()) return t("Card.gone");
  return handlerOf(card).choices?.(card.system, index, actor).length ? t("Card.waiting") : "";
}

function answerButtons(card: RollCard, index: number): CardButton[] {
  const side = sideAt(card.system, index);
  const choices = choicesOn(card, index, game.user);
  const actor = ownActor(card, side.actor, game.user);
  if (!actor || choices.length === 0) return [];
  const { ruleset } = actor.system.creature;
  const best = bestChoice(actor, choices);
  const shown = choices.length > CHOICES_SHOWN ? choices.filter(({ suggested }) => suggested) : choices;
  return shown.map((choice): CardButton => {
    const { key, label, skill, attribute } = choice;
    const setup = isTest(choice) && planTest(actor, presetFor(side, skill) ?? { skill, attribute }).setup;
    const detail =
      setup && `${phrase(ruleset, "Test.targetNumberShort")} ${ratingText(ruleset, ruleset.mechanic.rating(setup))}`;
    return {
      action: "answer",
      choice: key,
      label,
      ...(detail && { detail }),
      ...(key === best?.key && { style: "primary" }),
    };
  });
}
