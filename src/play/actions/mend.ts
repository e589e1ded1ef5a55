import * as v from "valibot";
import type { Ledger } from "../../data/card/card-changes.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { ownActor } from "../cards/sides.ts";
import { editCard } from "../changes/draft.ts";
import { withHooks } from "../commands/hooks.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";
import { command } from "../commands/relay.ts";

/** The wound that a rest's card offers to remove from an actor: one that it had when it rested. */
export function woundOn(
  card: Card<"action">,
  uuid: string,
  user: User.Implementation,
): { actor: PlayableActor; wound: string } | null {
  const { action, changes } = card.system;
  const [rest, ...later] = changes.filter((entry) => entry.actor === uuid);
  const actor = rest?.wounded && !rest.undone && later.length === 0 ? ownActor(card, uuid, user) : null;
  const { wound, mendedBy } = actor?.system.creature.ruleset.harm ?? {};
  return actor && wound && action === `rest.${mendedBy}` && actor.statuses.has(wound) ? { actor, wound } : null;
}

const askMend = command("mend", v.object({ card: v.string(), actor: v.string() }), ({ card: id, actor }, request) => {
  const card = game.messages.get(id);
  const found = card?.isType("action") && woundOn(card, actor, request.sender);
  if (!card || !found) throw new Refusal("cardMovedOn");
  return editCard<Ledger>(card, request, async (draft) => {
    await draft.record(found.actor, { remove: [found.wound] }, {});
  });
});

/** Takes up a rest card's offer to remove an actor's wound. */
export async function mend(card: ChatMessage.Implementation, actor: Actor.Implementation | null): Promise<void> {
  if (!(card instanceof ChatMessage.implementation)) throw new Refusal("noCard");
  const { uuid } = requirePlayable(actor);
  await withHooks("mend", actor, { message: card }, () => askMend({ card: card.id ?? "", actor: uuid }));
}
