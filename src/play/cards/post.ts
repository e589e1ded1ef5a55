import { audienceFor, type Audience } from "../../compat/visibility.ts";
import type { ActorChange } from "../../data/card/card-actors.ts";
import type { CardType } from "../../data/models.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { dated } from "../combat/round.ts";
import { orTakeBack } from "../commands/owner-intent.ts";
import { requireSaved, requireWritable } from "../commands/refusal.ts";
import { speakerFor } from "./speaker.ts";

export interface Posting<Type extends CardType> {
  readonly type: Type;
  readonly system: Partial<Card<Type>["system"]["_source"]>;
  /** A user speaks where no actor does. */
  readonly speaker: Actor.Implementation | User.Implementation;
  readonly id?: string;
  /** Shown where the card cannot be drawn, as in an exported log. It must give no result away. */
  readonly fallback: string;
  readonly rolls?: Roll[];
  readonly audience?: Audience;
}

/** Every card is posted here, so that every card honours the visibility that the user chose. */
export async function postCard<Type extends CardType>(posting: Posting<Type>): Promise<Card<Type>> {
  requireWritable();
  const { id, type, system, speaker, fallback, rolls = [], audience = audienceFor() } = posting;
  const data = {
    ...(id && { _id: id }),
    type,
    system,
    rolls,
    speaker: speaker instanceof Actor.implementation ? speakerFor(speaker) : { alias: speaker.name },
    content: `<p>${foundry.utils.escapeHTML(fallback)}</p>`,
    ...(rolls.length > 0 && { sound: CONFIG.sounds.dice }),
    ...audience,
  };
  return requireSaved(
    await ChatMessage.implementation.create(data as ChatMessage.CreateData, { keepId: true }),
  ) as Card<Type>;
}

/** Reports a change on a short card, under the game's term for the action. */
export function postAction(
  actor: PlayableActor,
  action: string,
  change: ActorChange,
  note = "",
): Promise<Card<"action">> {
  const { ruleset } = actor.system.creature;
  const system = { ruleset: ruleset.id, action, note, changes: [dated(actor, change)] };
  return orTakeBack(actor, change, () =>
    postCard({ type: "action", system, speaker: actor, fallback: term(ruleset, action) }),
  );
}
