import type { Audience } from "../../compat/visibility.ts";
import { actorOnCard, type ActorChange } from "../../data/card/card-actors.ts";
import type { CardChange, Ledger } from "../../data/card/card-changes.ts";
import type { CardType } from "../../data/models.ts";
import type { PhysicalItem, PlayableActor } from "../../data/types.ts";
import type { LedgerEntry } from "../../rules/advancement/advancement.ts";
import { postCard, type Posting } from "../cards/post.ts";
import { dated } from "../combat/round.ts";
import { Refusal, requireSaved, requireWritable } from "../commands/refusal.ts";
import type { CommandContext } from "../commands/relay.ts";
import { alter, alterOrResume, retract } from "./alter.ts";
import type { Altering } from "./marks.ts";

type Marks = Pick<CardChange, "side" | "row" | "absorbed" | "attack">;

/**
 * A card's next state, built inside an intent. It is saved in one write, and if that or any step before it fails, all
 * that was done to actors on the way is taken back.
 */
export class Draft<State extends Ledger> {
  /** Only dice that everyone who sees the card may see. Dice So Nice animates those that an update appends. */
  readonly rolls: Roll[] = [];
  readonly #retractions: (() => Promise<unknown>)[] = [];

  constructor(
    readonly state: State,
    readonly request: CommandContext,
    private readonly card: Pick<ChatMessage.Implementation, "author" | "blind">,
  ) {}

  /** An actor that this card may speak for. */
  actor(uuid: string | undefined): PlayableActor | null {
    const actor = actorOnCard(this.card, uuid ?? "");
    return actor?.isPlayable() ? actor : null;
  }

  /** Physical dice are asked only of a user who is rolling for themselves, and may see the result. */
  asksForDice(seenBy: readonly string[] | null): boolean {
    const { sender } = this.request;
    return sender.isSelf && !this.card.blind && (seenBy?.includes(sender.id ?? "") ?? true);
  }

  /** A receipt is for a change that a later request may ask for again; otherwise this request's id serves. */
  async alter(actor: PlayableActor, alteration: Altering, receipt?: string): Promise<ActorChange> {
    const stamp = receipt ?? `${this.request.id}-${this.#retractions.length}`;
    const change = await (receipt ? alterOrResume : alter)(actor, alteration, stamp);
    this.#retractions.push(() => retract(actor, change, stamp));
    return change;
  }

  /** Alters an actor, and puts that on the card's record for Undo. */
  async record(actor: PlayableActor, alteration: Altering, marks: Marks, receipt?: string): Promise<CardChange> {
    const entry = { ...dated(actor, await this.alter(actor, alteration, receipt)), ...marks };
    this.state.changes.push(entry);
    return entry;
  }

  /** Records a cost, if there is any: from pools, and one of an item. */
  async charge(
    actor: PlayableActor,
    shift: Record<string, number>,
    marks: Marks,
    item?: PhysicalItem | null,
  ): Promise<void> {
    if (!item && !Object.values(shift).some(Boolean) && !marks.attack) return;
    const entry = await this.record(actor, { shift }, marks);
    if (!item) return;
    await this.restock(item, -1);
    entry.used = { id: item.id ?? "", name: item.name, source: item.toObject() };
  }

  async restock(item: PhysicalItem, step: number): Promise<void> {
    const { quantity } = item.system;
    requireSaved(await item.update({ system: { quantity: quantity + step } }));
    this.#retractions.push(() => item.update({ system: { quantity } }));
  }

  async addItem(actor: PlayableActor, data: Item.CreateData): Promise<void> {
    const item = requireSaved((await actor.createEmbeddedDocuments("Item", [data]))?.[0]);
    this.#retractions.push(() => item.delete());
  }

  /** Writes an actor's XP ledger anew. */
  async rewriteLedger(actor: PlayableActor, ledger: LedgerEntry[], rested = actor.system.rested): Promise<void> {
    const before = { ledger: [...actor.system._source.ledger], rested: actor.system.rested };
    requireSaved(await actor.update({ system: { ledger, rested } }));
    this.#retractions.push(() => actor.update({ system: before }));
  }

  async whole(task: () => Promise<unknown>): Promise<void> {
    try {
      await task();
    } catch (error) {
      for (const retraction of this.#retractions.toReversed()) await retraction();
      throw error;
    }
  }
}

export async function editCard<State extends Ledger>(
  card: ChatMessage.Implementation,
  request: CommandContext,
  edit: (draft: Draft<State>) => Promise<Partial<Audience> | void>,
): Promise<void> {
  requireWritable(card);
  if (!card.canUserModify(game.user, "update")) throw new Refusal("needsGm");
  const draft = new Draft(card.toObject().system as unknown as State, request, card);
  await draft.whole(async () => {
    const audience = await edit(draft);
    const rolls = [...card._source.rolls, ...draft.rolls.map((roll) => JSON.stringify(roll))];
    const update = { system: draft.state, ...audience, ...(draft.rolls.length > 0 && { rolls }) };
    requireSaved(await card.update(update as ChatMessage.UpdateData));
  });
}

/** The card takes the request's id, which is returned, so a request that arrives twice makes one card. */
export async function createCard<State extends Ledger>(
  state: State,
  request: CommandContext,
  build: (draft: Draft<State>) => Promise<Omit<Posting<CardType>, "system" | "rolls" | "id">>,
): Promise<string> {
  const { id } = request;
  if (game.messages.has(id)) return id;
  const draft = new Draft(state, request, { author: game.user, blind: false });
  await draft.whole(async () => postCard({ ...(await build(draft)), id, system: state, rolls: draft.rolls }));
  return id;
}
