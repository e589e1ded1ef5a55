/** Whether reading `token.actor` costs nothing. Foundry 14 builds an unlinked token's actor on first use, and 13 at once. */
export function isActorBuilt(token: TokenDocument.Implementation): boolean {
  return !("isLazyDelta" in token && token.isLazyDelta);
}
