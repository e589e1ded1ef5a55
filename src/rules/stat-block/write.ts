import { isPlainName } from "./figures.ts";
import { linesIn } from "./lines.ts";
import { nameRank, RANK } from "./names.ts";
import { AS_JSON, ITEM_SECTIONS, type ItemEntry, type SkillEntry, type StatBlock, type Words } from "./stat-block.ts";
import { secretStart, quote } from "../text/pasted-text.ts";
import { Vocabulary } from "./vocabulary.ts";

/** Text that `readBlocks` reads back as the same block, alone or among others. */
export function writeBlock(block: StatBlock, words: Words): string {
  const labelled = (section: keyof Words["sections"], text: string | number | undefined): string[] =>
    text ? [`${words.sections[section][0]}: ${text}`] : [];
  const listed = (section: keyof Words["sections"], entries: string[]): string[] =>
    labelled(section, entries.join(", "));
  const notes = (section: "notes" | "publicNotes"): string[] =>
    // Behind `>`, a note stays a note, whatever figures or labels it holds.
    block[section].some((line, index) => index > 0 || /[^\p{L} .,!?'’]/u.test(line) || needsBackslash(section, line))
      ? [
          `${words.sections[section][0]}:`,
          ...block[section].map((line) => `> ${needsBackslash(section, line) ? "\\" : ""}${line}`),
        ]
      : labelled(section, block[section][0]);

  const { name, tier, powerRank = 0 } = block;
  const vocabulary = new Vocabulary(words);
  const [first] = quote(name) === name && isPlainName(name, vocabulary) ? linesIn([name], 1, vocabulary) : [];
  const standsAlone = first && nameRank(first, vocabulary) >= RANK.apart;
  const scores = Object.entries(block.scores).map(([key, score]) => `${abbreviation(key, words)} ${score}`);
  const skills = Object.entries(block.skills).map(([key, skill]) => skillText(key, skill, words));
  const unitOf = (key: string): string => (words.ruleset.stats[key]?.unit === "m" ? ` ${words.units.metres[0]}` : "");
  const fixed = Object.entries(block.fixed).map(([key, value]) => `${words.numbers[key]?.[0]} ${value}${unitOf(key)}`);
  return [
    ...(standsAlone ? [name] : labelled("name", JSON.stringify(name))),
    scores.join(", "),
    ...listed("skills", skills),
    ...ITEM_SECTIONS.flatMap((section) =>
      listed(section, block.items.filter((item) => item.section === section).map(itemText)),
    ),
    ...labelled("armor", block.armor),
    ...labelled("level", block.level),
    ...labelled("size", block.size && words.sizes?.[block.size]?.[0]),
    ...listed(
      "trained",
      Object.keys(block.trained ?? {}).map((key) => words.numbers[key]?.[0] ?? key),
    ),
    ...labelled("powerRank", words.ranks[powerRank]),
    ...labelled("tier", tier && words.tiers[tier]?.[0]),
    ...listed("fixed", fixed),
    ...labelled("money", block.money),
    ...notes("publicNotes"),
    ...notes("notes"),
  ].join("\n");
}

/** A backslash keeps public a line that is not plain prose, and is dropped when the line is read. */
function needsBackslash(section: string, line: string): boolean {
  return line.startsWith("\\") || (section === "publicNotes" && secretStart(line) >= 0);
}

function abbreviation(key: string, { attributes }: Words): string {
  return attributes[key]?.at(-1) ?? key;
}

/** A skill's rank, or the number that stands in its place. */
function skillLevel({ rank, fixed }: SkillEntry, { ruleset, ranks, rankNames }: Words): string {
  if (fixed === undefined) return rankNames?.[rank] ?? (ranks[rank] || `${rank}`);
  return ruleset.mechanic.aim === "over" ? `${fixed < 0 ? "" : "+"}${fixed}` : `${fixed}%`;
}

function skillText(key: string, skill: SkillEntry, words: Words): string {
  const { note, label, attributes = [] } = skill;
  const numeral = skillLevel(skill, words);
  if (label !== undefined && skill.fixed !== undefined && label === words.npcSkills?.[key]?.[0])
    return `${label} ${numeral}`;
  if (label === undefined) return `${words.skills[key]?.[0]} ${numeral}${note ? ` (${JSON.stringify(note)})` : ""}`;
  return `${JSON.stringify(label)} ${numeral} (${attributes.map((each) => abbreviation(each, words)).join("/")})`;
}

function itemText({ name, quantity, type, details }: ItemEntry): string {
  const figures = Object.entries(details).map(
    ([path, value]) =>
      `${path}: ${AS_JSON.includes(path) || /^[a-z\d.+-]+(?: [a-z\d+-]+)*$/i.test(value) ? value : JSON.stringify(value)}`,
  );
  const described = [...(type ? [type] : []), ...figures].join(", ");
  return `${quantity === null ? "" : `${quantity} x `}${quote(name)}${described ? ` [${described}]` : ""}`;
}
