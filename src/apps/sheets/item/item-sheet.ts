import { onDemand } from "../../../on-demand.ts";
import { ItemViewSheet, type Contents } from "../../base/view-sheet.ts";

const contents = onDemand(() => import("./item-contents.ts"));

export class RealmspireItemSheet extends ItemViewSheet {
  static override DEFAULT_OPTIONS = { classes: ["rs-item"], position: { width: 480 } };

  protected loadContents(): Promise<Contents<RealmspireItemSheet>> {
    return contents.itemContents(this);
  }
}
