export function isFoundry14(): boolean {
  return game.release.generation >= 14;
}
