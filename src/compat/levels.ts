// Foundry 14's scenes have levels, and 13's have none.

export function levelOf(token: TokenDocument.Implementation): string | null {
  return (token._source as { level?: string }).level ?? null;
}

/** A wall or a region that names no level is on all of them. */
export function levelsOf({ _source }: { _source: object }): string[] {
  return (_source as { levels?: string[] }).levels ?? [];
}
