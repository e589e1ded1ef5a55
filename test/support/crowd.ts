/** Leaves the sample world's scene with this many goblins. It uses only Foundry's globals, so the benchmark runs it too. */
export async function placeGoblins(count: number): Promise<void> {
  const scene = game.scenes.active;
  const goblins = scene.tokens.filter(({ actorLink }) => !actorLink);
  const more = Array.from({ length: count - goblins.length }, (_, x) => ({
    ...goblins[0].toObject(),
    x: 100 * x,
    y: 100,
  }));
  await scene.createEmbeddedDocuments("Token", more);
  await scene.deleteEmbeddedDocuments(
    "Token",
    goblins.slice(count).map(({ id }) => id),
  );
}
