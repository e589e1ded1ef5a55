/** The actors of unlinked tokens, on every scene: all of them, or those built on one of the world's. */
export function unlinkedActors(baseId?: string | null): Actor.Implementation[] {
  return game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .filter(({ actorLink, actorId }) => !actorLink && (baseId === undefined || actorId === baseId))
    .flatMap(({ actor }) => actor ?? []);
}
