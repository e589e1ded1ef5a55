import { fold } from "./fold.ts";

/** Tags as people type them: `Undead, fiend`. */
export function readTags(typed: string): string[] {
  const tags = typed.split(/[,;，、]/).map((tag) => tag.replaceAll(/\s+/g, " ").trim().toLowerCase());
  return [...new Map(tags.filter(Boolean).map((tag) => [tagKey(tag), tag])).values()];
}

/** What two spellings of one tag have in common. */
export function tagKey(tag: string): string {
  return fold(tag) || tag;
}

/** What a spell gives has this tag, besides the spell's own. */
export const SPELL_TAG = "spell";
