import type { WebSocket } from "ws";
import { World, type Snapshot } from "../../double/server.ts";
import { GREETED } from "../../support/greeted.ts";

const SLOWEST_PING = 10_000;

/** The time that a message takes to the server and back, in milliseconds. */
export function readPing(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= SLOWEST_PING) return Number(text);
  throw new Error(`"ping" must be a whole number of milliseconds up to ${SLOWEST_PING}, not "${text}".`);
}

/** The worlds in play, one for each browser and generation, and the sample that new ones start from. */
export class Tables {
  readonly #contents;
  readonly #ping: number;
  readonly #worlds = new Map<string, World>();
  readonly #samples = new Map<number, Snapshot>();

  constructor(contents, ping: number) {
    this.#ping = ping;
    this.#contents = contents;
  }

  /** Messages are `{ game, heard }`, which is the double's own, or `{ id, ask, data }`, which gets `{ id, answer }`. */
  seat(socket: WebSocket, browser: string, query: URLSearchParams): void {
    const generation = query.get("foundry") === "13" ? 13 : 14;
    const key = `${browser}/${generation}`;
    let oneWay = 0;
    const travel = (arrive: () => unknown) => (oneWay > 0 ? setTimeout(arrive, oneWay) : arrive());
    const send = (message) => {
      const text = JSON.stringify(message);
      travel(() => socket.send(text));
    };
    const create = (snapshot?: Snapshot) => new World({ ...this.#contents, generation, snapshot });
    let world: World;
    let connection;
    let stopCounting;

    const answers = {
      manifest: () => this.#contents.manifest,
      needsSample: () => !this.#worlds.has(key) && !this.#samples.has(generation),
      keepSample: () => void this.#samples.set(generation, world.snapshot()),
      join: ({ user, kind, ping }) => {
        if (kind !== "scratch") oneWay = (ping === null ? this.#ping : readPing(ping)) / 2;
        if (kind !== "scratch" && !this.#worlds.has(key)) {
          this.#worlds.set(key, create({ empty: GREETED, sample: this.#samples.get(generation) }[kind]));
        }
        world = kind === "scratch" ? create(GREETED) : this.#worlds.get(key)!;
        connection = world.connect(user);
        connection.onMessage((game) => send({ game }));
      },
      idle: () => world.idle(),
      countTrips: () => void (stopCounting = world.countTrips()),
      trips: () => stopCounting(),
      writes: () => world.writes,
      snapshot: () => world.snapshot(),
      failNext: ({ match, mode }) => {
        world.failNext((write) => Object.entries(match).every(([field, value]) => write[field] === value), mode);
      },
    };

    const receive = async ({ game, heard, id, ask, data }) => {
      if (game) return connection.send(game, heard);
      try {
        send({ id, answer: await answers[ask](data) });
      } catch (error) {
        send({ id, error: String(error) });
      }
    };
    socket.on("close", () => travel(() => connection?.close()));
    socket.on("message", (text) => travel(() => receive(JSON.parse(String(text)))));
  }
}
