// Every client's half of a write: change the sources, prepare again, then the `_on` methods and hooks.
import { applyChanges, deepClone } from "../changes.ts";
import { decodeOperators } from "../data/operators.ts";
import { guarded, Hooks } from "../hooks.ts";
import { EMBEDDED, type Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { stockPack } from "../game/collections.ts";
import { descend, parseUuid } from "../utils/uuid.ts";
import { deltaOnClient } from "./lost-effects.ts";
import { findDocument, rootCollection } from "./requests.ts";
import { documentClass, syncChildren } from "./schema.ts";
import { followBase, rebuildUnlinked } from "./unlinked.ts";

const VERBS: Source = { create: "Create", update: "Update", delete: "Delete" };

function lineage(document: any): any[] {
  return document ? [document, ...lineage(document.parent)] : [];
}

function loadedDocument(uuid: string): any {
  const { collection, documentId, embedded } = parseUuid(uuid)!;
  return descend(collection.get(documentId), embedded);
}

export function receiveWrite(message: Source): any[] {
  const { action, documentName, parentUuid, pack, data, userId } = message;
  if (pack) stockPack(globals.game.packs.get(pack), message.packed);
  const parent = parentUuid ? loadedDocument(parentUuid) : null;
  if (parentUuid && !parent) return [];
  const find = () => data.map((entry: any) => findDocument(documentName, parent, entry._id ?? entry, pack));
  const before = action === "create" ? [] : find();
  // A client that has not loaded all of them from their pack loads them afresh.
  if (pack && !parent && before.includes(undefined)) {
    for (const document of before) rootCollection(documentName, pack).delete(document?.id);
    return [];
  }

  if (message.delta) {
    const token = lineage(parent).find((document) => document.documentName === "Token");
    token._source.delta = deltaOnClient(token, message);
    rebuildUnlinked(token);
  } else if (parent) storeEmbedded(message, parent, before);
  else storeInWorld(message, before);

  const documents: any[] = action === "create" ? find() : before;
  const options = { ...message.options, parent, ...(pack && { pack }) };
  const details = action === "update" ? data.map(decodeOperators) : data;
  documents.forEach((document, index) => {
    const args = action === "delete" ? [] : [details[index]];
    guarded(`${documentName}#_on${VERBS[action]}`, () => document[`_on${VERBS[action]}`](...args, options, userId));
    Hooks.callAll(`${action}${documentName}`, document, ...(action === "update" ? args : []), options, userId);
  });
  const field = parent && EMBEDDED[parent.documentName]?.[documentName];
  for (const ancestor of field ? lineage(parent) : []) {
    const method = `_on${VERBS[action]}DescendantDocuments`;
    guarded(method, () => ancestor[method](parent, field, documents, details, options, userId));
  }
  const changed = pack ? [] : [...lineage(parent), ...(action === "update" ? documents : [])];
  for (const token of changed.flatMap((each) => (each.documentName === "Actor" ? each.getDependentTokens() : []))) {
    // The types for 14 speak of a token's overrides "prior to data reinitialization", so it is likely prepared first.
    if (session.generation >= 14) token.reset();
    guarded("TokenDocument#_onRelatedUpdate", () => token._onRelatedUpdate());
  }
  return documents;
}

function storeInWorld({ action, documentName, data, pack }: Source, documents: any[]): void {
  const collection = rootCollection(documentName, pack);
  data.forEach((entry: any, index: number) => {
    if (action === "create") collection.set(entry._id, new (documentClass(documentName))(entry, { pack }));
    else if (action === "delete") collection.delete(entry);
    else {
      applyChanges(documents[index]._source, entry);
      documents[index].reset();
      followBase(documents[index]);
    }
  });
}

function storeEmbedded({ action, documentName, data }: Source, parent: any, documents: any[]): void {
  const field = EMBEDDED[parent.documentName]![documentName]!;
  const sources: Source[] = parent._source[field];
  if (action === "create") parent._source[field] = sources.concat(deepClone(data));
  else if (action === "update") documents.forEach((document, index) => applyChanges(document._source, data[index]));
  else {
    const gone = new Set(data);
    parent._source[field] = sources.filter((source) => !gone.has(source._id));
  }

  if (documentName !== "Token") {
    const root = lineage(parent).at(-1);
    root.reset();
    followBase(root);
  } else if (action === "update") {
    for (const token of documents) token.reset();
    for (const token of documents.filter((_, index) => "delta" in data[index])) rebuildUnlinked(token);
  } else {
    const tokens = syncChildren(parent, documentName, false);
    if (action === "create") for (const { _id } of data) tokens.get(_id)._safePrepareData();
  }
}
