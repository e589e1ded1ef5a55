import { isNewer } from "../../data/format.ts";
import { unlinkedActors } from "../../data/unlinked.ts";
import { derivedSources } from "../../rules/creature/derived-statuses.ts";
import { effectOfStatus, inTurn } from "./conditions.ts";

const PREFIX = "derived-";

/** The status that shows a derived source on a token. The rules never read it, or the condition would latch. */
export function derivedStatusId(source: string): string {
  return PREFIX + source.replace(/^condition\./, "").replace(".", "-");
}

/** Makes an actor's derived icons match its state, and those of the unlinked tokens that are built on it. */
export async function syncDerivedStatuses(actor: Actor.Implementation): Promise<void> {
  await syncOne(actor);
  if (!actor.isToken) await Promise.all(unlinkedActors(actor.id).map(syncOne));
}

/** For when the rules themselves have changed. It covers the actors that this user owns. */
export async function syncAllDerivedStatuses(): Promise<void> {
  await Promise.all(game.actors.contents.map(syncOne));
  await Promise.all(unlinkedActors().map(syncOne));
}

/** One pass at a time for each actor. */
function syncOne(actor: Actor.Implementation): Promise<void> {
  return inTurn(actor, () => writeStatuses(actor));
}

async function writeStatuses(actor: Actor.Implementation): Promise<void> {
  if (actor.pack || !actor.isOwner || !actor.isPlayable() || !foundry.utils.fromUuidSync(actor.uuid)) return;
  if (isNewer(actor)) return;
  const wanted = new Set(derivedSources(actor.system.creature).map(derivedStatusId));
  for (const status of CONFIG.statusEffects) {
    if (!status.id.startsWith(PREFIX)) continue;
    const icon = effectOfStatus(actor, status);
    if (icon && (icon.disabled || !wanted.has(status.id))) await switchIcon(actor, status, false);
    if (wanted.has(status.id) && !effectOfStatus(actor, status)) await switchIcon(actor, status, true);
  }
}

/** An icon has a fixed id, so the server refuses the second of two clients. By then its work is done. */
async function switchIcon(actor: Actor.Implementation, status: CONFIG.StatusEffect, active: boolean): Promise<void> {
  try {
    await actor.toggleStatusEffect(status.id, { active });
  } catch (error) {
    if ((effectOfStatus(actor, status) !== undefined) !== active) throw error;
  }
}
