import { isActorBuilt } from "../../../compat/token-actor.ts";
import { deletionOf } from "../../../compat/deletion.ts";
import { thisTab } from "../../../play/commands/own-writes.ts";
import { requirePlayable, requireSaved } from "../../../play/commands/refusal.ts";
import { worldRuleset } from "../../../settings.ts";
import { firstKey, type Checks } from "../check.ts";

export const DOCUMENT_CHECKS: Checks = {
  creation: {
    expected: { inWorldGame: true, scoresStored: true, linked: true },
    async observe(scratch) {
      const { system, prototypeToken } = requirePlayable(await scratch.actor({ type: "character" }));
      const { id, attributes } = worldRuleset();
      return {
        inWorldGame: system.ruleset === id,
        scoresStored: Object.keys(attributes).every((key) => key in system._source.attributes),
        linked: prototypeToken.actorLink,
      };
    },
  },

  records: {
    expected: { rank: 1, note: "kept", removed: true },
    async observe(scratch) {
      const actor = await scratch.creature();
      await actor.update({ system: { skills: { trial: { rank: 1 } } } });
      await actor.update({ system: { skills: { trial: { note: "kept" } } } });
      const { rank, note } = actor.system._source.skills.trial ?? {};
      await actor.update({ system: { skills: deletionOf("trial") } });
      return { rank, note, removed: !("trial" in actor.system._source.skills) };
    },
  },

  fullPools: {
    expected: { emptied: 0, filled: null },
    async observe(scratch) {
      const actor = await scratch.creature();
      const store = async (value: number): Promise<unknown> => {
        await actor.update({ system: { pools: { health: { value } } } });
        return actor.system._source.pools.health?.value;
      };
      return { emptied: await store(0), filled: await store(actor.system.pools.health?.max ?? 0) };
    },
  },

  badUpdates: {
    expected: { money: 7 },
    async observe(scratch) {
      const actor = await scratch.creature({ system: { money: 7 } });
      const rejects = await actor.update({ system: { money: NaN } }).then(
        () => false,
        () => true,
      );
      return { money: actor.system.money, rejects };
    },
  },

  writeOptions: {
    expected: { signed: true },
    async observe(scratch) {
      const actor = await scratch.creature();
      let signed = false;
      const hook = Hooks.on("updateActor", (updated, _changes, options) => {
        if (updated === actor) signed = Reflect.get(options, "realmspireTab") === thisTab();
      });
      await actor.update({ system: { money: 1 } }).finally(() => Hooks.off("updateActor", hook));
      return { signed };
    },
  },

  containers: {
    expected: { items: 2, inside: true },
    async observe(scratch) {
      const _id = foundry.utils.randomID();
      const rope = { name: scratch.name, type: "gear", system: { container: _id } };
      const giver = await scratch.creature({ items: [{ _id, name: scratch.name, type: "container" }, rope] });
      const receiver = await scratch.creature();
      const dropped = await Item.implementation.fromDropData(
        requireSaved(giver.items.get(_id)).toDragData() as Item.DropData,
      );
      const [bag, held] = (await receiver.createEmbeddedDocuments("Item", [requireSaved(dropped).toObject()])) ?? [];
      return { items: receiver.items.size, inside: held?.isPhysical() && held.system.container === bag?.id };
    },
  },

  unlinkedTokens: {
    expected: { idKept: true, found: true, built: true, money: 5, baseUntouched: true, barEditable: true },
    async observe(scratch) {
      const base = await scratch.creature();
      const token = await scratch.token(base);
      const _id = foundry.utils.randomID();
      const gear = { _id, name: scratch.name, type: "gear" } as const;
      await requirePlayable(token.actor).createEmbeddedDocuments("Item", [gear], { keepId: true });
      await requirePlayable(token.actor).update({ system: { money: 5 } });
      const actor = requirePlayable(token.actor);
      return {
        idKept: actor.items.has(_id),
        found: foundry.utils.fromUuidSync(actor.uuid) === actor,
        built: isActorBuilt(token),
        money: actor.system.money,
        baseUntouched: base.items.size === 0 && base.system.money === 0,
        barEditable: token.getBarAttribute("bar1", { alternative: `pools.${firstKey(actor.system.pools)}` })?.editable,
      };
    },
  },
};
