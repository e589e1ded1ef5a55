/** Where a token stands. Foundry 14's scenes have levels, and a token that names none lands on the default one. */
export function positionOf(token: TokenDocument.Implementation): { x: number; y: number; elevation: number } {
  const { x, y, elevation, level } = token._source as typeof token._source & { level?: string };
  return { x, y, elevation, ...(level && { level }) };
}
