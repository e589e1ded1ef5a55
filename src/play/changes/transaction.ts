import type { CommandContext } from "../commands/command.ts";
import type { Dice } from "../commands/dice.ts";
import { PlannedWorld } from "./planned-world.ts";
import { timeWrite, uuidOf, writeTo, type AnyDocument, type Write } from "./writes.ts";

/** The plan of one action. It only collects writes: nothing is stored until the whole plan has been made. */
export class Transaction {
  readonly #writes = new Map<string, Write>();
  /** The creatures and cards as this plan leaves them so far. */
  readonly world: PlannedWorld;
  #ids = 0;

  constructor(
    readonly context: CommandContext,
    readonly dice: Dice,
  ) {
    this.world = new PlannedWorld(this);
  }

  get sender(): User.Implementation {
    return this.context.sender;
  }

  /** The author of the action's first card, whose rights bound all that its journal may do. */
  get author(): User.Implementation {
    const card = this.writes.find(({ type }) => type === "ChatMessage");
    const id = card && (card.data.author ?? game.messages.get(card.id)?.author?.id);
    return game.users.find((user) => user.id === id) ?? game.user;
  }

  /** Whether the plan changes anything but chat. */
  get changesWorld(): boolean {
    return this.world.changesCreatures || this.writes.some(({ type }) => type !== "ChatMessage");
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

  /** Moves a new card ahead of the other writes, so that it is stored first and carries the journal. */
  putFirst(card: string): void {
    for (const [uuid, write] of new Map(this.#writes)) {
      if (write.type === "ChatMessage" && write.id === card) continue;
      this.#writes.delete(uuid);
      this.#writes.set(uuid, write);
    }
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
    return this.writes.filter(({ type, parent }) => type === wanted && parent === uuid);
  }

  /** All the writes so far, in the order in which they were first planned. */
  get writes(): Write[] {
    return [...this.#writes.values()];
  }

  add(write: Write): void {
    const earlier = this.#writes.get(uuidOf(write));
    if (earlier) foundry.utils.mergeObject(earlier.data, write.data);
    else this.#writes.set(uuidOf(write), write);
  }
}
