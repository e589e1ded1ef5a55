/** The paths of all that was written and did not survive loading: Foundry drops and clamps without a word. */
export function lost(written, loaded, path) {
  if (typeof written !== "object" || written === null)
    return written === loaded ? [] : [`${path}: ${written} became ${loaded}`];
  return Object.entries(written).flatMap(([key, value]) => lost(value, loaded?.[key], `${path}.${key}`));
}
