import { changesOf } from "../../../compat/effect-changes.ts";
import { durationOf, roundsOf, secondsLeft } from "../../../compat/effect-duration.ts";
import { actorOf } from "../../../data/bearer.ts";
import { givenOf } from "../../../data/given-effect.ts";
import { givesEffectsOnUse } from "../../../data/item/item-abilities.ts";
import { lightOf } from "../../../data/light.ts";
import { hasRunOut } from "../../../data/timed-effect.ts";
import { counted, t } from "../../../i18n.ts";
import { combatOf } from "../../../play/combat/combatants.ts";
import { lastRoundOf } from "../../../play/combat/durations.ts";
import { requireSaved } from "../../../play/commands/refusal.ts";
import type { Ruleset } from "../../../rules/games/ruleset.ts";
import { rulesetOf, worldRuleset } from "../../../settings.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { openSheet } from "../../base/open-sheet.ts";
import { confirmDeletion } from "../../dialogs/question.ts";
import { timeLeftText } from "../../time-text.ts";
import { changeProblem, describeChange, effectTargets } from "./change-text.ts";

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
  const actor = actorOf(bearer);
  const targets = effectTargets(ruleset, actor);
  // What an ability gave is kept after its time only for Undo.
  const listed = effects.filter((effect) => !(givenOf(effect) && hasRunOut(effect)));
  return listed.map((effect) => ({
    id: effect.id,
    uuid: effect.uuid,
    parentId: effect.parent === bearer ? "" : effect.parent?.id,
    name: effect.name,
    img: effect.img,
    on: !effect.disabled,
    source: effect.parent === bearer ? originText(effect) : effect.parent?.name,
    dormant: bearer instanceof Actor && effect.parent instanceof Item && effect.isSuppressed && !hasRunOut(effect),
    isGiven: effect.parent instanceof Item && givesEffectsOnUse(effect.parent),
    problem: changesOf(effect)
      .map((change) => changeProblem(ruleset, change, actor))
      .find(Boolean),
    summary: changesOf(effect)
      .map((change) => `${targets.get(change.key) ?? change.key} ${describeChange(ruleset, change, actor)}`.trim())
      .concat(reachText(effect), durationText(effect))
      .join(", "),
  }));
}

function reachText(effect: ActiveEffect.Implementation): string[] {
  const light = lightOf(effect);
  return light ? [t("Light.reach", light)] : [];
}

function durationText(effect: ActiveEffect.Implementation): string[] {
  const [rounds, round] = [roundsOf(effect), lastRoundOf(effect)];
  const { count, units } = durationOf(effect);
  const seconds = !effect.disabled && actorOf(effect.parent) ? secondsLeft(effect) : null;
  if (seconds !== null) return [timeLeftText(seconds)];
  if (rounds === null) return count === null ? [] : [`${t(`Effect.unit.${units}`)}: ${count}`];
  const actor = actorOf(effect.parent);
  const now = actor && combatOf(actor)?.round;
  if (round === null || typeof now !== "number") return [counted("Effect.lasts", rounds)];
  return [round > now ? counted("Effect.left.rounds", round - now, { round }) : t("Effect.endsNow")];
}

/** Who gave it, by the name that everyone may know. Its item is named only to those who may look at it. */
function originText(effect: ActiveEffect.Implementation): string {
  const { origin, parent, name } = effect;
  if (!(parent instanceof Actor)) return "";
  const source: unknown = origin && foundry.utils.fromUuidSync(origin, { strict: false });
  const bearer = actorOf(source);
  const names = [
    source instanceof Item && source.name !== name && source.testUserPermission(game.user, "OBSERVER") && source.name,
    givenOf(effect)?.from ?? (bearer?.testUserPermission(game.user, "LIMITED") && bearer.name),
  ].filter(Boolean);
  return names.length > 0 ? t("Effect.from", { source: names.join(", ") }) : "";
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
