import { knownItem } from "../../data/item/disguise.ts";
import type { PlayableActor } from "../../data/types.ts";
import { prepareSkills } from "../../rules/creature/skills.ts";
import { own } from "../../rules/records.ts";
import { Refusal } from "../../rules/refusal.ts";
import type { SkillEntry, StatBlock } from "../../rules/stat-block/stat-block.ts";
import { writeBlock } from "../../rules/stat-block/write.ts";
import { Catalogue } from "./catalogue.ts";
import { parsed, textLines } from "./html.ts";
import { wordsOf } from "./words.ts";

/** Stored values, not prepared ones: an effect or the Elite switch must not be written into the scores. */
export async function writeStatBlock(actor: Actor.Implementation): Promise<string> {
  if (!(actor instanceof Actor.implementation)) throw new Refusal("noActor");
  const { name } = actor;
  if (!actor.isPlayable()) throw new Refusal("notCreature", { name });
  if (!actor.isOwner) throw new Refusal("notOwner", { name });
  const catalogue = await Catalogue.load(actor.system.creature.ruleset);
  return writeBlock(blockOf(actor, catalogue), wordsOf(actor.system.creature.ruleset, catalogue));
}

function blockOf({ system, items, _source: { name } }: PlayableActor, catalogue: Catalogue): StatBlock {
  const { creature, _source: stored } = system;
  const { ruleset } = creature;
  const skills: Record<string, SkillEntry> = {};
  for (const [key, { rank, fixed, note, label, attributes }] of Object.entries(prepareSkills(ruleset, stored.skills))) {
    if (!own(ruleset.skills, key)) skills[key] = { rank, fixed, label, attributes };
    else if (rank > 0 || note || fixed !== undefined) skills[key] = { rank, fixed, note };
  }
  const fixed = Object.entries(stored.overrides).flatMap(([key, value]) =>
    value !== null && (own(ruleset.pools, key) ?? own(ruleset.stats, key)) ? [[key, value] as const] : [],
  );

  const biography = parsed(stored.biography);
  const publicNotes = parsed(stored.publicNotes);
  // As text, a secret in the public notes would be one no longer.
  biography.append(...publicNotes.querySelectorAll("section.secret:not(.revealed)"));
  return {
    name,
    scores: system.asPayer(creature).storedScores,
    skills,
    items: items.contents.map((item) => catalogue.entryFor(knownItem(item))),
    fixed: Object.fromEntries(fixed),
    level: ruleset.levels && creature.level,
    size: ruleset.sizes?.keys.find((key) => key === stored.size),
    trained: Object.fromEntries(
      Object.entries(stored.trained).filter(([key, is]) => is && own(ruleset.stats, key)?.trained),
    ),
    powerRank: stored.powerRank,
    tier: system.tierShift ? stored.tier : undefined,
    money: stored.money,
    notes: textLines(biography),
    publicNotes: textLines(publicNotes),
  };
}
