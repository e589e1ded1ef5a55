import { onDemand } from "../../../on-demand.ts";
import type { Contents } from "../../base/view-sheet.ts";
import { CreatureSheet } from "./creature-sheet.ts";

const contents = onDemand(() => import("./character-contents.ts"));

export class CharacterSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = { classes: ["rs-character"], position: { width: 900, height: 670 } };

  protected loadContents(): Promise<Contents<CreatureSheet>> {
    return contents.characterContents(this);
  }
}
