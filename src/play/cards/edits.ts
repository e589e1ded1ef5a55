import { actionIdIn } from "../commands/own-writes.ts";
import { isRollCard } from "./roll-cards.ts";

/** The fields that decide a result, and the `edited` mark, which an author must not clear. */
const RESULT_PATHS = [
  "rolls",
  "system.sides",
  "system.closedAttempts",
  "system.rows",
  "system.activation",
  "system.taken",
  "system.dice",
  "system.edited",
];

/** An author can edit their own message, dice included. It then says so. */
export function markEditedCards(): void {
  const isEdit = (message: ChatMessage.Implementation, changes: object, args: unknown[]): boolean =>
    isRollCard(message) &&
    !game.users.get(String(args.at(-1)))?.isGM &&
    RESULT_PATHS.some((path) => foundry.utils.getProperty(changes, path) !== undefined);

  Hooks.on("preUpdateChatMessage", (message, changes, ...args) => {
    if (isEdit(message, changes, args) && !actionIdIn(args)) foundry.utils.setProperty(changes, "system.edited", true);
  });
  // An author can skip that hook. But while a GM is online, all play on a card is written by the GM's client.
  Hooks.on("updateChatMessage", (message, changes, ...args) => {
    if (game.user.isActiveGM && isEdit(message, changes, args)) void message.update({ system: { edited: true } });
  });
}
