import type { WebSocket } from "ws";
import { World, type Snapshot } from "../../double/server.ts";
import { GREETED } from "../../support/greeted.ts";

/** The worlds in play, one for each browser and generation, and the sample that new ones start from. */
export class Tables {
  readonly #contents;
  readonly #worlds = new Map<string, World>();
  readonly #samples = new Map<number, Snapshot>();

  constructor(contents) {
    this.#contents = contents;
  }

  /** Messages are `{ game }`, which is the double's own, or `{ id, ask, data }`, which gets `{ id, answer }`. */
  seat(socket: WebSocket, browser: string, query: URLSearchParams): void {
    const generation = query.get("foundry") === "13" ? 13 : 14;
    const key = `${browser}/${generation}`;
    const send = (message) => socket.send(JSON.stringify(message));
    const create = (snapshot?: Snapshot) => new World({ ...this.#contents, generation, snapshot });
    let world: World;
    let connection;

    const answers = {
      manifest: () => this.#contents.manifest,
      needsSample: () => !this.#worlds.has(key) && !this.#samples.has(generation),
      keepSample: () => void this.#samples.set(generation, world.snapshot()),
      join: ({ user, kind }) => {
        if (kind !== "scratch" && !this.#worlds.has(key)) {
          this.#worlds.set(key, create({ empty: GREETED, sample: this.#samples.get(generation) }[kind]));
        }
        world = kind === "scratch" ? create(GREETED) : this.#worlds.get(key)!;
        connection = world.connect(user);
        connection.onMessage((game) => send({ game }));
      },
      idle: () => world.idle(),
      writes: () => world.writes,
      snapshot: () => world.snapshot(),
      failNext: ({ match, mode }) => {
        world.failNext((write) => Object.entries(match).every(([field, value]) => write[field] === value), mode);
      },
    };

    socket.on("close", () => connection?.close());
    socket.on("message", async (text) => {
      const { game, id, ask, data } = JSON.parse(String(text));
      if (game) return connection.send(game);
      try {
        send({ id, answer: await answers[ask](data) });
      } catch (error) {
        send({ id, error: String(error) });
      }
    });
  }
}
