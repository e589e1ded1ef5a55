import { onDemand } from "../../../on-demand.ts";
import { EffectViewSheet, type Contents } from "../../base/view-sheet.ts";

const contents = onDemand(() => import("./effect-contents.ts"));

/** An effect editor that offers the targets by name, so that nobody has to type a path. */
export class EffectSheet extends EffectViewSheet {
  static override DEFAULT_OPTIONS = { classes: ["rs-effect"], position: { width: 520 } };

  protected loadContents(): Promise<Contents<EffectSheet>> {
    return contents.effectContents(this);
  }
}
