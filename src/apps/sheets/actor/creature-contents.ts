import type { CreatureActor } from "../../../data/types.ts";
import { t } from "../../../i18n.ts";
import { setPool } from "../../../play/actions/pools.ts";
import { enterFortune } from "../../../play/character/creation-rolls.ts";
import { assignScore } from "../../../play/character/creation.ts";
import { requirePlayable } from "../../../play/commands/refusal.ts";
import { FORTUNES } from "../../../rules/tests/fortune.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import type { FieldValue } from "../../base/fields.ts";
import { richTextView } from "../../base/rich-text.ts";
import { part, type Part } from "../../base/templates.ts";
import { writeField, type Contents } from "../../base/view-sheet.ts";
import type { Views } from "../../base/view-window.ts";
import { listenForSkillDrags } from "../../hotbar/skill-drags.ts";
import { EFFECT_CLICKS } from "../effect/effect-list.ts";
import { HOLDER_CLICKS, listenToInventory } from "../inventory/inventory-contents.ts";
import { biographyView } from "./biography-view.ts";
import type { CreatureSheet, Looking } from "./creature-sheet.ts";
import { CONDITION_CLICKS, effectsView } from "./effects-view.ts";
import { featuresView } from "./features-view.ts";
import { INVENTORY_PART, inventoryView } from "./inventory-view.ts";
import { PLAY_CLICKS } from "./play-clicks.ts";
import { PLAY_PART } from "./play-view.ts";
import { SKILL_CLICKS } from "./skills-view.ts";

/** Each tab's view, under the name of its part. */
type Tabs = Record<string, (looking: Looking) => object>;

/** What sets one kind of creature's sheet apart. */
interface Kind extends Pick<Contents<CreatureSheet>, "parts" | "clicks"> {
  readonly views: (looking: Looking) => Views;
}

const PARTS: Record<string, Part> = {
  header: part("actor/header", "base/control"),
  attributes: part("actor/attributes", "actor/attribute", "base/control"),
  tabs: part("actor/tabs"),
  play: PLAY_PART,
  inventory: INVENTORY_PART,
  features: part("actor/features"),
  effects: part("actor/effects", "effect/list"),
  biography: part("actor/biography", "base/control", "base/field", "base/rich-text"),
  outline: part("actor/outline", "base/rich-text"),
};

const CLICKS: Record<string, Click<CreatureSheet>> = {
  ...PLAY_CLICKS,
  ...SKILL_CLICKS,
  ...HOLDER_CLICKS,
  ...EFFECT_CLICKS,
  ...CONDITION_CLICKS,
  showTab: (sheet, control) => sheet.showTab(dataOf(control, "choice")),
  toggleEditing: (sheet) => sheet.toggleEditing(),
};

/** What the character and NPC sheets share: the tabs after the first, and all that a click can do. */
export function creatureContents(sheet: CreatureSheet, kind: Kind): Contents<CreatureSheet> {
  return {
    parts: { ...PARTS, ...kind.parts },
    clicks: { ...CLICKS, ...kind.clicks },
    views() {
      const { creature: actor, isEditable: editable } = sheet;
      if (actor.limited || !actor.isPlayable()) return { outline: outlineView(actor) };
      return kind.views({ actor, editable, editing: editable && sheet.editing });
    },
    saveField: (name, value) => saveField(sheet.creature, name, value),
    listen(frame) {
      listenToInventory(sheet, frame);
      listenForSkillDrags(frame, sheet.creature);
    },
  };
}

/** The tab bar and the open tab. */
export function tabViews(
  sheet: CreatureSheet,
  looking: Looking,
  play: (looking: Looking) => object,
  extra: Tabs = {},
): Views {
  const views: Tabs = {
    play,
    inventory: (shown: Looking) => inventoryView(shown, sheet),
    features: featuresView,
    effects: effectsView,
    ...extra,
    biography: biographyView,
  };
  return {
    tabs: { tabs: Object.keys(views).map((id) => ({ id, label: t(`Sheet.tabs.${id}`), active: id === sheet.tab })) },
    [sheet.tab]: (views[sheet.tab] ?? play)(looking),
  };
}

async function saveField(actor: CreatureActor, name: string, value: FieldValue): Promise<unknown> {
  const pool = /^system\.pools\.(\w+)\.value$/.exec(name)?.[1];
  if (pool) return setPool(actor, pool, Number(value));
  const [, assigned] = /^assign\.(\w+)$/.exec(name) ?? [];
  if (assigned) return assignScore(requirePlayable(actor), assigned, Number(value));
  const kind = FORTUNES.find((each) => name === `system.fortune.${each}`);
  if (kind) return enterFortune(requirePlayable(actor), kind, `${value}`);
  return writeField(actor, name, name.endsWith(".rank") ? Number(value) : value);
}

/** All that shows to a user with limited permission, and of an actor whose game this release does not know. */
async function outlineView(actor: CreatureActor): Promise<object> {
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
