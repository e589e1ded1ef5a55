import type { CreatureActor, PlayableActor } from "../../../data/types.ts";
import { InventorySheet } from "../inventory/inventory-sheet.ts";

/** What every view of a creature is drawn from. */
export interface Looking {
  readonly actor: PlayableActor;
  readonly editable: boolean;
  /** Scores and ranks are inputs, where otherwise they roll. */
  readonly editing: boolean;
}

export abstract class CreatureSheet extends InventorySheet {
  static override DEFAULT_OPTIONS: foundry.applications.sheets.ActorSheetV2.DefaultOptions = {
    classes: ["rs-creature"],
  };

  tab = "play";
  editing = false;

  get creature(): CreatureActor {
    return this.document as CreatureActor;
  }

  override get isEditable(): boolean {
    return super.isEditable && this.document.isPlayable();
  }

  async showTab(tab: string): Promise<void> {
    await this.saveEditors();
    this.tab = tab;
    await this.render();
  }

  async toggleEditing(): Promise<void> {
    this.editing = !this.editing;
    await this.showTab("play");
  }
}
