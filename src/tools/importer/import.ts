import { t } from "../../i18n.ts";
import { Refusal } from "../../play/commands/refusal.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";
import { mapValues } from "../../rules/records.ts";
import { readBlocks } from "../../rules/stat-block/read.ts";
import {
  OverLimit,
  STAT_BLOCK_LIMITS,
  type Problem,
  type Reading,
  type StatBlock,
} from "../../rules/stat-block/stat-block.ts";
import { worldRuleset } from "../../settings.ts";
import { Catalogue } from "./catalogue.ts";
import { wordsOf } from "./words.ts";

/** How much of a text a message quotes. The notes keep all of it. */
const QUOTED_LENGTH = 80;

export interface Imported {
  actors: object[];
  problems: { line: number; message: string }[];
}

/** Creates nothing. */
export async function readStatBlocks(text: string): Promise<Imported> {
  if (typeof text !== "string") throw new Refusal("notText");
  const ruleset = worldRuleset();
  const catalogue = await Catalogue.load();
  const { blocks, problems } = readPasted(text, ruleset, catalogue);
  return { actors: blocks.map((block) => actorData(block, ruleset, catalogue)), problems: problems.map(worded) };
}

export function readPasted(text: string, ruleset: Ruleset, catalogue: Catalogue): Reading {
  try {
    return readBlocks(text, wordsOf(ruleset, catalogue));
  } catch (error) {
    if (!(error instanceof OverLimit)) throw error;
    const counts = mapValues(STAT_BLOCK_LIMITS, (count) => count.toLocaleString(game.i18n.lang));
    throw new Refusal(`over.${error.limit}`, { ...counts, megabytes: STAT_BLOCK_LIMITS.bytes / 1e6 });
  }
}

export function worded({ line, kind, text }: Problem): Imported["problems"][number] {
  const quoted = text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text;
  return { line, message: t(`StatBlock.problem.${kind}`, { text: quoted }) };
}

export function actorData(block: StatBlock, ruleset: Ruleset, catalogue: Catalogue): object {
  const { name, scores, skills, items, fixed, notes, publicNotes, ...singles } = block;
  return {
    name,
    type: "npc",
    system: {
      ruleset: ruleset.id,
      attributes: mapValues(scores, (score) => ({ score })),
      skills,
      overrides: fixed,
      biography: paragraphs(notes),
      publicNotes: paragraphs(publicNotes),
      ...singles,
    },
    items: items.map((entry) => structuredClone(catalogue.itemFor(entry))),
  };
}

function paragraphs(lines: readonly string[]): string {
  return lines.map((line) => `<p>${foundry.utils.escapeHTML(line)}</p>`).join("");
}
