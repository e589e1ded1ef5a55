import { withoutAccents } from "../text/fold.ts";

/** Text in lower case and without accents, with one kind of space and none of the marks that cannot be seen. */
export function plainText(text: string): string {
  return withoutAccents(text.normalize("NFKC").toLowerCase())
    .replaceAll(/[\p{Cf}'’]/gu, "")
    .replaceAll(/\s+/g, " ")
    .trim();
}

/** The words of a text, each with a space before it, which marks where it starts. */
export function searchable(text: string): string {
  return ` ${plainText(text).replaceAll(/[^\p{L}\p{M}\p{N}\p{So}]+/gu, " ")}`;
}

/** The words that a user is looking for. An English plural loses its ending, so that "torches" finds a Torch. */
export function soughtWords(typed: string): string[] {
  const words = searchable(typed).split(" ").filter(Boolean);
  return words.map((word) => word.replace(/(?<=[a-z]{3})(?:(?<=ch|sh|ss|x)es|ies|(?<!s)s)$/, ""));
}

/** Gives a test of whether searchable text has a word that starts with this one. */
export function startTest(word: string): (text: string) => boolean {
  // These scripts put no spaces between words.
  if (/^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(word)) return (text) => text.includes(word);
  // Looking for the space and the word together takes three times as long, because the search stops at every space.
  return (text) => {
    for (let at = text.indexOf(word); at > 0; at = text.indexOf(word, at + 1)) if (text[at - 1] === " ") return true;
    return false;
  };
}
