import { costsOf } from "../../data/card/card-changes.ts";
import type { RollState } from "../../data/card/roll-card.ts";
import type { UseState } from "../../data/card/use-card-data.ts";
import type { PlayableActor } from "../../data/types.ts";
import { pointsRange } from "../../rules/abilities/costs.ts";
import { altersTest } from "../../rules/abilities/results.ts";
import { matchesResult, tagsOf } from "../../rules/abilities/tags.ts";
import type { Draft } from "../cards/draft.ts";
import { sideAt } from "../cards/sides.ts";
import { undoChange } from "../changes/undo.ts";
import { activationIn, itemAbility } from "./activations.ts";

/** After a side has spent on its test, takes back what abilities did on the strength of the earlier result. */
export async function takeBackOutdated(
  draft: Draft<RollState & Partial<Pick<UseState, "activation">>>,
  card: ChatMessage.Implementation,
  index: number,
  actor: PlayableActor,
): Promise<void> {
  const side = sideAt(draft.state, index);
  const situation = { when: "afterTest" as const, test: side.test ?? undefined };
  const tags = tagsOf(actor.system.creature, situation);
  for (const { key } of side.test?.spends ?? []) {
    const held = itemAbility(actor, key);
    if (held?.ability.when !== "afterTest" || altersTest(held.ability.outcomes)) continue;
    if (matchesResult(held.ability.tags, tags)) continue;
    await takeBack(draft, card, index, key);
    const { notes = [] } = activationIn(actor, held, situation, pointsRange(held.ability).min);
    side.notes &&= side.notes.filter((note) => !notes.includes(note));
  }
  // What a used ability did to its user is given anew by the card, for the result as it now stands.
  const { activation } = draft.state;
  const restsOnResult = index === 0 && activation && (activation.points ?? activation.against) !== undefined;
  if (restsOnResult && (await takeBack(draft, card, index, activation.key))) activation.reachedUser = false;
}

/** False if the actor's history no longer reaches all of it, which then stays. */
async function takeBack(
  draft: Draft<RollState>,
  card: ChatMessage.Implementation,
  index: number,
  key: string,
): Promise<boolean> {
  const changes = costsOf(draft.state, index).filter(({ ability }) => ability === key);
  const history = draft.actor(sideAt(draft.state, index).actor)?.system._source.history ?? [];
  if (!changes.every(({ id }) => history.some((entry) => entry.id === id))) return false;
  for (const change of changes.toReversed()) await undoChange(draft, card, change);
  return true;
}
