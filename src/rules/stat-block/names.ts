import { readSkill } from "./entries.ts";
import { isNotes, isPlain, type Line } from "./lines.ts";
import { entriesOf, isInitial, isNameShaped, plain } from "../text/pasted-text.ts";
import { hasDice } from "../text/amount.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** How well a line does as a name. A title or a subtitle is `last`, and a line under an empty one is `apart`. */
export const RANK = { none: 0, last: 1, short: 2, apart: 3, heading: 4 } as const;

export function nameRank(line: Line, vocabulary: Vocabulary): number {
  const text = isPlain(line) && !line.isBullet && line.choice !== "above" ? plain(line.text).replace(/:$/, "") : "";
  // One letter may also head a part of a bestiary, so it gives way to a name under it.
  if (isInitial(text)) return line.afterGap || line.isHeading ? RANK.short : RANK.last;
  if (!isNameShaped(text) || hasDice(text) || readSkill(`${entriesOf(text)[0]}`, vocabulary)) return RANK.none;
  if (vocabulary.says("titleWord", text)) return RANK.last;
  if (line.isHeading) return /^[>\s]*#/.test(line.raw) ? RANK.heading : RANK.apart;
  const isSubtitle = vocabulary.is("sizeWord", /^(\S+) \p{Ll}/u.exec(text)?.[1]) || /^([*_]).*\1$/.test(line.text);
  const mayBeWrapped = !line.afterGap && /^\p{Ll}\S* \S+ |,/u.test(text);
  return isSubtitle || mayBeWrapped ? RANK.last : line.afterGap ? RANK.apart : RANK.short;
}

/**
 * Finds the lines at which NPCs start, and those that may be a name though they were not taken for one. An NPC starts
 * at a stated name, or at the best short line above its figures. That line must be set apart, unless the NPC above has
 * those figures already. A line that is set apart, with a labelled part in its paragraph, starts an NPC too.
 */
export function outline(lines: readonly Line[], vocabulary: Vocabulary): Record<"starts" | "doubtful", Set<Line>> {
  const [starts, doubtful] = [new Set<Line>(), new Set<Line>()];
  let candidates: { line: Line; rank: number; paragraph: number }[] = [];
  let [seen, paragraph] = [new Set<string>(), 0];
  /** Whether the NPC has so far only a name that was stated, or only figures. */
  let hasOnly: "name" | "figures" | undefined;
  const begin = (line: Line, having?: typeof hasOnly): void => {
    starts.add(line);
    doubtful.delete(line);
    [candidates, seen, hasOnly] = [[], new Set(), having];
  };

  for (const [index, line] of lines.entries()) {
    const { section, label, afterGap, choice } = line;
    const rank = nameRank(line, vocabulary);
    const top = Math.max(0, ...candidates.map((each) => each.rank));
    const best = candidates.findLast((each) => each.rank === top);
    paragraph += Number(afterGap);
    if (section === "name" && hasOnly === "figures" && !afterGap && choice !== "start") hasOnly = undefined;
    else if (section === "name" || choice === "start") begin(line, section === "name" || rank ? "name" : "figures");
    else if (rank && hasOnly !== "name") candidates = [...candidates.slice(-50), { line, rank, paragraph }];
    else if (section && label && !isNotes(section)) {
      if (best && (starts.size === 0 || (top >= RANK.apart && best.paragraph === paragraph))) begin(best.line);
      if (hasOnly === "name") hasOnly = undefined;
    }
    const keys = line.figures?.flatMap((piece) => (typeof piece === "string" ? [] : `${piece.kind} ${piece.key}`));
    if (!keys) continue;

    const isScores = keys.some((key) => key.startsWith("attribute"));
    if (best && choice !== "start" && (top >= RANK.apart || starts.size === 0 || keys.some((key) => seen.has(key)))) {
      const rivals = candidates.filter((each) => each !== best && each.rank >= Math.min(top, RANK.apart));
      for (const rival of top < RANK.heading ? rivals : []) doubtful.add(rival.line);
      begin(best.line);
      if (top === RANK.last) doubtful.add(best.line);
    } else if (starts.size === 0 || (isScores && seen.has(`${keys[0]}`))) begin(line, "figures");
    else if (best && best.line === lines[index - 1]) doubtful.add(best.line);
    for (const key of keys) seen.add(key);
    if (isScores) candidates = [];
    if (hasOnly === "name") hasOnly = undefined;
  }
  return { starts, doubtful };
}
