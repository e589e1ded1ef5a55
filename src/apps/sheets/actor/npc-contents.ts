import { signed, t, term } from "../../../i18n.ts";
import { onDemand } from "../../../on-demand.ts";
import { setTier } from "../../../play/character/tier.ts";
import { dataOf } from "../../base/clicks.ts";
import { part } from "../../base/templates.ts";
import type { Contents } from "../../base/view-sheet.ts";
import { standingNotes } from "../../standing-notes.ts";
import { STAT_BLOCK_PART, statBlockView } from "./stat-block-view.ts";
import { attributesView } from "./attributes-view.ts";
import { creatureContents, tabViews } from "./creature-contents.ts";
import type { CreatureSheet, Looking } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import { vitalsView } from "./vitals-view.ts";

const copying = onDemand(() => import("../../../tools/importer/copy-window.ts"));

export function npcContents(sheet: CreatureSheet): Contents<CreatureSheet> {
  return creatureContents(sheet, {
    parts: {
      header: part("npc/header", "base/control"),
      vitals: part("actor/npc-vitals", "base/control", "actor/pool", "actor/stats"),
      play: STAT_BLOCK_PART,
    },
    clicks: {
      toggleTier: ({ document: actor }, control) =>
        setTier(actor, control.ariaPressed === "true" ? null : dataOf(control, "choice")),
      copyAsText: ({ document: actor }) => copying.copyAsText(actor),
    },
    views(looking) {
      const { img, isOwner } = looking.actor;
      return {
        header: { ...headerView(looking), img, isOwner, tiers: tierSwitches(looking) },
        vitals: vitalsView(looking),
        attributes: attributesView(looking),
        ...tabViews(sheet, looking, statBlockView),
      };
    },
  });
}

function tierSwitches({ actor: { system } }: Looking): object[] {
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
