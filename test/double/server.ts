import { setImmediate } from "node:timers";
import { ROLES } from "./permissions.ts";
import {
  throughJson,
  type Connection,
  type Generation,
  type Operation,
  type Snapshot,
  type Source,
} from "./protocol.ts";
import { Store } from "./server/store.ts";
import { TripCounter, type Trips } from "./server/trips.ts";

export type { Connection, Generation, Snapshot, Trips };

export const USER_IDS = {
  gm: "gm00000000000001",
  gm2: "gm00000000000002",
  player1: "player0000000001",
  player2: "player0000000002",
};

export interface WorldOptions {
  manifest: Source;
  generation: Generation;
  /** By pack name. */
  packs?: Record<string, Source[]>;
  packFolders?: Record<string, Source[]>;
  snapshot?: Snapshot;
}

export interface Write extends Operation {
  /** The sender's name. */
  user: string;
}

/**
 * - "reject" and "undefined": nothing is stored, and the call rejects or resolves to nothing.
 * - "disconnect" and "disconnectAfter": the sender is cut off before or after the write is stored. Its call never settles.
 */
export type FailureMode = "reject" | "undefined" | "disconnect" | "disconnectAfter";

interface Client {
  user: Source;
  receive(message: Source): void;
}

const VERSIONS = { 13: "13.351", 14: "14.363" };

export class World {
  /** Every write that was stored, oldest first. */
  readonly writes: Write[] = [];
  readonly generation: Generation;
  readonly #options: WorldOptions;
  readonly #store: Store;
  readonly #clients = new Set<Client>();
  readonly #failures: { predicate: (write: Write) => boolean; mode: FailureMode }[] = [];
  readonly #startedAt = Date.now();
  #counter: TripCounter | undefined;
  #inFlight = 0;

  constructor(options: WorldOptions) {
    this.#options = options;
    this.generation = options.generation;
    const { documents, ...rest } = throughJson(options.snapshot ?? { documents: {}, settings: {} });
    const User = Object.entries(USER_IDS).map(([name, _id]) => {
      return { _id, name, role: name.startsWith("gm") ? ROLES.GAMEMASTER : ROLES.PLAYER };
    });
    const contents = { documents: { User, ...documents }, ...rest };
    this.#store = new Store(options.manifest, VERSIONS[this.generation], contents);
  }

  snapshot(): Snapshot {
    return throughJson(this.#store.contents());
  }

  /** The next write that matches fails, once. */
  failNext(predicate: (write: Write) => boolean, mode: FailureMode = "reject"): void {
    this.#failures.push({ predicate, mode });
  }

  /** Starts counting trips. The function that it returns stops, and gives the counts. */
  countTrips(): () => Trips {
    const counter = (this.#counter = new TripCounter());
    return () => {
      this.#counter = undefined;
      return counter.trips;
    };
  }

  /** Resolves when no message is on its way in either direction. */
  async idle(): Promise<void> {
    do await new Promise((resolve) => setImmediate(resolve));
    while (this.#inFlight > 0);
  }

  connect(userName: string): Connection {
    const user = this.#store.users.find(({ name }) => name === userName);
    if (!user) throw new Error(`There is no user "${userName}".`);
    const inbox: Source[] = [];
    let handler: ((message: Source) => void) | undefined;
    let closed = false;
    let delivered = 0;
    const deliver = () => {
      if (!handler || closed) return;
      delivered++;
      handler(inbox.shift()!);
    };
    const client: Client = {
      user,
      receive: (message) => {
        this.#counter?.sent(client, delivered + inbox.length);
        // Clients only read the system's packs, and copying them was a seventh of each start.
        const { packs, ...rest } = message;
        inbox.push({ ...throughJson(rest), ...(packs && { packs }) });
        if (handler) this.#later(deliver);
      },
    };
    if (!this.#isActive(user)) this.#broadcast({ type: "activity", userId: user._id, active: true });
    this.#clients.add(client);
    client.receive(this.#welcome(user));
    return {
      send: (message, heard = delivered) => {
        const copy = throughJson(message);
        this.#later(() => this.#handle(client, copy, heard));
      },
      onMessage: (next) => {
        if (!handler) inbox.forEach(() => this.#later(deliver));
        handler = next;
      },
      close: () => {
        closed = true;
        this.#later(() => this.#drop(client));
      },
    };
  }

  #welcome(user: Source): Source {
    const { packs = {}, packFolders = {} } = this.#options;
    const active = [...this.#clients].map((client) => client.user._id);
    const version = VERSIONS[this.generation];
    const contents = { packs, packFolders, ...this.#store.contents() };
    return { type: "welcome", userId: user._id, version, startedAt: this.#startedAt, active, ...contents };
  }

  #later(task: () => void): void {
    this.#inFlight++;
    setImmediate(() => {
      this.#inFlight--;
      task();
    });
  }

  #isActive(user: Source): boolean {
    return [...this.#clients].some((client) => client.user._id === user._id);
  }

  #drop(client: Client): void {
    if (!this.#clients.delete(client) || this.#isActive(client.user)) return;
    this.#broadcast({ type: "activity", userId: client.user._id, active: false });
  }

  #broadcast(message: Source, except?: Client): void {
    for (const client of this.#clients) if (client !== except) client.receive(message);
  }

  #handle(client: Client, message: Source, heard: number): void {
    if (!this.#clients.has(client)) return;
    this.#counter?.begin(client, heard);
    if (message.type === "write") return this.#write(client, message.operation, message.id);
    if (message.type === "time") return client.receive(message);
    const { id, socket } = this.#options.manifest;
    if (message.type === "socket" && socket && message.channel === `system.${id}`) {
      this.#broadcast({ ...message, userId: client.user._id }, client);
    }
  }

  /** A combat's update can move the clock, and clients hear of that first (issues 10924 and 11619). */
  #passTime(delta: number, userId: string): void {
    const data = [this.#store.passTime(delta)];
    this.#broadcast({ type: "written", action: "update", documentName: "Setting", data, userId });
  }

  #write(client: Client, operation: Operation, id: number): void {
    const write = { ...operation, user: client.user.name };
    const index = this.#failures.findIndex(({ predicate }) => predicate(write));
    const mode = index < 0 ? undefined : this.#failures.splice(index, 1)[0]!.mode;
    if (mode === "reject") return client.receive({ type: "refused", id, error: "The server refused the write." });
    if (mode === "undefined") return client.receive({ type: "refused", id });
    if (mode) this.#drop(client);
    if (mode === "disconnect") return;
    let result;
    try {
      result = this.#store.apply(operation, client.user);
    } catch (error) {
      if (!mode) client.receive({ type: "refused", id, error: (error as Error).message });
      return;
    }
    this.writes.push({ ...write, data: result.data });
    this.#counter?.wrote(`${operation.action} ${operation.documentName}`);
    if (operation.options?.worldTime?.delta) this.#passTime(operation.options.worldTime.delta, client.user._id);
    const message = { type: "written", ...operation, ...result, userId: client.user._id };
    for (const other of this.#clients) other.receive(other === client ? { ...message, id } : message);
  }
}
