import { Draft } from "./draft.ts";
import { readSkill } from "./entries.ts";
import { isNotes, sortLines, type Line } from "./lines.ts";
import { readList } from "./lists.ts";
import { isTitle, nameAmong } from "./names.ts";
import { scanScores } from "./scores.ts";
import { ITEM_SECTIONS, OverLimit, STAT_BLOCK_LIMITS, type Problem, type Reading, type Section } from "./stat-block.ts";
import type { Vocabulary } from "./vocabulary.ts";

const LISTS = new Set<Section | undefined>(["skills", "fixed", ...ITEM_SECTIONS]);

interface Start {
  readonly index: number;
  readonly isName: boolean;
}

export function readText(texts: readonly string[], vocabulary: Vocabulary): Reading {
  const lines = sortLines(texts, vocabulary);
  const starts = startsOf(lines, vocabulary);
  const problems: Problem[] = [];
  const drafts = starts.map(({ index, isName }, order) => {
    const own = lines.slice(index, starts[order + 1]?.index);
    const draft = new Draft(own[0]?.line ?? 1, vocabulary, problems);
    const name = isName ? own.shift() : undefined;
    if (name) draft.read("name", [{ line: name.line, text: name.text.replace(/:([*_]*)$/, "$1") }]);
    readSections(own, draft, vocabulary);
    return draft;
  });

  const [first] = drafts;
  for (const [index, above] of lines.slice(0, starts[0]?.index).entries()) {
    const { line, raw: text, isHeading } = above;
    if (!first) problems.push({ line, text, kind: "nowhere" });
    else if (index === 0 && (isHeading || lines[1]?.afterGap || isTitle(above, vocabulary)))
      problems.push({ line, text, kind: "title" });
    else first.keep("text", { line, text });
  }
  return { blocks: drafts.map((draft) => draft.finish()), problems };
}

/** A block starts at its name, which is known by what follows it: attributes that the block before already has. */
function startsOf(lines: readonly Line[], vocabulary: Vocabulary): Start[] {
  const starts: Start[] = [];
  let seen: Set<string> | null = null;
  let section: Section | undefined;
  // Where the lines that could be a name begin and end.
  let loose = { from: 0, to: -1 };
  const begin = (start: Start): Set<string> => {
    if (starts.push(start) > STAT_BLOCK_LIMITS.npcs) throw new OverLimit("npcs");
    return new Set(
      lines.slice(start.index, start.index + 1).flatMap((line) => (line.opens ? [] : (line.section ?? []))),
    );
  };

  for (const [index, line] of lines.entries()) {
    if (!line.section) {
      if (section === "attributes" && !/\p{L}/u.test(line.text)) continue;
      loose = { from: loose.to === index - 1 && !line.afterGap ? loose.from : index, to: index };
      continue;
    }
    const isFresh = loose.to >= 0 && loose.to > (starts.at(-1)?.index ?? -1);
    const follows = isFresh && loose.to === index - 1;
    const repeats = !seen || seen.has(line.opens ?? line.section);
    const named = (): Start => ({ index: nameAmong(lines, loose.from, loose.to, vocabulary), isName: true });
    const isSetApart = lines[loose.from]?.afterGap === true;

    if (line.section === "name") seen = begin({ index, isName: false });
    else if (line.section === "attributes") {
      const isNext = repeats || (follows && isSetApart && section !== undefined && section !== "name");
      const isAside =
        isNotes(section) && !line.afterGap && !follows && scanScores([line], vocabulary).scores.length < 3;
      if (isNext && follows) seen = begin(named());
      else if (isNext && !isAside && (section !== "attributes" || line.afterGap || !seen))
        seen = begin({ index, isName: false });
      for (const word of line.text.match(/\p{L}+/gu) ?? []) seen?.add(vocabulary.attribute(word) ?? "");
      if (!line.opens) seen?.add("attributes");
    } else if (
      follows &&
      repeats &&
      (isSetApart || !seen || section === "attributes") &&
      !(seen && isNotes(line.section))
    )
      seen = begin(named());
    if (line.section !== "attributes") seen?.add(line.section);
    section = line.section;
  }
  return starts;
}

function readSections(lines: readonly Line[], draft: Draft, vocabulary: Vocabulary): void {
  const groups: { section: Section; lines: Line[] }[] = [];
  let open: (typeof groups)[number] | undefined;
  for (const line of lines) {
    const continues = open && goesOn(open.section, open.lines, line);
    if (open && continues) open.lines.push(isNotes(open.section) ? { ...line, text: line.raw } : line);
    else {
      const section = line.section ?? (isSkillList(line, vocabulary) ? "skills" : undefined);
      open = section && { section, lines: [line] };
      if (open) groups.push(open);
      else draft.keep("text", { line: line.line, text: line.raw });
    }
  }
  for (const group of groups) draft.read(group.section, group.lines);
}

function goesOn(section: Section, lines: readonly Line[], line: Line): boolean {
  if (line.isLabelled) return false;
  if (isNotes(section)) return !line.section || !line.afterGap;
  if (section === "attributes") return line.section === section || /^[|\s*]*[(\d]/.test(line.text);
  if (line.section) return false;
  const last = lines.at(-1)?.text ?? "";
  if (!LISTS.has(section)) return last === "";
  return !line.afterGap || /^$|[,;]$/.test(last) || line.raw !== line.text;
}

function isSkillList(line: Line, vocabulary: Vocabulary): boolean {
  const listed = readList([line], vocabulary, (text) => readSkill(text, vocabulary));
  return listed.length > 0 && listed.every(({ entry }) => entry);
}
