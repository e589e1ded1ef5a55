// The requesting client's half of a write: the `_pre` methods and hooks, then the round trip.
import { isPlain } from "../changes.ts";
import { DataModelValidationError } from "../data/data-field.ts";
import { DataModel, planUpdate } from "../data/data-model.ts";
import { Hooks } from "../hooks.ts";
import type { Action, Source } from "../protocol.ts";
import { globals, session, write } from "../session.ts";
import { notModelled } from "../strict.ts";
import { expandObject, isEmpty, mergeObject } from "../utils/helpers.ts";
import { fromUuidSync } from "../utils/uuid.ts";

export function findDocument(documentName: string, parent: any, id: string, pack?: string): any {
  if (parent?.documentName === "Token") return parent.actor;
  return (parent?.getEmbeddedCollection(documentName) ?? rootCollection(documentName, pack)).get(id);
}

export function rootCollection(documentName: string, pack?: string): any {
  if (pack && documentName === "Folder") return globals.game.packs.get(pack).folders;
  return pack ? globals.game.packs.get(pack) : globals.game.collections.get(documentName);
}

function existing({ documentName }: any, { parent, pack }: Source, id: string): any {
  const document = findDocument(documentName, parent, id, pack);
  if (!document) throw new Error(`${documentName} "${id}" does not exist!`);
  return document;
}

/**
 * Foundry works in the caller's own options object, and a `parentUuid` in it can override the real parent (issue 11155).
 * Whether that still happens is unconfirmed, so here it does, and an object that serves two writes goes wrong.
 */
function begin(action: Action, operation: Source): Source {
  if (session.preparing > 0) throw new Error("A document was written during data preparation.");
  const pack = globals.game.packs.get(operation.pack ?? operation.parent?.pack);
  if (pack?.locked) throw new Error(`You may not ${action} documents in the locked compendium "${pack.collection}".`);
  if (pack?.metadata.packageType === "system") notModelled("A write to one of the system's compendia");
  if (operation.deleteAll || operation.temporary) notModelled("This option of a database operation");
  const defaults = action === "update" ? { diff: true, recursive: true } : {};
  const parent = operation.parentUuid ? fromUuidSync(operation.parentUuid) : (operation.parent ?? null);
  const where = { parent, parentUuid: parent?.uuid, pack: pack?.collection };
  return Object.assign(operation, { render: true, ...defaults, ...operation, action, ...where });
}

async function loadFromPack({ pack, parent }: Source, ids: string[]): Promise<void> {
  if (!parent) await globals.game.packs.get(pack).getDocuments({ _id__in: ids });
}

/** Whether invalid data rejects is unconfirmed. The harsher case is a notification and a call that resolves to nothing. */
function unlessInvalid<T>(location: string, task: () => T): T | undefined {
  try {
    return task();
  } catch (error) {
    if (!(error instanceof DataModelValidationError)) throw error;
    Hooks.onError(location, error, { notify: "error" });
    return undefined;
  }
}

async function allowed(document: any, verb: string, args: Source[], options: Source): Promise<boolean> {
  const { user } = globals.game;
  if ((await document[`_pre${verb}`](...args, options, user)) === false) return false;
  return options.noHook || Hooks.call(`pre${verb}${document.documentName}`, document, ...args, options, user.id);
}

/**
 * A write to combatants carries `combatTurn` (types: client/documents/combatant.d.mts), which keeps the turn with the one
 * who is acting (issues 12709, 12747 and 12990). If that one is deleted, it goes to the next (issue 12009). Whether a round
 * begins when there is no next one is unconfirmed, so here none does.
 */
function turnAfter(combat: any, action: Action, data: any[]): number | undefined {
  if (!combat.started || !combat.combatant) return undefined;
  if (action === "delete") {
    const stays = ({ id }: Source) => !data.includes(id);
    return combat.turns.slice(0, combat.turn).filter(stays).length % (combat.turns.filter(stays).length || 1);
  }
  const sources = combat.turns.map((each: any) => {
    const source = each.toObject();
    return mergeObject(source, data.find(({ _id }) => _id === each.id) ?? {});
  });
  return [...sources, ...(action === "create" ? data : [])]
    .map((source) => new combat.combatant.constructor(source, { parent: combat }))
    .toSorted(combat._sortCombatants)
    .findIndex(({ id }) => id === combat.combatant.id);
}

async function send({ documentName }: any, data: unknown[], operation: Source): Promise<any[]> {
  const { parent: _parent, parentUuid = null, pack, ids: _ids, ...options } = operation;
  if (data.length === 0) return [];
  if (documentName === "Combatant") options.combatTurn ??= turnAfter(operation.parent, options.action, data);
  return write({ action: options.action, documentName, parentUuid, pack, data, options });
}

export async function createDocuments(model: any, entries: Source[], operation: Source): Promise<any[]> {
  const options = begin("create", operation);
  const sources = [];
  for (const entry of entries) {
    if (!isPlain(entry) && !(entry instanceof DataModel)) throw new Error("Creation data must be an object.");
    const data = entry instanceof DataModel ? entry.toObject() : expandObject(entry);
    if (!options.keepId) delete data._id;
    const document = unlessInvalid(
      `${model.documentName}.create`,
      () => new model(data, { parent: options.parent, pack: options.pack }),
    );
    if (document && (await allowed(document, "Create", [data], options))) sources.push(document._source);
  }
  return send(model, sources, options);
}

export async function updateDocuments(model: any, updates: Source[], operation: Source): Promise<any[]> {
  const options = begin("update", operation);
  if (options.pack)
    await loadFromPack(
      options,
      updates.map(({ _id }) => _id),
    );
  const diffs = [];
  for (const update of updates) {
    const document = existing(model, options, update._id);
    // Whether `_preUpdate` sees cleaned or diffed changes is unconfirmed, so it sees neither.
    const changes = expandObject(update);
    if (!(await allowed(document, "Update", [changes], options))) continue;
    const diff = unlessInvalid(`${model.documentName}#update`, () => planUpdate(document, changes, options));
    if (!isEmpty(diff)) diffs.push({ ...diff, _id: document.id });
  }
  return send(model, diffs, options);
}

export async function deleteDocuments(model: any, ids: string[], operation: Source): Promise<any[]> {
  const options = begin("delete", operation);
  if (options.pack) await loadFromPack(options, ids);
  const documents = [];
  for (const id of ids) {
    const document = existing(model, options, id);
    if (await allowed(document, "Delete", [], options)) documents.push(document);
  }
  if (documents.length === 0) return [];
  options.ids = documents.map(({ id }) => id);
  if ((await model._preDeleteOperation(documents, options, globals.game.user)) === false) return [];
  return send(model, options.ids, options);
}
