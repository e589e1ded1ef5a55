// Cards and lists call an actor by its token's name. So when a character or a companion is renamed, the tokens that had its
// name get the new one. Any other NPC's new name may be a secret, and a token with a name of its own may be a disguise.

import { SYSTEM_ID } from "../settings.ts";

const FORMER_NAME = `${SYSTEM_ID}FormerName`;

/** Adds the prototype token to an update that renames an actor, and notes the old name for `renameTokens`. */
export function passOnName(actor: Actor.Implementation, changes: { name?: unknown }, options: object): void {
  const { name } = changes;
  if (!name || name === actor.name || actor.isToken || (actor.type !== "character" && !actor.isCompanion)) return;
  const asked: unknown = foundry.utils.getProperty(changes, "prototypeToken.name");
  if (asked === undefined && actor.prototypeToken.name === actor.name)
    foundry.utils.setProperty(changes, "prototypeToken.name", name);
  // The updates of one request share their options.
  foundry.utils.setProperty(options, `${FORMER_NAME}.${actor.id}`, actor.name);
}

export async function renameTokens({ id, name, pack }: Actor.Implementation, options: object): Promise<void> {
  const former: unknown = foundry.utils.getProperty(options, `${FORMER_NAME}.${id}`);
  if (former === undefined || pack) return;
  const renamings = game.scenes.contents.flatMap((scene) => {
    const updates = scene.tokens
      .filter((token) => token.actorLink && token.actorId === id && token.name === former)
      .map((token) => ({ _id: token.id, name }));
    return updates.length > 0 ? scene.updateEmbeddedDocuments("Token", updates) : [];
  });
  await Promise.all(renamings);
}
