import { changesOf, updateForChange } from "../../../compat/effect-changes.ts";
import {
  dataToShowIcon,
  roundsOf,
  startOf,
  updateForDuration,
  updateForStart,
} from "../../../compat/effect-duration.ts";
import { isFoundry14 } from "../../../compat/generation.ts";
import { requirePlayable, requireSaved } from "../../../play/base/checks.ts";
import { TEST_KEY_PREFIX } from "../../../rules/creature/effect-keys.ts";
import { effectModifiersOf } from "../../../rules/creature/effect-modifiers.ts";
import { worldRuleset } from "../../../settings.ts";
import { firstKey, type Checks } from "../check.ts";

// Foundry 13's numbers, since the compendia are written in its shape.
const CUSTOM = 0;
const ADD = 2;
const DOWNGRADE = 3;

/** The ids under which Foundry 14's index and its list of statuses disagree. */
function badIndexEntries(): string[] {
  const list = CONFIG.statusEffects;
  const ids = new Set([...Object.keys(list), ...list.map(({ id }) => id)]);
  return [...ids].filter((key) => Reflect.get(list, key) !== list.find(({ id }) => id === key));
}

export const EFFECT_CHECKS: Checks = {
  effects: {
    expected: { score: 2, adjust: 3, modifiers: ["boon"], whenCarried: 0 },
    async observe(scratch) {
      const actor = await scratch.creature();
      const key = firstKey(actor.system.attributes);
      const score = (): number => actor.system.attributes[key]?.score ?? NaN;
      const before = score();
      const changes = [
        { key: `system.attributes.${key}.score`, mode: ADD, value: "2" },
        { key: "system.adjust.health", mode: ADD, value: "3" },
        { key: `${TEST_KEY_PREFIX}all`, mode: CUSTOM, value: "boon" },
      ];
      const effects = [{ name: scratch.name, transfer: true, changes }];
      const charm = { name: scratch.name, type: "gear", system: { carry: "equipped" }, effects };
      const [item] = (await actor.createEmbeddedDocuments("Item", [charm as Item.CreateData])) ?? [];
      const modifiers = effectModifiersOf(requirePlayable(actor).system.creature).map(({ value }) => value);
      const worn = { score: score() - before, adjust: actor.system.adjust.health, modifiers };
      await item?.update({ system: { carry: "carried" } });
      return { ...worn, whenCarried: score() - before };
    },
  },

  effectFormulas: {
    expected: { health: 6, stored: ["2 * 3"] },
    async observe(scratch) {
      const actor = await scratch.creature();
      const health = (): number => actor.system.pools.health?.max ?? NaN;
      const before = health();
      // Foundry would make 0 of the formula, and so of the plain change too, if it applied it.
      const changes = [
        { key: "system.adjust.health", mode: ADD, value: "10" },
        { key: "system.adjust.health", mode: DOWNGRADE, value: "2 * 3" },
      ];
      const data = { name: scratch.name, changes } as ActiveEffect.CreateData;
      const effect = requireSaved((await actor.createEmbeddedDocuments("ActiveEffect", [data]))?.[0]);
      const stored = changesOf(effect).flatMap(({ type, value }) => (type === "downgrade" ? value : []));
      return { health: health() - before, stored };
    },
  },

  effectEdits: {
    expected: { changes: [{ key: "system.adjust.health", type: "add", value: "2" }], rounds: 3 },
    async observe(scratch) {
      const actor = await scratch.creature();
      const effect = requireSaved((await actor.createEmbeddedDocuments("ActiveEffect", [{ name: scratch.name }]))?.[0]);
      await effect.update(updateForChange(effect, 0, { key: "system.adjust.health", type: "add", value: "2" }));
      await effect.update(updateForDuration({ count: 3, units: "rounds" }));
      const tracksExpiry = "isExpiryTrackable" in ActiveEffect.prototype;
      const changes = changesOf(effect).map(({ key, type, value }) => ({ key, type, value }));
      return { changes, rounds: roundsOf(effect), tracksExpiry };
    },
  },

  effectTimes: {
    expected: { hasIcon: true, isEndless: true, start: 60 },
    async observe(scratch) {
      const timed = { name: scratch.name, duration: { seconds: 60 } };
      const marked = { name: scratch.name, statuses: [CONFIG.specialStatusEffects.DEFEATED], ...dataToShowIcon() };
      // Effects that come with an item have no start, which on 14 is null.
      const actor = await scratch.creature({ items: [{ name: scratch.name, type: "gear", effects: [timed, marked] }] });
      const effects = actor.items.contents.flatMap((item) => item.effects.contents);
      const withStatus = (has: boolean): ActiveEffect.Implementation =>
        requireSaved(effects.find(({ statuses }) => statuses.size > 0 === has));
      const [effect, condition] = [withStatus(false), withStatus(true)];
      await effect.update(updateForDuration({ count: null, units: "seconds" }));
      await condition.update(updateForStart(60));
      const always = isFoundry14() && foundry.utils.getProperty(CONST, "ACTIVE_EFFECT_SHOW_ICON.ALWAYS");
      return {
        hasIcon: isFoundry14() ? Reflect.get(condition, "showIcon") === always : condition.isTemporary,
        isEndless: !effect.isTemporary,
        start: startOf(condition),
      };
    },
  },

  itemEffects: {
    expected: { effects: 1 },
    async observe(scratch) {
      const token = await scratch.token(await scratch.creature({ items: [{ name: scratch.name, type: "gear" }] }));
      const item = (): Item.Implementation => requireSaved(token.actor?.items.contents[0]);
      await item().createEmbeddedDocuments("ActiveEffect", [{ name: scratch.name }]);
      await requirePlayable(token.actor).update({ system: { money: 1 } });
      return { effects: item().effects.size };
    },
  },

  disguises: {
    expected: { shown: ["false", "false"], stored: "true", identified: ["true", "true"] },
    async observe(scratch) {
      const system = { identified: false, unidentified: { name: "false" } };
      const actor = await scratch.creature({
        items: [{ name: "true", type: "gear", system, effects: [{ name: "true" }] }],
      });
      const item = requireSaved(actor.items.contents[0]);
      const names = (): string[] => [item.name, ...item.effects.map(({ name }) => name)];
      const [shown, stored] = [names(), item.toObject().name];
      await item.update({ system: { identified: true } });
      return { shown, stored, identified: names() };
    },
  },

  statuses: {
    expected: { missing: [], badIds: [], badIndex: [], defeatKnown: true, switched: [true, false, true] },
    async observe(scratch) {
      const { id: ruleset, conditions } = worldRuleset();
      const ours = Object.keys(conditions).filter((key) => conditions[key]?.healthShare === undefined);
      const listed = new Map(CONFIG.statusEffects.map(({ id, _id }) => [id, typeof _id === "string" ? _id : ""]));
      const isGoodId = (id = ""): boolean =>
        /^[A-Za-z\d]{16}$/.test(id) && CONFIG.statusEffects.filter(({ _id }) => _id === id).length === 1;

      // A token that sheds its base actor's condition must be able to take it again, under the same id.
      const [status = ""] = ours;
      const base = await scratch.creature({ system: { ruleset } });
      await base.toggleStatusEffect(status, { active: true });
      const token = await scratch.token(base);
      const has = (): boolean => requirePlayable(token.actor).effects.has(listed.get(status) ?? "");
      const switched = [has()];
      for (const active of [false, true]) {
        await requirePlayable(token.actor).toggleStatusEffect(status, { active });
        switched.push(has());
      }
      return {
        missing: ours.filter((key) => !listed.has(key)),
        badIds: ours.filter((key) => !isGoodId(listed.get(key))),
        badIndex: isFoundry14() ? badIndexEntries() : [],
        defeatKnown: listed.has(CONFIG.specialStatusEffects.DEFEATED),
        switched,
      };
    },
  },
};
