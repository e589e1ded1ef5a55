import type { Audience } from "../../compat/visibility.ts";
import type { Activation } from "../../data/card/activation.ts";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import type { ActorChange, WithChanges } from "../../data/card/card-changes.ts";
import type { RollState, Side } from "../../data/card/roll-card.ts";
import type { CardType } from "../../data/models.ts";
import type { Card, PhysicalItem, PlayableActor } from "../../data/types.ts";
import type { ThrowDice } from "../../dice/throw.ts";
import { t } from "../../i18n.ts";
import type { Change } from "../../rules/creature/change.ts";
import type { Transaction } from "../changes/transaction.ts";
import { Refusal, requireWritable } from "../commands/refusal.ts";
import { appearanceOf, speakerFor } from "./names.ts";

type Message = ChatMessage.Implementation;

/** A card's next state, and its part in a transaction. */
export class Draft<State> {
  /** Only dice that everyone who sees the card may see. Dice So Nice animates those that an update appends. */
  readonly rolls: Roll[] = [];
  /** Abilities that were taken for a side's test and do something to its opponent. Each gets a card of its own. */
  readonly followUps: { side: Side; activation: Activation; cause: string | undefined }[] = [];

  constructor(
    readonly state: State,
    readonly transaction: Transaction,
    private readonly card: { readonly author: User.Implementation | null; readonly blind: boolean },
  ) {}

  /** Notes whose dice they are, since they are thrown on the GM's client. */
  addRoll(roll: Roll, side: Side | undefined): void {
    if (side?.actor) Object.assign(roll.options, { actor: side.actor });
    this.rolls.push(roll);
  }

  /** An actor that this card may speak for. */
  actor(uuid: string | undefined): PlayableActor | null {
    const actor = actorOnCard(this.card, uuid);
    return actor?.isPlayable() ? actor : null;
  }

  /** Throws dice that only `seenBy` may see; null is all who see the card. Only such a sender is asked for physical dice. */
  thrower(seenBy: readonly string[] | null): ThrowDice {
    const { sender, dice } = this.transaction;
    return dice.thrower(sender.isSelf && !this.card.blind && (seenBy?.includes(String(sender.id)) ?? true));
  }

  /** Changes a side's actor, and lists that on the card for Undo. One of the given item is used up with it. */
  charge(
    this: Draft<WithChanges>,
    side: number,
    actor: PlayableActor,
    change: Change,
    used?: PhysicalItem | null,
  ): ActorChange {
    const made = this.transaction.of(actor).change(change, used);
    this.state.changes.push({ ...made, kind: "cost", side, ...(used && { used: used.name }) });
    return made;
  }
}

export interface NewCard<State> {
  readonly type: CardType;
  readonly state: State;
  /** A user speaks where no actor does. */
  readonly speaker: Actor.Implementation | User.Implementation;
  /** Shown where the card cannot be drawn, as in an exported log. It must give no result away. */
  readonly fallback: string;
  /** A function is called once the dice have been thrown. */
  readonly audience: Audience | (() => Audience);
  /** The sender, for a card that concerns only their own actor. Otherwise the user whose client makes it. */
  readonly author?: User.Implementation;
}

/** Plans a new card, and resolves to its id. Every card is made here, so that each names its audience. */
export async function createCard<State extends object>(
  transaction: Transaction,
  { type, state, speaker, fallback, audience, author = game.user }: NewCard<State>,
  play?: (draft: Draft<State>) => unknown,
): Promise<string> {
  const id = transaction.newId();
  // The plan's first card carries the journal, so this one is entered before any cards that `play` adds.
  transaction.create("ChatMessage", null, id, { author: author.id });
  const draft = new Draft(state, transaction, { author, blind: typeof audience === "object" && audience.blind });
  await play?.(draft);
  const { tokens } = transaction.context;
  const { sides } = state as Partial<RollState>;
  for (const side of sides ?? []) showAsChosen(side, tokens);
  const appearance = speaker instanceof Actor.implementation ? appearanceOf(speaker, tokens) : null;
  const { whisper, blind } = typeof audience === "function" ? audience() : audience;
  // With no sides there is nothing to reveal later, so a card for GMs alone may as well say whose it is.
  if (!sides && whisper.length > 0 && whisper.every((user) => game.users.get(user)?.isGM)) delete appearance?.hidden;
  transaction.create("ChatMessage", null, id, {
    type,
    system: state,
    rolls: draft.rolls.map((roll) => JSON.stringify(roll)),
    speaker: appearance ? speakerFor(speaker.uuid, appearance) : { alias: speaker.name },
    content: contentOf(sides && appearance?.hidden ? t("Card.hiddenTitle") : fallback),
    ...(draft.rolls.length > 0 && { sound: CONFIG.sounds.dice }),
    whisper,
    blind,
  });
  return id;
}

export function contentOf(fallback: string): string {
  return `<p>${foundry.utils.escapeHTML(fallback)}</p>`;
}

/** A linked actor can have several tokens, and only the sender knows which of them was meant. */
function showAsChosen(side: Side, tokens: readonly string[]): void {
  // A side of a GM's request or offer got its appearance when the group was checked for hidden tokens.
  const actor = side.bound ? null : actorAt(side.actor);
  if (!actor) return;
  delete side.hidden;
  Object.assign(side, appearanceOf(actor, tokens));
}

/** Plans a change to a card. */
export async function editCard<State>(
  transaction: Transaction,
  card: Message,
  edit: (draft: Draft<State>) => unknown,
): Promise<void> {
  requireWritable(card);
  if (!card.canUserModify(game.user, "update")) throw new Refusal("needsGm");
  transaction.update(card, {});
  const author = game.users.get(transaction.planned(card, "author", card.author?.id) ?? "") ?? null;
  const state = transaction.planned(card, "system", card.toObject().system) as State;
  const draft = new Draft(state, transaction, { author, blind: card.blind });
  await edit(draft);
  const rolls = [...card._source.rolls, ...draft.rolls.map((roll) => JSON.stringify(roll))];
  transaction.update(card, { system: state, ...(draft.rolls.length > 0 && { rolls }) });
}

/** A message of the given type, or its id. */
export function requireCard<Type extends CardType>(message: unknown, type: Type): Card<Type> {
  const card = typeof message === "string" ? game.messages.get(message) : message;
  if (card instanceof ChatMessage.implementation && card.isType(type)) return card;
  throw new Refusal("noCard");
}
