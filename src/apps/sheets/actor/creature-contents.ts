import type { CreatureActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { setCondition, shiftCondition } from "../../../play/actions/condition-value.ts";
import { setPool } from "../../../play/actions/pools.ts";
import { requirePlayable } from "../../../play/base/checks.ts";
import { enterFortune } from "../../../play/character/creation-rolls.ts";
import { assignScore } from "../../../play/character/creation.ts";
import type { Shift } from "../../../play/inventory/shift-number.ts";
import { FORTUNES } from "../../../rules/tests/fortune.ts";
import type { FieldValue } from "../../base/fields.ts";
import { richTextView, type RichTextView } from "../../base/rich-text.ts";
import { clicksOn, type SheetContents } from "../../base/sheet-contents.ts";
import { savePath, shiftPath, POOL_FIELD } from "../../base/sheet.ts";
import { listenForSkillDrags } from "../../hotbar/skill-drags.ts";
import { EFFECT_CLICKS } from "../effect/effect-list.ts";
import { inventoryContents } from "../inventory/inventory-contents.ts";
import { saveTags, TAGS_FIELD } from "../tags-field.ts";
import { setUsesLeft, shiftUsesLeft, USES_FIELD } from "./abilities-view.ts";
import { attributesView } from "./attributes-view.ts";
import { biographyView } from "./biography-view.ts";
import type { CreatureSheet, SheetContext } from "./creature-sheet.ts";
import { CONDITION_CLICKS, effectsView, VALUE_FIELD } from "./effects-view.ts";
import { featuresView } from "./features-view.ts";
import { headerView } from "./header-view.ts";
import { PLAY_CLICKS } from "./play-clicks.ts";
import { playView } from "./play-view.ts";
import { SKILL_CLICKS } from "./skills-view.ts";
import { stepPool } from "./step-pool.ts";
import { vitalsView } from "./vitals-view.ts";

interface OutlineView {
  name: string;
  img: string | null;
  notes: RichTextView;
  notice?: string;
  stored?: string[];
}

const VIEWS: Record<string, (context: SheetContext) => object> = {
  header: headerView,
  vitals: vitalsView,
  attributes: attributesView,
  play: playView,
  features: featuresView,
  effects: effectsView,
  biography: biographyView,
};

/** What the sheets of characters and of NPCs share. */
export function creatureContents(sheet: CreatureSheet): SheetContents {
  const actor = sheet.creature;
  const inventory = inventoryContents(sheet);
  return {
    ...inventory,
    clicks: {
      ...inventory.clicks,
      ...clicksOn(sheet, { ...PLAY_CLICKS, ...SKILL_CLICKS, ...EFFECT_CLICKS, ...CONDITION_CLICKS }),
    },
    partView(partId, context: SheetContext) {
      if (partId === "outline") return outlineView(actor);
      return partId === "inventory" ? inventory.partView(partId, context) : VIEWS[partId]?.(context);
    },
    listen(frame) {
      inventory.listen?.(frame);
      listenForSkillDrags(frame, actor);
    },
    saveField: (name, value) => saveField(actor, name, value),
    shiftField: (shift) => shiftField(actor, shift),
  };
}

async function saveField(actor: CreatureActor, name: string, value: FieldValue): Promise<unknown> {
  if (name === TAGS_FIELD) return saveTags(actor, value);
  const pool = POOL_FIELD.exec(name)?.[1];
  if (pool) return setPool(actor, pool, Number(value));
  const [, itemId, abilityId] = USES_FIELD.exec(name) ?? [];
  if (itemId && abilityId) return setUsesLeft(requirePlayable(actor), itemId, abilityId, Number(value));
  const [, condition] = VALUE_FIELD.exec(name) ?? [];
  if (condition) return setCondition(actor, condition, Number(value));
  const [, assigned] = /^assign\.(\w+)$/.exec(name) ?? [];
  if (assigned) return assignScore(requirePlayable(actor), assigned, Number(value));
  const kind = FORTUNES.find((each) => name === `system.fortune.${each}`);
  if (kind) return enterFortune(requirePlayable(actor), kind, `${value}`);
  return savePath(actor, name, /^system\.skills\..*\.rank$/.test(name) ? Number(value) : value);
}

async function shiftField(actor: CreatureActor, shift: Shift): Promise<unknown> {
  const pool = POOL_FIELD.exec(shift.path)?.[1];
  if (pool) return stepPool(actor, pool, shift.step);
  const [, itemId, abilityId] = USES_FIELD.exec(shift.path) ?? [];
  if (itemId && abilityId) return shiftUsesLeft(requirePlayable(actor), itemId, abilityId, shift);
  const [, condition] = VALUE_FIELD.exec(shift.path) ?? [];
  return condition ? shiftCondition(actor, condition, shift.step) : shiftPath(actor, shift);
}

/** All that shows to a user with limited permission, and of an actor whose game this release does not know. */
async function outlineView(actor: CreatureActor): Promise<OutlineView> {
  const { name, img, limited, system } = actor;
  const notes = await richTextView(actor, {
    name: "system.publicNotes",
    label: t("Sheet.publicNotes"),
    editable: false,
  });
  if (limited) return { name, img, notes };
  const scores = Object.entries(system._source.attributes).map(([key, { score }]) => `${key} ${score}`);
  const items = actor.items.contents.map((item) => item.name);
  return {
    name,
    img,
    notes,
    notice: t("Refusal.unknownRuleset", { name, ruleset: system.ruleset }),
    stored: [...scores, ...items],
  };
}
