import { cpSync } from "node:fs";
import { join } from "node:path";
import { compilePack, extractPack } from "@foundryvtt/foundryvtt-cli";
import { withScratchFolder, writeJson } from "../files.ts";
import type { Pack, Source } from "./expand.ts";
import { FOLDER, packKind, type Kind } from "./kinds.ts";

export function writeDatabase(pack: Pack, destination: string): Promise<void> {
  const keyed = [
    ...pack.documents.map((source) => withKeys(source, packKind(pack.type))),
    ...pack.folders.map((source) => withKeys(source, FOLDER)),
  ];
  return withScratchFolder(async (scratch) => {
    for (const source of keyed) writeJson(join(scratch, `${source._id}.json`), source);
    await compilePack(scratch, destination);
  });
}

/** Reads a copy, since LevelDB locks and rewrites a database that it opens. */
export function readDatabase(path: string): Promise<Pick<Pack, "documents" | "folders">> {
  return withScratchFolder(async (scratch) => {
    const documents: Source[] = [];
    const folders: Source[] = [];
    cpSync(path, join(scratch, "copy"), { recursive: true });
    await extractPack(join(scratch, "copy"), join(scratch, "unused"), {
      transformEntry(keyed, { documentType }) {
        const text = JSON.stringify(keyed, (key, value: unknown) => (key === "_key" ? undefined : value));
        (documentType === "Folder" ? folders : documents).push(JSON.parse(text) as Source);
        return false;
      },
    });
    return { documents, folders };
  });
}

function withKeys(source: Source, kind: Kind, collections: string[] = [], ids: string[] = []): Source {
  const path = [...collections, kind.collection];
  const idPath = [...ids, source._id];
  const keyed: Source = { ...source, _key: `!${path.join(".")}!${idPath.join(".")}` };
  for (const child of kind.children) {
    keyed[child.collection] = (source[child.collection] as Source[]).map((each) => withKeys(each, child, path, idPath));
  }
  return keyed;
}
