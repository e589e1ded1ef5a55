import { hasTerm, t, term } from "../../i18n.ts";
import { sectionOf, type Catalogue, type ItemData } from "./catalogue.ts";
import { wordsOf } from "./words.ts";
import { numeral } from "../../rules/text/numerals.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { ITEM_SECTIONS, type Section, type Span, type StatBlock } from "../../rules/stat-block/stat-block.ts";
import { skillLevel } from "../../rules/stat-block/write.ts";
import { itemsOf, shortened } from "./import.ts";
import { stackText } from "../../apps/words.ts";

const SHOWN_LENGTH = 400;

/** What a stat block was understood to be, with the names of the items that it will really get. */
export function blockPreview(block: StatBlock, ruleset: Ruleset, catalogue: Catalogue): object {
  const words = wordsOf(ruleset, catalogue);
  const line = (section: Section, parts: readonly (string | number | undefined)[], joint = ", "): object[] => {
    const text = parts.filter(Boolean).join(joint);
    return text ? [{ label: words.sections[section][0], text: shortened(text, SHOWN_LENGTH) }] : [];
  };
  const skills = Object.entries(block.skills).map(
    ([key, skill]) => `${skill.label ?? words.skills[key]?.[0]} ${skillLevel(skill, words)}`,
  );
  const made = itemsOf(block, catalogue);
  const items = ITEM_SECTIONS.flatMap((section) =>
    line(section, made.filter(({ type }) => sectionOf(type) === section).map(itemText)),
  );
  const { name, powerRank, tier } = block;
  return {
    name,
    kind: [tier && words.tiers[tier]?.[0], powerRank && t("Npc.ofPowerRank", { rank: numeral(powerRank) })]
      .filter(Boolean)
      .join(" · "),
    scores: Object.entries(words.attributes).map(([key, spellings]) => ({
      abbreviation: spellings.at(-1),
      score: block.scores[key] ?? "?",
      missing: !(key in block.scores),
    })),
    lines: [
      ...line("skills", skills),
      ...items,
      ...line("level", [block.level]),
      ...line("size", [block.size && words.sizes?.[block.size]?.[0]]),
      ...line(
        "trained",
        Object.keys(block.trained ?? {}).map((key) => words.numbers[key]?.[0]),
      ),
      ...line(
        "fixed",
        Object.entries(block.fixed).map(([key, value]) => `${words.numbers[key]?.[0]} ${value}`),
      ),
      ...line("money", [block.money]),
      ...line("publicNotes", block.publicNotes, "\n"),
      ...line("notes", block.notes, "\n"),
    ],
  };
}

/** The lines that went to an NPC. */
export function sourceView({ from, to }: Span, lines: readonly string[]): object {
  const label = from === to ? t("StatBlock.line", { line: from }) : t("StatBlock.lines", { from, to });
  return { from, to, label, text: shortened(lines.slice(from - 1, to).join("\n"), 10 * SHOWN_LENGTH) };
}

function itemText({ name, type, system }: ItemData): string {
  const stack = stackText(name, Number(system.quantity ?? 1));
  if (type === "weapon") return `${stack} (${system.damage as string})`;
  if (type !== "armor") return stack;
  return `${stack} (${t(system.kind === "shield" ? "Item.summary.block" : "Item.summary.armor", { rating: system.rating as number })})`;
}

export function exampleText(ruleset: Ruleset): string {
  return hasTerm(ruleset, "statBlock") ? term(ruleset, "statBlock") : "";
}
