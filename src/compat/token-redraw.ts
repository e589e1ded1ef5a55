/**
 * Redraws a token's bars, icons and light after its actor has changed without a write. Foundry offers no public way.
 * Foundry 14 draws the bars from figures that it prepares on the token, so a render flag would draw the old ones.
 */
export function redrawToken(token: TokenDocument.Implementation): void {
  if ("_prepareBars" in token) (token._prepareBars as () => void)();
  token["_onRelatedUpdate"]();
}
