import { t, term } from "../../../i18n.ts";
import { setCompanion } from "../../../play/character/companion.ts";
import { setTier } from "../../../play/character/tier.ts";
import { signed } from "../../../rules/text/numerals.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { clicksOn, type SheetContents } from "../../base/sheet-contents.ts";
import { standingNotes } from "../../standing-notes.ts";
import { creatureContents } from "./creature-contents.ts";
import type { SheetContext } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import type { NpcSheet } from "./npc-sheet.ts";
import { statBlockView } from "./stat-block-view.ts";
import { vitalsView } from "./vitals-view.ts";

type TierSwitch = Record<"key" | "label" | "explain", string> & { active: boolean };

const NPC_CLICKS: Record<string, Click<NpcSheet>> = {
  toggleTier: ({ document: actor }, control) =>
    setTier(actor, control.ariaPressed === "true" ? null : dataOf(control, "choice")),
  async toggleCompanion(sheet, control) {
    const companion = await setCompanion(sheet.document, control.ariaPressed !== "true");
    if (companion === sheet.document) return;
    await Promise.all([sheet.close(), openSheet(companion)]);
  },
};

export function npcContents(sheet: NpcSheet): SheetContents {
  const creature = creatureContents(sheet);
  return {
    ...creature,
    clicks: { ...creature.clicks, ...clicksOn(sheet, NPC_CLICKS) },
    partView(partId, context: SheetContext) {
      if (partId === "header")
        return { ...headerView(context), tiers: tierSwitches(context), companion: companionSwitch(context) };
      if (partId === "vitals" && !context.editing) {
        const vitals = vitalsView(context);
        return { ...vitals, pools: vitals.pools.filter(({ max, field }) => max !== 0 || field.value !== 0) };
      }
      return partId === "play" ? statBlockView(context) : creature.partView(partId, context);
    },
  };
}

/** A GM has the switch, and others see it only while it is on. */
function companionSwitch({ actor, editable }: SheetContext): { active: boolean; locked: boolean } | null {
  const locked = !game.user.isGM || !editable || Boolean(actor.pack);
  return locked && !actor.isCompanion ? null : { active: actor.isCompanion, locked };
}

function tierSwitches({ actor: { system } }: SheetContext): TierSwitch[] {
  const { ruleset } = system.creature;
  return Object.entries(ruleset.npcs?.tiers ?? {}).map(([key, shift]) => ({
    key,
    label: term(ruleset, `tier.${key}`),
    active: key === system.tier,
    explain: [
      t("Npc.tierHint", { shift: signed(shift) }),
      ...standingNotes(ruleset, `npcs/tiers/${key}`, "default"),
    ].join("\n"),
  }));
}
