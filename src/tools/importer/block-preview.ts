import { hasTerm, t, term } from "../../i18n.ts";
import type { Catalogue } from "./catalogue.ts";
import { wordsOf } from "./words.ts";
import { numeral } from "../../rules/text/numerals.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { ITEM_SECTIONS, type Section, type StatBlock } from "../../rules/stat-block/stat-block.ts";

import { stackText } from "../../apps/words.ts";

const SHOWN_LENGTH = 400;

/** What a stat block was understood to be, with the names of the items that it will really get. */
export function blockPreview(block: StatBlock, ruleset: Ruleset, catalogue: Catalogue): object {
  const words = wordsOf(ruleset, catalogue);
  const line = (section: Section, parts: readonly (string | number | undefined)[], joint = ", "): object[] => {
    const text = parts.filter(Boolean).join(joint);
    const shown = text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text;
    return text ? [{ label: words.sections[section][0], text: shown }] : [];
  };
  const skills = Object.entries(block.skills).map(
    ([key, { rank, label }]) => `${label ?? words.skills[key]?.[0]} ${words.rankNames?.[rank] ?? numeral(rank)}`,
  );
  const items = ITEM_SECTIONS.flatMap((section) => {
    const found = block.items.flatMap((entry) => (entry.section === section && catalogue.itemFor(entry)) || []);
    return line(
      section,
      found.map(({ name, system }) => stackText(name, Number(system.quantity ?? 1))),
    );
  });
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

export function exampleText(ruleset: Ruleset): string {
  return hasTerm(ruleset, "statBlock") ? term(ruleset, "statBlock") : "";
}
