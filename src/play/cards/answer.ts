import * as v from "valibot";
import { actorOnCard } from "../../data/card/card-actors.ts";
import { isSideOpen } from "../../data/card/roll-card.ts";
import { TestRequest } from "../actions/test/plan-test.ts";
import { objectionTo, objectionToActing, throwUnlessOverridden } from "../combat/action-points.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../commands/hooks.ts";
import { ChosenVisibility, readOptions, Switch } from "../commands/options.ts";
import { idOf, Refusal, requirePlayable } from "../commands/refusal.ts";
import { choose, type Choice } from "./handler.ts";
import { handlerOf, playOn, requireRollCard, type RollCard } from "./roll-cards.ts";
import { ownActor, sideAt } from "./sides.ts";

/** A test request as a command's payload, with the sender's chat mode and their choice to overrule a limit of ours. */
export const ACTION_ENTRIES = {
  ...TestRequest.entries,
  visibility: ChosenVisibility,
  anyway: Switch,
};

const AnswerOptions = v.object({ ...ACTION_ENTRIES, side: v.optional(v.number()) });
export type AnswerOptions = v.InferInput<typeof AnswerOptions>;

/** How a user may answer for a side now. */
export function choicesOn(card: RollCard, index: number, user: User.Implementation): Choice[] {
  const side = card.system.sides[index];
  const actor =
    side?.choice === null && !side.test && isSideOpen(card.system, index) && ownActor(card, side.actor, user);
  return (actor && handlerOf(card).choices?.(card.system, index, actor)) || [];
}

const sendAnswer = command(
  "answer",
  v.object({ ...ACTION_ENTRIES, card: v.string(), side: v.number(), key: v.string() }),
  ({ card: id, side: index, key, anyway, ...test }, transaction) => {
    const { sender } = transaction;
    const card = requireRollCard(id);
    const side = sideAt(card.system, index);
    const actor = requirePlayable(actorOnCard(card, side.actor), sender);
    if (side.choice !== null) throw new Refusal("answered", { name: side.name });
    const choice = choicesOn(card, index, sender).find((candidate) => candidate.key === key);
    if (!choice) throw objectionToActing(actor) ?? new Refusal("notAnAnswer", { name: side.name, key });
    if (choice.action) throwUnlessOverridden(objectionTo(actor, choice.action), anyway);
    return playOn(transaction, card, (draft) => choose(draft, { index, actor, choice }, test, sender));
  },
);

/** Answers on a card with a skill, a defence or `none`, for the given side or the first that waits for this user. */
export async function answer(
  message: ChatMessage.Implementation,
  key: string,
  options: AnswerOptions = {},
): Promise<RollCard> {
  const card = requireRollCard(message);
  const waiting = card.system.sides.findIndex((_, index) => choicesOn(card, index, game.user).length > 0);
  const { side = waiting, ...details } = readOptions(AnswerOptions, options);
  if (side < 0) throw new Refusal("nothingToAnswer");
  const actor = requirePlayable(actorOnCard(card, sideAt(card.system, side).actor));
  return withHooks("answer", actor, { message: card, side, key }, async () => {
    await sendAnswer({ ...details, card: idOf(card), side, key });
    return card;
  });
}
