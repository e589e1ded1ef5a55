import { holdCardsWhile } from "../apps/chat/draw-card.ts";
import { viewOf } from "../apps/chat/card-views.ts";
import { redraw } from "../apps/chat/refresh.ts";
import { actorAt } from "../data/card/card-actors.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "dice-so-nice.immediatelyDisplayChatMessages": boolean;
  }
  namespace Hooks {
    interface HookConfig {
      diceSoNiceReady: () => void;
      diceSoNiceMessageProcessed: (messageId: string) => void;
      diceSoNiceRollStart: (messageId: string | null, context: { roll: Roll; user: User.Implementation }) => void;
      diceSoNiceRollComplete: (messageId: string) => void;
    }
  }
}

/**
 * The module hides a new message until its dice land, but of a changed one only Foundry's own dice. Telling it to hide
 * our cards instead would take everyone's buttons away whenever anyone rolls, so a card keeps its last state meanwhile.
 */
export function registerDiceSoNice(): void {
  Hooks.once("diceSoNiceReady", () => holdCardsWhile(isRolling));
  Hooks.on("diceSoNiceMessageProcessed", (id) => sortByThrower(game.messages.get(id)));
  Hooks.on("diceSoNiceRollStart", (_id, context) => {
    const { thrower } = (context.roll.dice[0]?.options ?? {}) as { thrower?: string };
    context.user = game.users.get(thrower ?? "") ?? context.user;
  });
  Hooks.on("diceSoNiceRollComplete", (id) => {
    const message = game.messages.get(id);
    if (message?.isContentVisible && viewOf(message)) redraw(message);
  });
}

/** The module marks a message as its dice start, and unmarks it just before it reports that they have landed. */
function isRolling(message: ChatMessage.Implementation): boolean {
  return "_dice3danimating" in message && !game.settings.get("dice-so-nice", "immediatelyDisplayChatMessages");
}

/**
 * The module throws a message's dice together, in its author's colours, unless their `rollOrder` differs. A card of
 * several users is the GM's, so each player's dice get a throw of their own. None of this is stored.
 */
function sortByThrower(message: ChatMessage.Implementation | undefined): void {
  if (!message?.author?.isGM || !viewOf(message)) return;
  const throwers: (string | undefined)[] = [];
  for (const { options, dice } of message.rolls) {
    const thrower = playerOf(actorAt((options as { actor?: string }).actor))?.id;
    if (!throwers.includes(thrower)) throwers.push(thrower);
    for (const die of dice) Object.assign(die.options, { thrower, rollOrder: throwers.indexOf(thrower) });
  }
}

function playerOf(actor: Actor.Implementation | null): User.Stored | undefined {
  const owners = game.users.filter((user) => !user.isGM && actor?.testUserPermission(user, "OWNER") === true);
  return owners.find(({ character }) => character === actor) ?? owners.find(({ active }) => active) ?? owners[0];
}
