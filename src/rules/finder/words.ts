import { withoutAccents } from "../text/fold.ts";

/** Text in lower case and without accents, with one kind of space and none of the marks that cannot be seen. */
export function plainText(text: string): string {
  return withoutAccents(text.normalize("NFKC").toLowerCase())
    .replaceAll(/[\p{Cf}'’]/gu, "")
    .replaceAll(/\s+/g, " ")
    .trim();
}

/** The words of a text, with one space between them and no punctuation. Armor is spelled in one way. */
export function searchable(text: string): string {
  return plainText(text)
    .replaceAll(/[^\p{L}\p{M}\p{N}\p{So}]+/gu, " ")
    .replaceAll("armour", "armor");
}

/** The words that a user is looking for. An English plural loses its ending, so that "torches" finds a Torch. */
export function soughtWords(typed: string): string[] {
  const words = searchable(typed).split(" ").filter(Boolean);
  return words.map((word) => word.replace(/(?<=[a-z]{3})(?:(?<=ch|sh|ss|x)es|ies|(?<=[ilr])ves|(?<!s)s)$/, ""));
}
