import { dataOf } from "../../base/clicks.ts";
import { part } from "../../base/templates.ts";
import type { Contents } from "../../base/view-sheet.ts";
import { ADVANCEMENT_CLICKS } from "./advancement-clicks.ts";
import { advancementView } from "./advancement-view.ts";
import { attributesView } from "./attributes-view.ts";
import { CREATION_CLICKS } from "./creation-clicks.ts";
import { creationView } from "./creation-view.ts";
import { creatureContents, tabViews } from "./creature-contents.ts";
import type { CreatureSheet } from "./creature-sheet.ts";
import { headerView } from "./header-view.ts";
import { playView } from "./play-view.ts";
import { vitalsView } from "./vitals-view.ts";

export function characterContents(sheet: CreatureSheet): Contents<CreatureSheet> {
  let kit: string | null = null;
  let free = false;
  return creatureContents(sheet, {
    parts: {
      vitals: part("actor/vitals", "base/control", "actor/pool", "actor/stats"),
      creation: part("actor/creation", "base/control", "base/field", "actor/skills"),
      advancement: part("actor/advancement", "actor/offer"),
    },
    clicks: {
      ...CREATION_CLICKS,
      ...ADVANCEMENT_CLICKS,
      toggleFree() {
        free = !free;
        return sheet.render();
      },
      chooseKit(_, control) {
        kit = dataOf(control, "kit");
        return sheet.render();
      },
    },
    views(looking) {
      const creating = looking.editable && looking.actor.system.creating;
      const shown = creating ? { ...looking, editing: true } : looking;
      const { advancement } = looking.actor.system.creature.ruleset;
      const extra = advancement && {
        advancement: () => advancementView(looking, free),
      };
      return {
        header: { ...headerView(shown), creating },
        vitals: vitalsView(looking),
        attributes: attributesView(shown, creating),
        ...(creating ? { creation: creationView(looking, kit) } : tabViews(sheet, looking, playView, extra)),
      };
    },
  });
}
