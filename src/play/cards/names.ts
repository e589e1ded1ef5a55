/** An NPC goes by its token's name, since its own may be a secret. The GM who writes a card may be on another scene. */
export function publicName(actor: Actor.Implementation): string {
  if (actor.token) return actor.token.name;
  if (actor.type !== "npc" || actor.pack) return actor.name;
  const token =
    actor.getActiveTokens(true, true)[0] ??
    game.scenes.contents.flatMap(({ tokens }) =>
      tokens.filter(({ actorLink, actorId }) => actorLink && actorId === actor.id),
    )[0];
  return token?.name || actor.name;
}

/** Foundry's own `getSpeaker` may give a base actor one of its unlinked tokens, which is another actor. */
export function speakerFor(actor: Actor.Implementation): ChatMessage.SpeakerData {
  const token = actor.token ?? actor.getActiveTokens(true, true)[0];
  return { scene: token?.parent?.id ?? null, token: token?.id ?? null, actor: actor.id, alias: publicName(actor) };
}
