// What the server tells this client.
import { receiveWrite } from "../documents/responses.ts";
import { guarded, Hooks } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { globals, pending, session } from "../session.ts";
import { notModelled } from "../strict.ts";
import { dropAbsentTokens } from "./canvas.ts";
import { CompendiumCollection } from "./collections.ts";
import { receiveSetting } from "./settings.ts";

const listeners = new Map<string, ((...args: any[]) => unknown)[]>();

export const socket = {
  on(channel: string, listener: (...args: any[]) => unknown): void {
    listeners.set(channel, [...(listeners.get(channel) ?? []), listener]);
  },

  /** It reaches the other clients only. They get the sender's id as a second argument. */
  emit(channel: string, data: unknown, ...rest: unknown[]): void {
    if (rest.length > 0) notModelled("A further argument of game.socket.emit");
    session.connection.send({ type: "socket", channel, data });
  },
};

function answer({ id, error }: Source, result: unknown[]): void {
  const request = pending.get(id);
  pending.delete(id);
  if (error) request?.reject(new Error(error));
  else request?.resolve(result);
}

const HANDLERS: Record<string, (message: Source) => void> = {
  written(message) {
    if (message.documentName === "Setting") {
      receiveSetting(message.data[0], message.userId);
      return answer(message, []);
    }
    if (message.documentName === "Compendium") {
      const pack = new CompendiumCollection({ ...message.data[0], packageType: "world" });
      globals.game.packs.set(pack.collection, pack);
      return answer(message, []);
    }
    const documents = guarded(`${message.action}${message.documentName}`, () => receiveWrite(message));
    dropAbsentTokens();
    answer(message, (documents as unknown[]) ?? []);
  },

  time: (message) => answer(message, []),

  refused: (message) => answer(message, []),

  activity({ userId, active }) {
    const user = globals.game.users.get(userId);
    user.active = active;
    Hooks.callAll("userConnected", user, active);
  },

  socket({ channel, data, userId }) {
    for (const listener of listeners.get(channel) ?? []) guarded(channel, () => listener(data, userId));
  },
};

/** Waits for the world's data. Later messages are held back until `listen` is called. */
export function join(): Promise<{ welcome: Source; listen: () => void }> {
  let held: Source[] | null = [];
  const handle = (message: Source) => HANDLERS[message.type]!(message);
  const listen = () => {
    const backlog = held!;
    held = null;
    backlog.forEach(handle);
  };
  return new Promise((resolve) => {
    session.connection.onMessage((message) => {
      if (message.type === "welcome") resolve({ welcome: message, listen });
      else if (held) held.push(message);
      else handle(message);
    });
  });
}
