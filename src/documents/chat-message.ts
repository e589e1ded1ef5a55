import { drawCard } from "../apps/chat/draw-card.ts";
import { isNewer } from "../data/format.ts";
import type { CardType } from "../data/models.ts";
import type { Card } from "../data/types.ts";

export class RealmspireMessage<Type extends ChatMessage.SubType = ChatMessage.SubType> extends ChatMessage<Type> {
  isType<Wanted extends CardType>(type: Wanted): this is Card<Wanted> {
    return (this.type as string) === type;
  }

  /** Foundry draws the frame, and the placeholder for a hidden roll; the card goes inside. */
  override async renderHTML(options?: ChatMessage.RenderHTMLOptions): Promise<HTMLElement> {
    const frame = await super.renderHTML(options);
    if (!isNewer(this)) await drawCard(this, frame);
    return frame;
  }
}
