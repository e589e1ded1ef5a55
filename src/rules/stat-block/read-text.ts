import { isTitle, outline } from "./blocks.ts";
import { Draft } from "./draft.ts";
import { readerFor } from "./entries.ts";
import { armorOf, hasBoldName, looksLikeTrait, readDescribed } from "./features.ts";
import { isFeatures, isNotes, type Line } from "./lines.ts";
import type { Problem, Section } from "./stat-block.ts";
import type { Vocabulary } from "./vocabulary.ts";

interface Group {
  readonly section: Section;
  readonly lines: Line[];
}

/** One draft for each NPC in these lines. What belongs to none is added to `strays`. */
export function readText(lines: readonly Line[], vocabulary: Vocabulary, strays: Problem[]): Draft[] {
  const { starts, rivals } = outline(lines, vocabulary);
  const drafts: Draft[] = [];
  for (const [order, { index, isName, isDoubtful }] of starts.entries()) {
    const own = lines.slice(index, starts[order + 1]?.index);
    const { line, text, raw } = own[0] as Line;
    const draft = new Draft({ from: line, to: own.at(-1)?.line ?? line }, vocabulary);
    if (isName) draft.read("name", [{ line, text: text.replace(/:([*_]*)$/, "$1") }]);
    readSections(own.slice(Number(isName)), draft, vocabulary);
    for (const rival of own) if (rivals.has(rival)) draft.doubt({ line: rival.line, text: rival.raw });
    if (isDoubtful) drafts.at(-1)?.report("boundary", { line, text: isName ? draft.name : raw });
    // A PDF may put a page's tables after all of its text, so that the name above the first is not its own.
    if (own[0]?.opens && !isDoubtful) drafts.at(-1)?.report("stacked", { line, text: raw });
    drafts.push(draft);
  }

  const [first] = drafts;
  for (const [index, above] of lines.slice(0, starts[0]?.index).entries()) {
    const { line, raw: text, isHeading } = above;
    if (!first) strays.push({ line, text, kind: "nowhere" });
    else if (index === 0 && (isHeading || lines[1]?.afterGap || isTitle(above, vocabulary)))
      strays.push({ line, text, kind: "title" });
    else first.keep("text", { line, text });
  }
  return drafts;
}

function readSections(lines: readonly Line[], draft: Draft, vocabulary: Vocabulary): void {
  const groups: Group[] = [];
  let open: Group | undefined;
  // Under a heading that is not known, what looks like traits may be a variant or some other aside.
  let isAside = false;
  // In a table of target numbers, `Stealth 5` is one too, and not a rank.
  const hasTargets = lines.some(({ isFigure, text }) => isFigure && vocabulary.npcSkill(text.replace(/ \S+$/, "")));
  for (const line of lines) {
    const whole = { line: line.line, text: line.raw };
    if (line.section && line.isFigure) {
      const isTarget = hasTargets && line.section === "skills";
      groups.push({
        section: line.section,
        lines: [isTarget ? { ...line, text: line.text.replace(/\d$/, "$&%") } : line],
      });
      // A row of a table has a score and then figures, and the scores go on in the next row.
      if (open?.section !== "attributes") open = undefined;
    } else if (open && goesOn(open, line, vocabulary)) {
      open.lines.push(isNotes(open.section) ? { ...line, ...whole } : line);
    } else {
      const described = readDescribed(line, vocabulary);
      const isArmor = described && armorOf(described, vocabulary);
      const section = line.section ?? (isArmor && "gear") ?? (looksLikeTrait(line, vocabulary) ? "traits" : undefined);
      if (line.isLabelled) isAside = false;
      else if (line.isHeading && !section) isAside = groups.some((group) => isFeatures(group.section));
      if (section === "traits" && !line.section && !hasBoldName(line.text)) draft.report("unlabelled", whole);
      open = section && { section, lines: [line] };
      if (open) groups.push(open);
      else draft.keep("text", whole);
    }
    const aside = isAside && isFeatures(open?.section) ? readDescribed(line, vocabulary) : undefined;
    if (aside) draft.report("maybePart", { line: line.line, text: aside.name });
  }
  for (const group of groups) draft.read(group.section, group.lines);
}

function goesOn({ section, lines }: Group, line: Line, vocabulary: Vocabulary): boolean {
  if (line.isLabelled) return false;
  if (line.section) return line.section === section;
  if (isNotes(section)) return true;
  if (section === "attributes" || line.isHeading) return false;
  const last = lines.at(-1)?.text ?? "";
  if (!isFeatures(section) && !readerFor(section, vocabulary)) return last === "";
  if (looksLikeTrait(line, vocabulary)) return isFeatures(section) || section === "gear";
  if (isFeatures(section) && readDescribed(line, vocabulary)) return true;
  return !line.afterGap || /^$|[,;]$/.test(last) || line.isBullet;
}
