import type { Section } from "./stat-block.ts";
import { masked, plain } from "./text.ts";
import type { Vocabulary } from "./vocabulary.ts";

const LONGEST_LINE = 600;
/** The longest name of a figure, in words. */
const LONGEST_NAME = 3;
const GAP = String.raw`[\s:=|.]*(?:[–—-]\s+(?=\d))?`;
const NUMBER = new RegExp(String.raw`^${GAP}([-+−]?\d+(?:[.,]\d{3})*%?)(?![\d/]|[.,]\d|d\d)`, "u");
const WORD = new RegExp(String.raw`^${GAP}(\p{L}+)\.?`, "u");
const DASH = /^[\s:=|.]*[–—-]+(?=[\s|,;]|$)(?!\s*\d)/;

/** One number that a stat block prints, such as `HP 60`, as the section that it belongs to would list it. */
export interface Figure {
  readonly section: Section;
  readonly text: string;
}

export interface Figures {
  readonly figures: Figure[];
  /** The line without them: its scores, and whatever was not understood. */
  readonly rest: string;
}

interface Found extends Figure {
  readonly end: number;
}

/**
 * Takes the figures out of a line of them, which may be one row of a table with scores in its first column. Nothing, for
 * a sentence or a name that merely holds one.
 */
export function splitFigures(line: string, vocabulary: Vocabulary): Figures | undefined {
  if (line.length > LONGEST_LINE) return undefined;
  const text = plain(line).replace(/^[|\s]+/, "");
  const words = [...masked(text).matchAll(/\p{L}+/gu)];
  const startsWithScore = vocabulary.attribute(words[0]?.[0] ?? "") !== undefined;
  const figures: Figure[] = [];
  const rests: string[] = [];
  let done = 0;
  for (const { index } of words) {
    if (index < done) continue;
    const found = figureAt(text, index, vocabulary, !startsWithScore && figures.length > 0);
    if (!found && figures.length === 0 && !startsWithScore) return undefined;
    if (!found) continue;
    figures.push({ section: found.section, text: found.text });
    rests.push(text.slice(done, index));
    done = found.end;
  }
  rests.push(text.slice(done));
  const isProse = (rest: string): boolean =>
    !/^\s*[,;|]/.test(rest) &&
    (rest.match(/\p{L}+/gu) ?? []).filter((word) => !vocabulary.attribute(word)).length > (/\d/.test(rest) ? 3 : 0);
  if (figures.length === 0 || rests.some(isProse)) return undefined;
  if (!startsWithScore && /\p{L}/u.test(rests[0] ?? "")) return undefined;
  const rest = rests.map((part) => part.replaceAll(/^[\s,;|.•·]+|[\s,;|•·]+$/g, "")).filter(Boolean);
  return { figures, rest: rest.join(", ") };
}

/** Among pools, and with no other score after it, `Luck 2` is the pool and not the attribute. */
function figureAt(text: string, start: number, vocabulary: Vocabulary, isAmongPools: boolean): Found | undefined {
  const tail = text.slice(start);
  for (let count = LONGEST_NAME; count > 0; count--) {
    const [name] = new RegExp(String.raw`^\p{L}+(?:\.?[ -]\p{L}+){${count - 1}}`, "u").exec(tail) ?? [];
    if (!name) continue;
    if (vocabulary.attribute(name)) {
      const scores = text.match(/\p{L}+/gu)?.filter((word) => vocabulary.attribute(word)) ?? [];
      if (!isAmongPools || scores.length > 1) continue;
    }
    const found = valueOf(name, tail.slice(name.length), vocabulary);
    if (found) return { ...found, end: start + name.length + found.end };
  }
  return undefined;
}

function valueOf(name: string, after: string, vocabulary: Vocabulary): Found | undefined {
  const label = vocabulary.section(name);
  if (label === "size") {
    const [found = "", size = ""] = WORD.exec(after) ?? [];
    return vocabulary.size(size) ? { section: "size", text: size, end: found.length } : undefined;
  }
  const section = sectionOf(name, vocabulary);
  if (!section) return undefined;
  const [dash] = DASH.exec(after) ?? [];
  if (dash) return { section, text: "", end: dash.length };

  const [found = "", number] = NUMBER.exec(after) ?? [];
  if (!number) return undefined;
  const [measure = "", unit = ""] = /^ ?(\p{L}+)\.?/u.exec(after.slice(found.length)) ?? [];
  const units = vocabulary.isDistance(unit) ? measure : "";
  const [aside = ""] = /^ ?\([^()]*\)/.exec(after.slice(found.length + units.length)) ?? [];
  const value = `${number}${units}${aside}`;
  const text = section === "fixed" || section === "skills" ? `${name} ${value}` : value;
  return { section, text, end: found.length + units.length + aside.length };
}

/** Where a number under this name or heading belongs. */
export function sectionOf(name: string, vocabulary: Vocabulary): Section | undefined {
  const label = vocabulary.section(name);
  if (label === "level" || label === "armor") return label;
  if (vocabulary.small(name) === "armorWord") return "armor";
  if (vocabulary.number(name)) return "fixed";
  const printsSkills = vocabulary.words.ruleset.npcSkills !== undefined;
  return printsSkills && (vocabulary.skill(name) ?? vocabulary.npcSkill(name)) ? "skills" : undefined;
}
