import { changesOf } from "../../../compat/effect-changes.ts";
import { durationOf, roundsOf } from "../../../compat/effect-duration.ts";
import { actorOf } from "../../../data/bearer.ts";
import { counted, t } from "../../../i18n.ts";
import { lastRoundOf } from "../../../play/combat/durations.ts";
import { requireSaved } from "../../../play/commands/refusal.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { rulesetOf, worldRuleset } from "../../../settings.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { confirmDeletion } from "../../dialogs/question.ts";
import { describeChange, effectTargets } from "./change-text.ts";

export type EffectRow = Record<"name" | "summary", string> & Record<"on" | "dormant", boolean>;

type Bearer = Actor.Implementation | Item.Implementation;

const NEW_EFFECT_ICON = "systems/realmspire/icons/sparkles.svg";

/** The game whose numbers an item or effect speaks of: its actor's, or else the world's. */
export function rulesetAround(bearer: unknown): Ruleset {
  const actor = actorOf(bearer);
  return (actor?.isCreature() ? rulesetOf(actor.system.ruleset) : undefined) ?? worldRuleset();
}

/** The model of `templates/effect/list.hbs`. */
export function effectRows(bearer: Bearer, effects: readonly ActiveEffect.Implementation[]): EffectRow[] {
  if (effects.length === 0) return [];
  const ruleset = rulesetAround(bearer);
  const targets = effectTargets(ruleset, actorOf(bearer));
  return effects.map((effect) => ({
    id: effect.id,
    uuid: effect.uuid,
    parentId: effect.parent === bearer ? "" : effect.parent?.id,
    name: effect.name,
    img: effect.img,
    on: !effect.disabled,
    source: effect.parent === bearer ? "" : effect.parent?.name,
    dormant: bearer instanceof Actor && effect.isSuppressed,
    summary: changesOf(effect)
      .map((change) => `${targets.get(change.key) ?? change.key} ${describeChange(ruleset, change)}`)
      .concat(durationText(effect))
      .join(", "),
  }));
}

function durationText(effect: ActiveEffect.Implementation): string[] {
  const [rounds, round] = [roundsOf(effect), lastRoundOf(effect)];
  const { count, units } = durationOf(effect);
  if (rounds === null) return count === null ? [] : [`${t(`Effect.unit.${units}`)}: ${count}`];
  return [round === null ? counted("Effect.lasts", rounds) : t("Effect.endsIn", { round })];
}

export const EFFECT_CLICKS: Record<string, Click<{ document: Bearer }>> = {
  async createEffect({ document: parent }) {
    const data = { name: t("Effect.new"), img: NEW_EFFECT_ICON, transfer: parent instanceof Item };
    await openSheet(
      requireSaved((await (parent as Actor.Implementation).createEmbeddedDocuments("ActiveEffect", [data]))?.[0]),
    );
  },
  editEffect: (sheet, control) => openSheet(effectAt(sheet.document, control)),
  async toggleEffect(sheet, control) {
    const effect = effectAt(sheet.document, control);
    await effect?.update({ disabled: !effect.disabled });
  },
  async deleteEffect(sheet, control, event) {
    const effect = effectAt(sheet.document, control);
    if (effect && (event.shiftKey || (await confirmDeletion(effect.name)))) await effect.delete();
  },
};

function effectAt(bearer: Bearer, control: HTMLElement): ActiveEffect.Implementation | undefined {
  const parent = bearer instanceof Actor ? (bearer.items.get(dataOf(control, "parentId")) ?? bearer) : bearer;
  return parent.effects.get(dataOf(control, "effectId"));
}
