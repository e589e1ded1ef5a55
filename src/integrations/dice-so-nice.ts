import { holdCardsWhile } from "../apps/chat/draw-card.ts";
import { viewOf } from "../apps/chat/card-views.ts";
import { redraw } from "../apps/chat/refresh.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "dice-so-nice.immediatelyDisplayChatMessages": boolean;
  }
  namespace Hooks {
    interface HookConfig {
      diceSoNiceReady: () => void;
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
  Hooks.on("diceSoNiceRollComplete", (id) => {
    const message = game.messages.get(id);
    if (message?.isContentVisible && viewOf(message)) redraw(message);
  });
}

/** The module marks a message as its dice start, and unmarks it just before it reports that they have landed. */
function isRolling(message: ChatMessage.Implementation): boolean {
  return "_dice3danimating" in message && !game.settings.get("dice-so-nice", "immediatelyDisplayChatMessages");
}
