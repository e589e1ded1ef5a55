import { onDemand } from "../../../on-demand.ts";
import type { Contents } from "../../base/view-sheet.ts";
import { CreatureSheet } from "./creature-sheet.ts";

const contents = onDemand(() => import("./npc-contents.ts"));

/** A stat block in which everything rolls. */
export class NpcSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = { classes: ["rs-npc"], position: { width: 480, height: 600 } };

  protected loadContents(): Promise<Contents<CreatureSheet>> {
    return contents.npcContents(this);
  }
}
