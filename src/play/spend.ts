import * as v from "valibot";
import { actorOnCard } from "../data/card/card-actors.ts";
import { throwTest } from "../dice/rolls.ts";
import type { TestRoll } from "../dice/test-roll.ts";
import type { Card } from "../documents/chat-message.ts";
import { reversal } from "../rules/alteration.ts";
import { paying } from "../rules/payment.ts";
import { offersAfter, withSpend, type Offer } from "../rules/spends.ts";
import type { Test } from "../rules/test.ts";
import { alter } from "./alter.ts";
import { announced } from "./announce.ts";
import { playable, Refusal, saved } from "./refusal.ts";
import { intent } from "./relay.ts";

export interface SpendOptions {
  /** Allows paying from a score, for good, if the pool is empty. */
  readonly burn?: boolean | undefined;
  /** How many spends the card had when the user chose. If it has moved on, as after a double click, nothing is paid. */
  readonly seen?: number | undefined;
}

/** Whether a user may see a card's result. `isContentVisible` can only answer for this client's user. */
export function canSeeResult(
  { whisper, blind, author }: ChatMessage.Implementation,
  user: User.Implementation,
): boolean {
  if (whisper.length === 0 || whisper.includes(user.id ?? "")) return true;
  return author?.id === user.id && !blind;
}

/** What a user may buy on a test card now. */
export function offersOn(card: Card<"test">, user: User.Implementation): Offer[] {
  const { actor: uuid, test, settled, gameSession } = card.system;
  const actor = actorOnCard(card, uuid);
  if (settled || !actor?.isCreature() || !actor.testUserPermission(user, "OWNER")) return [];
  if (!canSeeResult(card, user) || (card.blind && !user.isGM)) return [];
  const { creature } = actor.system;
  if (creature?.ruleset.id !== test.ruleset || actor.system.gameSession !== gameSession) return [];
  return offersAfter(actor.system.asPayer(creature), test);
}

const askSpend = intent(
  "spend",
  v.object({ card: v.string(), key: v.string(), burn: v.boolean(), seen: v.number() }),
  async ({ card: id, key, burn, seen }, request) => {
    const card = testCard(game.messages.get(id));
    const actor = playable(actorOnCard(card, card.system.actor), request.sender);
    const offer = offersOn(card, request.sender).find((candidate) => candidate.key === key);
    if (!offer || (offer.payment.burns && !burn)) throw new Refusal("notOffered");
    if (seen !== card.system.test.spends.length) throw new Refusal("cardMovedOn");
    if (!card.canUserModify(game.user, "update")) throw new Refusal("needsGm");

    const paid = await alter(actor, paying(offer.payment), request.id);
    try {
      let test: Test = withSpend(card.system.test, offer);
      const rolls: TestRoll[] = [];
      if (offer.rule.kind === "reroll") {
        const roll = await throwTest(
          actor.system.creature.ruleset.mechanic,
          test,
          request.sender.isSelf && !card.blind,
        );
        test = roll.test;
        rolls.push(roll);
      }
      const appended = rolls.length > 0 && {
        rolls: [...card._source.rolls, ...rolls.map((roll) => JSON.stringify(roll))],
      };
      saved(await card.update({ system: { test }, ...appended }));
    } catch (error) {
      await alter(actor, reversal(paid), `${request.id}-back`);
      throw error;
    }
  },
);

/** Pays Luck or Stamina to alter a test that has been rolled, and updates its card. */
export async function spend(
  message: ChatMessage.Implementation,
  key: string,
  options: SpendOptions = {},
): Promise<Card<"test">> {
  const card = testCard(message);
  const { burn = false, seen = card.system.test.spends.length } = options;
  const actor = playable(actorOnCard(card, card.system.actor));
  return announced("spend", actor, { message: card, key, burn }, async () => {
    await askSpend({ card: card.id ?? "", key, burn, seen });
    return card;
  });
}

/** The GM ends spending on a card, or opens it again. */
export async function settle(card: Card<"test">, settled: boolean): Promise<void> {
  if (!game.user.isGM) throw new Refusal("gmOnly");
  await card.update({ system: { settled } });
}

function testCard(message: unknown): Card<"test"> {
  if (message instanceof ChatMessage.implementation && message.isType("test")) return message;
  throw new Refusal("noCard");
}
