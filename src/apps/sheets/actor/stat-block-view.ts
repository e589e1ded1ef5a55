import { t } from "../../../i18n.ts";
import { numberField, type Field } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { stackText } from "../../words.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { explanationOf } from "./details.ts";
import { bySort } from "./item-clicks.ts";
import { playView, type PlayView } from "./play-view.ts";
import type { SkillRow } from "./skills-view.ts";
import { overrideFields } from "./traits-view.ts";

interface StatBlockView extends PlayView {
  overrides?: Field[];
  untrained?: SkillRow[];
  runs?: { label: string; items: Record<"text" | "explain", string>[] }[];
  biography?: string;
}

/** What a turn needs, with only trained skills in view, and then all else that the NPC has, as running text. */
export async function statBlockView(context: SheetContext): Promise<StatBlockView> {
  const { actor, editing } = context;
  const play = playView(context);
  if (editing) return { ...play, overrides: [...overrideFields(context, { all: true }), ...powerRankField(context)] };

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
        explain: explanationOf(item, actor.system.creature.ruleset),
        text: stackText(item.name, item.isPhysical() ? item.system.quantity : 1),
      })),
    })),
    biography: notes.html,
  };
}

function powerRankField({ actor: { system } }: SheetContext): Field[] {
  const { npcs } = system.creature.ruleset;
  const max = npcs?.rankIs === "powerRank" && npcs.ranks;
  return max ? [numberField("system.powerRank", t("Npc.powerRank"), system._source.powerRank, { min: 0, max })] : [];
}
