import { SYSTEM_ID } from "../../settings.ts";
import type { Envelope } from "./envelope.ts";

const CHANNEL = `system.${SYSTEM_ID}`;

/** How a GM's tabs learn of each other. */
interface Hello {
  readonly kind: "hello";
  readonly isReply: boolean;
}

interface Listener {
  readonly hello: (isReply: boolean) => void;
  /** The envelope is still to be checked. */
  readonly envelope: (envelope: unknown, sender: User.Implementation) => void;
}

/** Until a client makes a request or is sent one, no envelope concerns it, and it need not load the code to read one. */
let takesPart = false;

/** Reaches every other client, this user's other tabs included. */
export function emit(message: Envelope | Hello): void {
  takesPart ||= message.kind === "ask";
  game.socket.emit(CHANNEL, message);
}

export function listenToSocket({ hello, envelope }: Listener): void {
  game.socket.on(CHANNEL, (message: Record<string, unknown> | null, senderId: string) => {
    const sender = game.users.get(senderId);
    if (!message || !sender) return;
    takesPart ||= message.to === game.user.id && game.user.isGM;
    if (message.kind !== "hello") {
      if (takesPart) envelope(message, sender);
    } else if (sender.isSelf) hello(message.isReply === true);
  });
}
