import { actorOnCard } from "../../data/card/card-actors.ts";
import type { Card, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { own } from "../../rules/records.ts";
import { postAction } from "../cards/post.ts";
import { roundOf } from "../combat/round.ts";
import { withHooks } from "../commands/hooks.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";

/** Takes a movement action. The token is the user's to move, all at once or around other actions. */
export async function move(subject: Actor.Implementation, key: string): Promise<Card<"action">> {
  const actor = requirePlayable(subject);
  const { creature } = actor.system;
  const { moves = {} } = creature.ruleset;
  const rule = own(moves, key);
  if (!rule) throw new Refusal("unknownMove", { key, known: Object.keys(moves).join(", ") });
  if (isDown(creature)) throw new Refusal("down", { name: actor.name });
  const action = `move.${key}`;
  const earlier = movesThisRound(actor).find((taken) => taken !== action || !rule.repeats);
  if (earlier) throw new Refusal("moved", { name: actor.name, move: term(creature.ruleset, earlier) });
  const distance = Math.max(creature.evaluate(rule.formula), 0);
  const change = { actor: actor.uuid, pools: {}, scores: {}, added: [], removed: [], distance };
  return withHooks("move", actor, { key, distance }, () => postAction(actor, action, change));
}

/** Read from the cards, so that an Undo frees the turn's movement again. */
function movesThisRound(actor: PlayableActor): string[] {
  const now = roundOf(actor);
  if (now === null) return [];
  return game.messages.contents.flatMap((card) => {
    if (!card.isType("action") || !card.system.action.startsWith("move.")) return [];
    const stands = card.system.changes.some(
      (entry) => entry.round === now && !entry.undone && actorOnCard(card, entry.actor)?.uuid === actor.uuid,
    );
    return stands ? [card.system.action] : [];
  });
}
