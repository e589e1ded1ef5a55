/** A word without what typing and copying vary: case, accents, ligatures, spaces and punctuation. */
export function fold(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll(/[^\p{L}\p{N}]/gu, "");
}
