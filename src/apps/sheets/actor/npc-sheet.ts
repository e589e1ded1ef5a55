import { t, term } from "../../../i18n.ts";
import { setCompanion } from "../../../play/character/companion.ts";
import { setTier } from "../../../play/character/tier.ts";
import { signed } from "../../../rules/text/numerals.ts";
import { actions, dataOf } from "../../base/clicks.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { part } from "../../base/templates.ts";
import { standingNotes } from "../../standing-notes.ts";
import { CreatureSheet, TAB_PARTS, type PartView, type SheetContext } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import { PLAY_PARTIALS } from "./play-view.ts";
import { statBlockView } from "./stat-block-view.ts";
import { vitalsView } from "./vitals-view.ts";

type TierSwitch = Record<"key" | "label" | "explain", string> & { active: boolean };

/** A stat block in which everything rolls. Attacks come first, and a pool that the NPC lacks shows only while editing. */
export class NpcSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-npc"],
    position: { width: 480, height: 600 },
    actions: actions<NpcSheet>({
      toggleTier: ({ document: actor }, control) =>
        setTier(actor, control.ariaPressed === "true" ? null : dataOf(control, "choice")),
      async toggleCompanion(sheet, control) {
        const companion = await setCompanion(sheet.document, control.ariaPressed !== "true");
        if (companion === sheet.document) return;
        await Promise.all([sheet.close(), openSheet(companion)]);
      },
    }),
  };

  static override PARTS = {
    header: part("npc/header", "base/control", "base/portrait", "actor/states", "actor/details"),
    vitals: part("actor/npc-vitals", "base/control", "actor/pool", "actor/stats"),
    attributes: part("actor/attributes", "actor/attribute", "base/control"),
    tabs: part("actor/tabs"),
    play: part("npc/stat-block", ...PLAY_PARTIALS),
    ...TAB_PARTS,
  };

  protected override partView(partId: string, context: SheetContext): PartView {
    if (partId === "header")
      return { ...headerView(context), tiers: tierSwitches(context), companion: companionSwitch(context) };
    if (partId === "vitals" && !context.editing) {
      const vitals = vitalsView(context);
      return { ...vitals, pools: vitals.pools.filter(({ max, field }) => max !== 0 || field.value !== 0) };
    }
    return partId === "play" ? statBlockView(context) : super.partView(partId, context);
  }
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
