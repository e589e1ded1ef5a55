import type { LootActor } from "../../../data/types.ts";
import { onDemand } from "../../../on-demand.ts";
import type { Contents } from "../../base/view-sheet.ts";
import { InventorySheet } from "./inventory-sheet.ts";

const contents = onDemand(() => import("./loot-contents.ts"));

export class LootSheet extends InventorySheet {
  static override DEFAULT_OPTIONS = { classes: ["rs-loot"], position: { width: 480, height: 600 } };

  get loot(): LootActor {
    return this.document as LootActor;
  }

  protected loadContents(): Promise<Contents<LootSheet>> {
    return contents.lootContents(this);
  }
}
