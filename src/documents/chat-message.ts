import { loadCardTemplates } from "../apps/chat/draw-card.ts";
import type { CardType } from "../data/models.ts";
import type { Card } from "../data/types.ts";
import { shownAs } from "../play/base/names.ts";
import { isRollCard } from "../play/cards/roll-cards.ts";

export class RealmspireMessage<Type extends ChatMessage.SubType = ChatMessage.SubType> extends ChatMessage<Type> {
  isType<Wanted extends CardType>(type: Wanted): this is Card<Wanted> {
    return (this.type as string) === type;
  }

  /** The stored speaker of a hidden token's card is "Someone", which a GM need not be told. */
  override get alias(): string {
    const [first] = isRollCard(this) ? this.system.sides : [];
    return first?.hidden && !first.bound ? shownAs(first, game.user).name : super.alias;
  }

  /** The card is drawn in Foundry's render hook, which cannot wait for a template. */
  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    await loadCardTemplates(this);
    return super.renderHTML(options);
  }
}
