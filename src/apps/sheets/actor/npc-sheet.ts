import { onDemand } from "../../../on-demand.ts";
import type { SheetContents } from "../../base/sheet-contents.ts";
import { part } from "../../base/templates.ts";
import { CreatureSheet, TAB_PARTS, PLAY_PARTIALS } from "./creature-sheet.ts";

const contents = onDemand(() => import("./npc-contents.ts"));

/** A stat block in which everything rolls. Attacks come first, and a pool that the NPC lacks shows only while editing. */
export class NpcSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-npc"],
    position: { width: 480, height: 600 },
    // The NPC tools add theirs.
    actions: {},
  };

  static override PARTS = {
    header: part("npc/header", "base/control", "base/portrait", "actor/states", "actor/details"),
    vitals: part("actor/npc-vitals", "base/control", "actor/pool", "actor/stats"),
    attributes: part("actor/attributes", "actor/attribute", "base/control"),
    tabs: part("actor/tabs"),
    play: part("npc/stat-block", ...PLAY_PARTIALS),
    ...TAB_PARTS,
  };

  protected loadContents(): Promise<SheetContents> {
    return contents.npcContents(this);
  }
}
