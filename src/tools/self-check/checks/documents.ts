import { DEPARTED_PATH } from "../../../data/summons.ts";
import { deletionOf } from "../../../compat/deletion.ts";
import { isActorBuilt } from "../../../compat/token-actor.ts";
import { openJournals } from "../../../play/changes/journal.ts";
import { commit } from "../../../play/changes/commit.ts";
import { Transaction } from "../../../play/changes/transaction.ts";
import { classOf } from "../../../play/changes/writes.ts";
import { ownContext } from "../../../play/commands/command.ts";
import { Dice } from "../../../play/commands/dice.ts";
import { actionIdIn, thisTab } from "../../../play/commands/own-writes.ts";
import { enqueue } from "../../../play/base/queue.ts";
import { requirePlayable, requireSaved } from "../../../play/base/checks.ts";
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

  replacing: {
    expected: { items: "new", effects: 0, hasSkill: false },
    async observe(scratch) {
      const items = [{ name: "old", type: "gear" }];
      const actor = await scratch.creature({ items, system: { skills: { trial: { rank: 1 } } } });
      await actor.createEmbeddedDocuments("ActiveEffect", [{ name: scratch.name }]);
      const data: { system: object } = actor.toObject();
      const item = new Item.implementation({ _id: foundry.utils.randomID(), name: "new", type: "gear" }).toObject();
      const replacement = { ...data, system: { ...data.system, skills: {} }, items: [item], effects: [] };
      await classOf("Actor").updateDocuments([replacement], { diff: false, recursive: false });
      return {
        items: actor.items.map(({ name }) => name).join(),
        effects: actor.effects.size,
        hasSkill: "trial" in actor.system._source.skills,
      };
    },
  },

  retyping: {
    expected: { type: "container", capacity: 7, effects: 1 },
    async observe(scratch) {
      const actor = await scratch.creature({ items: [{ name: "box", type: "gear", effects: [{ name: "kept" }] }] });
      const system = new Item.implementation({ name: "box", type: "container", system: { capacity: 7 } }).toObject()
        .system as object;
      const update = { _id: actor.items.contents[0]?.id, type: "container", system };
      await classOf("Item").updateDocuments([update], { parent: actor, diff: false, recursive: false });
      const [item] = actor.items.contents;
      return {
        type: item?.type,
        capacity: item?.isType("container") && item.system.capacity,
        effects: item?.effects.size,
      };
    },
  },

  relinking: {
    expected: { restored: "kept", linked: true },
    async observe(scratch) {
      const [base, other] = [await scratch.creature(), await scratch.creature()];
      const token = await scratch.token(base);
      await requirePlayable(token.actor).createEmbeddedDocuments("Item", [{ name: "kept", type: "gear" }]);
      const [data, parent] = [structuredClone(token._source), token.parent];
      await token.delete();
      const [again] = (await classOf("Token").createDocuments([data], { parent, keepId: true })) ?? [];
      const { actor } = again as TokenDocument.Implementation;
      const restored = actor?.items.map(({ name }) => name).join();
      await classOf("Token").updateDocuments([{ _id: data._id, actorId: other.id, actorLink: true }], { parent });
      return { restored, linked: (again as TokenDocument.Implementation).actor === other };
    },
  },

  summons: {
    expected: { kept: "text", x: 200, isMarked: true },
    async observe(scratch) {
      const base = await scratch.creature();
      const { parent, uuid } = await scratch.token(base);
      await parent?.update({ [DEPARTED_PATH]: "text" } as object);
      const made = await base.getTokenDocument({ actorLink: false }, { parent });
      // A mark of the same kind as a summoned token's, whose own would have it dismissed at once.
      const data = foundry.utils.mergeObject(made.toObject(), { x: 200, [DEPARTED_PATH]: uuid });
      const [token] = ((await classOf("Token").createDocuments([data], { parent, keepId: true })) ??
        []) as TokenDocument.Implementation[];
      const kept: unknown = foundry.utils.getProperty(parent?._source ?? {}, DEPARTED_PATH);
      return {
        kept,
        x: token?._source.x,
        isMarked: foundry.utils.getProperty(token?._source ?? {}, DEPARTED_PATH) === uuid,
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

  oldPerks: {
    expected: { identifier: "" },
    async observe(scratch) {
      const items = [{ name: scratch.name, type: "perk", system: { format: 1, identifier: "sprint" } }];
      const [perk] = (await scratch.creature({ items })).items.contents;
      return { identifier: perk?.isType("perk") ? perk.system.identifier : null };
    },
  },

  // The table is never saved. It draws with replacement, so nothing is written to it.
  rollTables: {
    expected: { drawn: 2, linked: true, posted: 0 },
    async observe(scratch) {
      const { uuid } = await scratch.creature();
      const results = [{ _id: foundry.utils.randomID(), type: "document", documentUuid: uuid, range: [1, 1] }];
      const table = new RollTable.implementation({ name: scratch.name, formula: "1", results } as RollTable.CreateData);
      const before = game.messages.size;
      const draw = await table.drawMany(2, { displayChat: false } as RollTable.DrawOptions);
      const linked = draw.results.every(({ type, documentUuid }) => type === "document" && documentUuid === uuid);
      return { drawn: draw.results.length, linked, posted: game.messages.size - before };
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

  transactions: {
    expected: { health: 0, statuses: true, items: "2", isMarked: true, isOpen: false, undone: true },
    async observe(scratch) {
      const gear = { name: scratch.name, type: "gear" };
      const token = await scratch.token(await scratch.creature({ items: [gear, gear] }));
      const actor = requirePlayable(token.actor);
      const [kept, lost] = actor.items.contents;
      const context = ownContext();
      let isMarked = false;
      const hook = Hooks.on("updateItem", (...args) => void (isMarked ||= actionIdIn(args) === context.id));

      const transaction = new Transaction(context, new Dice());
      const id = transaction.newId();
      transaction.world.of(actor).change({ kind: "set", pool: "health", value: 0 }, { id });
      transaction.update(requireSaved(kept), { system: { quantity: 2 } });
      transaction.delete(requireSaved(lost));
      await enqueue(() => commit(transaction)).finally(() => Hooks.off("updateItem", hook));
      const after = requirePlayable(token.actor);
      const stored = {
        health: after.system.pools.health?.value,
        statuses: after.statuses.size > 1,
        items: after.items.map((item) => item.isPhysical() && item.system.quantity).join(),
      };

      const undoing = new Transaction(ownContext(), new Dice());
      const participant = undoing.world.of(after);
      participant.rewrite(participant.history.filter((entry) => entry.id !== id));
      await enqueue(() => commit(undoing));
      const isOpen = openJournals().some(({ on }) => on === actor.uuid);
      return { ...stored, isMarked, isOpen, undone: token.actor?.statuses.size === 0 };
    },
  },

  serverClock: {
    expected: { keepsTime: true },
    async observe() {
      await game.time.sync();
      const start = game.time.serverTime;
      await new Promise((resolve) => setTimeout(resolve, 200));
      // A busy or hidden page is late with its timers.
      const elapsed = game.time.serverTime - start;
      return { keepsTime: elapsed > 150 && elapsed < 20_000 };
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
