import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import type { Vitals } from "../../rules/creature/change.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import type { CommandContext } from "../commands/command.ts";
import type { Dice } from "../commands/dice.ts";
import { commit } from "./commit.ts";
import { CreaturePlan } from "./creature-plan.ts";
import { actorUuidOf, requestKey, timeWrite, uuidOf, writeTo, type AnyDocument, type Write } from "./writes.ts";

/** The plan of one action. It only collects writes: nothing is stored until the whole plan has been made. */
export class Transaction {
  readonly #writes = new Map<string, Write>();
  readonly #creatures = new Map<PlayableActor, CreaturePlan>();
  #ids = 0;

  constructor(
    readonly context: CommandContext,
    readonly dice: Dice,
  ) {}

  get sender(): User.Implementation {
    return this.context.sender;
  }

  /** The author of the action's first card, whose rights bound all that its journal may do. */
  get author(): User.Implementation {
    const card = [...this.#writes.values()].find(({ type }) => type === "ChatMessage");
    const id = card && (card.data.author ?? game.messages.get(card.id)?.author?.id);
    return game.users.find((user) => user.id === id) ?? game.user;
  }

  /** Whether the plan changes anything but chat. */
  get changesWorld(): boolean {
    return this.#creatures.size > 0 || [...this.#writes.values()].some(({ type }) => type !== "ChatMessage");
  }

  /** Ids follow from the action's, so that a command that is carried out twice cannot create twice. */
  newId(): string {
    return this.context.id.slice(4) + (this.#ids++).toString(36).padStart(4, "0");
  }

  create(type: Write["type"], parent: { uuid: string } | null, id: string, data: object): void {
    this.add({ action: "create", type, parent: parent?.uuid ?? null, id, data: { ...data } });
  }

  update(target: AnyDocument, data: object): void {
    this.add(writeTo(target, "update", data));
  }

  delete(target: AnyDocument): void {
    this.#writes.set(target.uuid, writeTo(target, "delete"));
  }

  /** Turns the world's clock on, or back. */
  passTime(seconds: number): void {
    this.add(timeWrite(game.time.worldTime + seconds, seconds > 0));
  }

  /** A stored value as this plan leaves it so far. */
  planned<Value>(target: AnyDocument, path: string, stored: Value): Value {
    const data = this.#writes.get(target.uuid)?.data ?? {};
    return (foundry.utils.getProperty(data, path) as Value | undefined) ?? stored;
  }

  /** The writes so far to the items or the effects of an actor. */
  writesIn({ uuid }: Actor.Implementation, wanted: "Item" | "ActiveEffect"): Write[] {
    return [...this.#writes.values()].filter(({ type, parent }) => type === wanted && parent === uuid);
  }

  /** An actor as this plan leaves it so far. Its own data is not changed until the commit. */
  creature(actor: PlayableActor): Creature {
    return this.#creatures.get(actor)?.creature ?? actor.system.creature;
  }

  /** The uses of an actor's abilities that are spent, if this plan may have changed them. */
  usesSpent(actor: PlayableActor): Vitals["uses"] {
    return this.#creatures.get(actor)?.usesSpent;
  }

  /** For changing an actor's pools and conditions. */
  of(actor: PlayableActor): CreaturePlan {
    const plan = this.#creatures.get(actor) ?? new CreaturePlan(actor, this);
    this.#creatures.set(actor, plan);
    return plan;
  }

  async commit(): Promise<void> {
    // Items alone can change the load, whose icon may as well go with a journal that is written anyway.
    if (new Set([...this.#writes.values()].map(requestKey)).size > 1) {
      for (const actor of [...this.#writes.values()].map((write) => actorAt(actorUuidOf(write)))) {
        if (actor?.isPlayable()) this.of(actor);
      }
    }
    for (const plan of this.#creatures.values()) await plan.addWrites();
    await commit([...this.#writes.values()], this.context);
  }

  add(write: Write): void {
    const earlier = this.#writes.get(uuidOf(write));
    if (earlier) foundry.utils.mergeObject(earlier.data, write.data);
    else this.#writes.set(uuidOf(write), write);
  }
}
