import { actions, dataOf } from "../base/clicks.ts";
import { part } from "../base/templates.ts";
import type { Views } from "../base/view-window.ts";
import { ADVANCEMENT_CLICKS } from "./advancement-clicks.ts";
import { attributesView } from "./attributes-view.ts";
import { CREATION_CLICKS } from "./creation-clicks.ts";
import { CreatureSheet, type Looking } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import { playView } from "./play-view.ts";
import { vitalsView } from "./vitals-view.ts";

export class CharacterSheet extends CreatureSheet {
  static override DEFAULT_OPTIONS = {
    classes: ["rs-character"],
    position: { width: 900, height: 670 },
    actions: actions<CharacterSheet>({
      ...CREATION_CLICKS,
      ...ADVANCEMENT_CLICKS,
      toggleFree(sheet) {
        sheet.#free = !sheet.#free;
        return sheet.render();
      },
      chooseKit(sheet, control) {
        sheet.#kit = dataOf(control, "kit");
        return sheet.render();
      },
    }),
  };

  static override PARTS = {
    ...super.PARTS,
    vitals: part("actor/vitals", "base/control", "actor/pool", "actor/stats"),
    creation: part("actor/creation", "base/control", "base/field", "actor/skills"),
    advancement: part("actor/advancement", "actor/offer"),
  };

  #kit: string | null = null;
  #free = false;

  protected creatureViews(looking: Looking): Views {
    const creating = looking.editable && looking.actor.system.creating;
    const shown = creating ? { ...looking, editing: true } : looking;
    const { advancement } = looking.actor.system.creature.ruleset;
    const extra = advancement && {
      advancement: async () => (await import("./advancement-view.ts")).advancementView(looking, this.#free),
    };
    return {
      header: { ...headerView(shown), creating },
      vitals: vitalsView(looking),
      attributes: attributesView(shown, creating),
      ...(creating
        ? { creation: import("./creation-view.ts").then(({ creationView }) => creationView(looking, this.#kit)) }
        : this.tabViews(looking, playView, extra)),
    };
  }
}
