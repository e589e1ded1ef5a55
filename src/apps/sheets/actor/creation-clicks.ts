import { rollScores } from "../../../play/character/creation-rolls.ts";
import { finishCreation, stepScore } from "../../../play/character/creation.ts";
import { requirePlayable } from "../../../play/commands/refusal.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import type { CreatureSheet } from "./creature-sheet.ts";

export const CREATION_CLICKS: Record<string, Click<CreatureSheet>> = {
  async stepScore(sheet, control) {
    await stepScore(requirePlayable(sheet.document), dataOf(control, "attribute"), Number(control.dataset.step));
  },
  toggleSkill(sheet, control) {
    const key = dataOf(control, "skill");
    return sheet.saveField(`system.skills.${key}.rank`, sheet.creature.system.skills[key]?.rank ? 0 : 1);
  },
  rollScores: (sheet) => rollScores(sheet.document),
  forgetRolls: (sheet) => sheet.document.update({ system: { rolled: [] } }),
  finishCreation: (sheet, control) => finishCreation(sheet.document, dataOf(control, "kit")),
};
