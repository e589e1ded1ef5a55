import { signed, t, term } from "../../i18n.ts";
import { setTier } from "../../play/npc/tier.ts";
import { actions, dataOf } from "../base/clicks.ts";
import { part } from "../base/templates.ts";
import type { Views } from "../base/view-window.ts";
import { standingNotes } from "../house-rules/standing-notes.ts";
import { STAT_BLOCK_PART, statBlockView } from "../npc/stat-block-view.ts";
import { attributesView } from "./attributes-view.ts";
import { CreatureSheet, type Looking } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import { vitalsView } from "./vitals-view.ts";

/** A stat block in which everything rolls. */
export class NpcSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-npc"],
    position: { width: 480, height: 600 },
    actions: actions<NpcSheet>({
      toggleTier: ({ document: actor }, control) =>
        setTier(actor, control.ariaPressed === "true" ? null : dataOf(control, "choice")),
      copyAsText: async ({ document: actor }) => (await import("../npc/copy-window.ts")).copyAsText(actor),
    }),
  };

  static override PARTS = {
    ...super.PARTS,
    header: part("npc/header", "base/control"),
    vitals: part("actor/npc-vitals", "base/control", "actor/pool", "actor/stats"),
    play: STAT_BLOCK_PART,
  };

  protected creatureViews(looking: Looking): Views {
    const { img, isOwner } = looking.actor;
    return {
      header: { ...headerView(looking), img, isOwner, tiers: tierSwitches(looking) },
      vitals: vitalsView(looking),
      attributes: attributesView(looking),
      ...this.tabViews(looking, statBlockView),
    };
  }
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
