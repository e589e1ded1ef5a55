import { actorOnCard } from "../../data/card/card-actors.ts";
import { presetFor } from "../../data/card/exchange.ts";
import type { PlayableActor } from "../../documents/actor.ts";
import { t } from "../../i18n.ts";
import { objectionTo } from "../../play/action-points.ts";
import { answer, choicesOn } from "../../play/answer.ts";
import { apply } from "../../play/apply.ts";
import type { ExchangeCard } from "../../play/exchanges.ts";
import { isTest, type Choice } from "../../play/procedures/procedure.ts";
import { playable, Refusal } from "../../play/refusal.ts";
import { sideAt } from "../../play/sides.ts";
import { offersOn, reveal, settle, spend } from "../../play/spend.ts";
import { undo } from "../../play/undo.ts";
import { dataOf, type Click } from "../base/clicks.ts";
import { selectField } from "../base/fields.ts";
import { askTestWith } from "../dialogs/ask-test.ts";
import { confirmPayment } from "../dialogs/confirm-payment.ts";
import { overrule } from "../dialogs/overrule.ts";
import { ask } from "../dialogs/question.ts";
import type { Heading } from "./exchange-view.ts";
import { chosenFor } from "./landing-view.ts";

/** What the buttons do that all cards with dice share. */
export const EXCHANGE_CLICKS: Record<string, Click<{ card: ExchangeCard; model: Heading }>> = {
  async spend({ card }, control) {
    const side = indexAt(control, "side");
    const seen = indexAt(control, "seen");
    const offer = offersOn(card, side, game.user).find(({ key }) => key === control.dataset.choice);
    if (!offer) throw new Refusal("notOffered");
    const burn = offer.payment.burns !== null;
    if (await confirmPayment(actorOf(card, side), offer.payment)) await spend(card, offer.key, { side, burn, seen });
  },

  async answer({ card }, control) {
    const side = indexAt(control, "side");
    const choice = choicesOn(card, side, game.user).find(({ key }) => key === control.dataset.choice);
    if (!choice) throw new Refusal("nothingToAnswer");
    await answerWith(card, side, choice, { shiftKey: true });
  },

  async answerOther({ card }, control, event) {
    const side = indexAt(control, "side");
    const tests = choicesOn(card, side, game.user).filter(isTest);
    const choice = tests.length > 1 ? await askChoice(sideAt(card.system, side).name, tests) : tests[0];
    if (choice) await answerWith(card, side, choice, event);
  },

  apply({ card }, control) {
    const row = indexAt(control, "row");
    const targets = chosenFor(card, row);
    if (card.system.rows[row]?.against === null && targets.length === 0) throw new Refusal("nobodyToHit");
    return apply(card, { row, targets });
  },

  applyAll: ({ card }) => apply(card),
  undoEntry: ({ card }, control) => undo(card, { entry: indexAt(control, "entry") }),
  undo: ({ card }) => undo(card),
  reveal: ({ card }, control) => reveal(card, indexAt(control, "side")),
  settle: ({ card, model }) => settle(card, !model.settled),
};

export function indexAt(control: HTMLElement, name: string): number {
  return Number(dataOf(control, name));
}

function actorOf(card: ExchangeCard, side: number): PlayableActor {
  return playable(actorOnCard(card, sideAt(card.system, side).actor));
}

async function answerWith(
  card: ExchangeCard,
  side: number,
  choice: Choice,
  keys: { shiftKey: boolean },
): Promise<void> {
  const actor = actorOf(card, side);
  const { key, label, skill, action } = choice;
  const leave = await overrule(action ? objectionTo(actor, action) : null);
  if (!leave) return;
  const { modifiers = [], ...given } = presetFor(sideAt(card.system, side), skill) ?? { skill };
  const request = await askTestWith(actor, given, keys, { title: label, values: {}, modifiers: () => modifiers });
  if (request) await answer(card, key, { ...request, ...leave, side });
}

function askChoice(name: string, choices: Choice[]): Promise<Choice | null | undefined> {
  const options = choices.map(({ key, label }) => ({ value: key, label }));
  return ask({
    title: t("Exchange.answerFor", { name }),
    verb: t("Exchange.next"),
    values: { key: options[0]?.value ?? "" },
    fields: ({ key }) => [selectField("key", t("Exchange.answerWith"), key, options)],
    answer: (values) => choices.find(({ key }) => key === values.key),
  });
}
