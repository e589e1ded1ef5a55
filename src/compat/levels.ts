// Foundry 14's scenes have levels, and 13's have none.

export function levelOf(token: TokenDocument.Implementation): string | null {
  return (token._source as { level?: string }).level ?? null;
}

/** A wall, a light or a region that names no level is on all of them. */
export function levelsOf({ _source }: { _source: object }): string[] {
  return (_source as { levels?: string[] }).levels ?? [];
}

/** What puts a light on one level, and nothing on 13. */
export function onLevel(level: string | null): { levels?: string[] } {
  return level === null ? {} : { levels: [level] };
}

/** Whether a light or a region is on just this level, as all are on 13. */
export function isOnLevel(document: { _source: object }, level: string | null): boolean {
  return level === null || levelsOf(document).join() === level;
}
