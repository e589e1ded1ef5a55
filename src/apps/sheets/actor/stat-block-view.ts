import { t } from "../../../i18n.ts";
import type { Looking } from "./creature-sheet.ts";
import { bySort } from "./item-clicks.ts";
import { PLAY_PART, playView } from "./play-view.ts";
import { overrideFields } from "./traits-view.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { templatePath, type Part } from "../../base/templates.ts";
import { stackText } from "../../../tools/npcs/stack-text.ts";

export const STAT_BLOCK_PART: Part = {
  template: templatePath("npc/stat-block"),
  templates: [PLAY_PART.template, ...(PLAY_PART.templates ?? [])],
};

/** What a turn needs, with only trained skills in view, and then all else that the NPC has, as running text. */
export async function statBlockView(looking: Looking): Promise<object> {
  const { actor, editing } = looking;
  const play = playView(looking);
  if (editing) return { ...play, overrides: [...overrideFields(looking, { all: true }), ...powerRankField(looking)] };

  const items = actor.items.contents.toSorted(bySort);
  const runs = [
    { label: t("Features.group.perk"), items: items.filter(({ type }) => type === "perk") },
    { label: t("Inventory.group.gear"), items: items.filter((item) => item.type !== "weapon" && item.isPhysical()) },
  ];
  const notes = await richTextView(actor, { name: "system.biography", label: t("Npc.notes"), editable: false });
  return {
    ...play,
    skills: play.skills.filter(({ trained }) => trained),
    untrained: play.skills.filter(({ trained }) => !trained),
    runs: runs.map(({ label, items: listed }) => ({
      label,
      items: listed.map((item) => ({
        id: item.id,
        text: stackText(item.name, item.isPhysical() ? item.system.quantity : 1),
      })),
    })),
    biography: notes.html,
  };
}

function powerRankField({ actor: { system } }: Looking): Field[] {
  const max = system.creature.ruleset.npcs?.ranks;
  return max ? [numberField("system.powerRank", t("Npc.powerRank"), system._source.powerRank, { min: 0, max })] : [];
}
