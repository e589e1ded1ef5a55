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
import { Catalogue, type ItemData } from "./catalogue.ts";
import { paragraphs } from "./html.ts";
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

export function worded({ line, kind, text, npc }: Problem): Imported["problems"][number] {
  const message = t(`StatBlock.problem.${kind}`, { text: shortened(text) });
  return {
    line,
    message: npc && kind !== "noName" ? t("StatBlock.about", { name: shortened(npc), message }) : message,
  };
}

export function shortened(text: string, length = QUOTED_LENGTH): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function actorData(block: StatBlock, ruleset: Ruleset, catalogue: Catalogue): object {
  const { name, scores, skills, items, armor, fixed, notes, publicNotes, ...singles } = block;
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
    items: itemsOf({ items, armor }, catalogue).map((item) => structuredClone(item)),
  };
}

/** The items that an NPC gets. A printed Armor Rating is natural armor, unless the suit that it wears gives just that. */
export function itemsOf({ items, armor }: Pick<StatBlock, "items" | "armor">, catalogue: Catalogue): ItemData[] {
  const listed = items.flatMap((entry) => catalogue.itemFor(entry) ?? []);
  const suit = listed.find(({ type, system }) => type === "armor" && system.kind !== "shield");
  if (!armor || suit?.system.rating === armor) return listed;
  const details = { rating: `${armor}`, bulk: "0", natural: "true" };
  const name = t("StatBlock.naturalArmor");
  const natural = catalogue.itemFor({ section: "gear", name, quantity: null, type: "armor", details });
  // Only one suit counts, and the printed number is the whole of it.
  const others = listed.map((item) =>
    item === suit ? { ...item, system: { ...item.system, carry: "carried" } } : item,
  );
  return natural ? [natural, ...others] : listed;
}
