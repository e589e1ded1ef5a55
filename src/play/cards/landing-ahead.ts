// The map and an inventory are read from stored documents, so some hits have to be stored before the next action is planned.

import { actorAt } from "../../data/card/card-actors.ts";
import { combatOf } from "../../data/combatants.ts";
import type { PlayableActor } from "../../data/types.ts";
import { isUsable } from "../../rules/abilities/ability.ts";
import { prospectOf } from "../../rules/cards/rows.ts";
import { isDown } from "../../rules/combat/damage.ts";
import { Refusal } from "../../rules/refusal.ts";
import { requirePlayable } from "../base/checks.ts";
import { ReadingWorld } from "../changes/foundry-world.ts";
import { SideUuids, uuidsOf } from "../commands/actor-options.ts";
import { command } from "../commands/command.ts";
import { dueHits, landHits } from "./landing.ts";
import { plainCard, type RollCard } from "./roll-cards.ts";

const sendLanding = command("landHits", SideUuids, async (uuids, transaction) => {
  const actors = uuids.map((uuid) => requirePlayable(actorAt(uuid), transaction.sender));
  const combat = actors.map(combatOf).find(Boolean);
  if (combat) await landHits(transaction, combat, actors);
});

/**
 * Lands the earlier hits of those who are about to act, if one may move a token. Other hits land in the plan of the
 * action itself, which saves a trip. It refuses to go on if the hits fell all of `foes`, given by their UUIDs.
 */
export async function landAhead(actors: readonly PlayableActor[], foes: readonly string[] = []): Promise<void> {
  const combat = actors.map(combatOf).find(Boolean);
  const due = combat ? dueHits(combat, game.user, actors) : [];
  if (!due.some(({ message, rows }) => rows.some((row) => mayMove(message, row)))) return;
  const wereStanding = !foes.some(isFallen);
  await sendLanding(uuidsOf(actors));
  if (wereStanding && foes.length > 0 && foes.every(isFallen)) throw new Refusal("alreadyFelled");
}

/**
 * Runs a rest or a change of gear after the earlier hits of those who make it, given by their UUIDs. A hit's abilities
 * follow how its attacker stands as it lands.
 */
export async function afterOwnHits<Result>(uuids: readonly string[], run: () => Promise<Result>): Promise<Result> {
  for (const uuid of uuids) {
    const actor = actorAt(uuid);
    if (!actor?.isPlayable() || !actor.isOwner) continue;
    const combat = combatOf(actor);
    if (combat && dueHits(combat, game.user, [actor]).some(({ rows }) => rows.length > 0)) await sendLanding([uuid]);
  }
  return run();
}

function isFallen(uuid: string): boolean {
  const actor = actorAt(uuid);
  return actor?.isPlayable() === true && isDown(actor.system.creature);
}

/** Whether there is a push or a teleport in the hit itself, or in an ability of either side that it may set off. */
function mayMove(message: RollCard, row: number): boolean {
  const card = plainCard(message);
  const { blow, abilities = [] } = prospectOf(new ReadingWorld(game.user), card, row) ?? {};
  const held = [blow?.attacker, blow?.target].flatMap((side) => side?.abilities ?? []);
  return [
    ...(card.type === "use" ? [card.system.activation] : []),
    ...abilities.map(({ activation }) => activation),
    ...held.flatMap(({ ability }) => (isUsable(ability) ? [] : ability)),
  ].some(({ outcomes }) => outcomes.some(({ kind }) => kind === "push"));
}
