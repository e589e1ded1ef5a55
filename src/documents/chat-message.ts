import { loadCardTemplates } from "../apps/chat/draw-card.ts";
import type { CardType } from "../data/models.ts";
import type { Card } from "../data/types.ts";
import { shownSpeaker } from "../play/base/mask.ts";
import { isRollCard } from "../play/cards/roll-cards.ts";

export class RealmspireMessage<Type extends ChatMessage.SubType = ChatMessage.SubType> extends ChatMessage<Type> {
  isType<Wanted extends CardType>(type: Wanted): this is Card<Wanted> {
    return (this.type as string) === type;
  }

  override get alias(): string {
    return (isRollCard(this) && shownSpeaker(this.system, game.user)) || super.alias;
  }

  /** The card is drawn in Foundry's render hook, which cannot wait for a template. */
  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    await loadCardTemplates(this);
    return super.renderHTML(options);
  }
}
