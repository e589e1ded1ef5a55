/**
 * The actors of the unlinked tokens that differ from their base actor, on every scene: all of them, or those of one base
 * actor. The other tokens show whatever their base has, and building their actors takes time.
 */
export function unlinkedActors(baseId?: string | null): Actor.Implementation[] {
  return actorsOfTokens((token) => (baseId === undefined || token.actorId === baseId) && hasOwnData(token));
}

/** Only those that have stored such an effect of their own, which is known without building them. */
export function unlinkedActorsWithEffects(wanted: (stored: object) => boolean): Actor.Implementation[] {
  return actorsOfTokens(({ _source: { delta } }) => delta?.effects?.some(wanted) ?? false);
}

function actorsOfTokens(wanted: (token: TokenDocument.Implementation) => boolean): Actor.Implementation[] {
  return game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .filter((token) => !token.actorLink && wanted(token))
    .flatMap(({ actor }) => actor ?? []);
}

export function hasOwnData({ _source: { delta } }: TokenDocument.Implementation): boolean {
  return [delta?.system, delta?.items, delta?.effects, delta?.flags].some((part) => !foundry.utils.isEmpty(part));
}
