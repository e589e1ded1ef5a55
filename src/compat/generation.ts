export function isFoundry14(): boolean {
  return game.release.generation >= 14;
}

export function foundryVersion(): string {
  return game.version;
}
