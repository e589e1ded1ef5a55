import { EMBEDDED } from "../protocol.ts";
import { globals } from "../session.ts";
import { notModelled } from "../strict.ts";

export function parseUuid(uuid: string) {
  if (!uuid) return null;
  if (uuid.startsWith(".")) notModelled("A relative UUID");
  const parts = uuid.split(".");
  const pack = parts[0] === "Compendium" ? parts.splice(0, 3).slice(1).join(".") : undefined;
  const [documentType, documentId, ...embedded] = parts;
  const collection = pack ? globals.game.packs.get(pack) : globals.game.collections.get(documentType);
  const [primaryType, primaryId] = embedded.length > 0 ? [documentType, documentId] : [];
  const [type, id] = parts.slice(-2);
  return { uuid, type, id, collection, embedded, primaryType, primaryId, documentType, documentId };
}

export function descend(document: any, [name, id, ...rest]: string[]): any {
  if (!document || !name) return document ?? null;
  if (document.documentName === "Token" && name === "Actor") return descend(document.actor, rest);
  const field = EMBEDDED[document.documentName]?.[name];
  if (!field) throw new Error(`${name} is not a valid embedded Document within the ${document.documentName} Document`);
  return descend(document[field].get(id), rest);
}

export async function fromUuid(uuid: string): Promise<any> {
  const parsed = parseUuid(uuid);
  if (!parsed?.collection || !uuid.startsWith("Compendium.")) return fromUuidSync(uuid);
  // A pack's folder is dragged by its UUID, which dnd5e resolves this way (item/container-sheet.mjs, _onDropFolder).
  if (parsed.documentType === "Folder") return parsed.collection.folders.get(parsed.documentId) ?? null;
  return descend(await parsed.collection.getDocument(parsed.documentId), parsed.embedded);
}

/** For a pack's document this gives the index entry. Foundry gives the document for as long as it is cached. */
export function fromUuidSync(uuid: string, { strict = true } = {}): any {
  const parsed = parseUuid(uuid);
  if (!parsed?.collection) return null;
  const { collection, documentId, embedded } = parsed;
  if (!uuid.startsWith("Compendium.")) return descend(collection.get(documentId), embedded);
  if (embedded.length === 0) return collection.index.get(documentId) ?? null;
  if (strict) throw new Error(`fromUuidSync was invoked on "${uuid}", an embedded document in a compendium.`);
  return null;
}
