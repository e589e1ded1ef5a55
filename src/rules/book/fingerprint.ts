import { isRecord } from "../records.ts";
import { hashOf } from "../text/hash.ts";

type Data = Readonly<Record<string, unknown>>;

/** These say where a document lies and who may see it. They are each world's own business. */
const OF_THE_WORLD = new Set(["_id", "_stats", "folder", "sort", "ownership"]);

/** The fields of `system` that an actor's copy of an item has for itself. Bringing the copy up to date keeps them. */
export const OF_THE_COPY: readonly string[] =
  "quantity container carry stamp contents usesSpent damaged memorised grantedBy identified".split(" ");

export const RICH_TEXT_FIELDS: ReadonlySet<string> = new Set(["description", "biography", "publicNotes"]);

/** Writes HTML in one way. Foundry's server and a browser write the same text differently, as in `<br />` and `<br>`. */
export type Respell = (html: string) => string;

/** A short text that is the same for two documents that say and do the same. */
export function fingerprintOf(data: Data, respell: Respell): string {
  return hashOf(contentOf(data, respell));
}

/** The same for an item, without what its owner changes by carrying and using it. */
export function copyFingerprintOf(item: Data, respell: Respell): string {
  const system = Object.entries(item.system as Data).filter(([key]) => !OF_THE_COPY.includes(key));
  const effects = (item.effects as Data[]).filter((effect) => !isFromPlay(effect)).map(unstarted);
  return fingerprintOf({ ...item, system: Object.fromEntries(system), effects }, respell);
}

/** Whether an ability put this effect on the item, as lighting a lantern does with its flame. */
export function isFromPlay({ flags }: { readonly flags?: unknown }): boolean {
  return isRecord(flags) && isRecord(flags.realmspire) && isRecord(flags.realmspire.given);
}

/** An effect without where it came from and when it began, which are each copy's own. */
function unstarted({ start: _start, duration, flags, ...effect }: Data): Data {
  const { startTime: _time, ...length } = (duration ?? {}) as Data;
  const { realmspire: ours = {}, ...others } = (flags ?? {}) as Record<string, Data>;
  const { lifetime: _lifetime, ...kept } = ours;
  return { ...effect, origin: null, duration: length, flags: { ...others, realmspire: kept } };
}

/** What a document says and does, with its keys in order. */
export function contentOf(data: Data, respell: Respell): Data {
  const tidy = (value: unknown, key: string): unknown => {
    if (typeof value === "string") return RICH_TEXT_FIELDS.has(key) ? respell(value) : value;
    if (Array.isArray(value)) {
      // Foundry's database does not promise to keep the order of embedded documents.
      const list: unknown[] = key === "items" || key === "effects" ? value.toSorted(byId) : value;
      return list.map((inner) => tidy(inner, ""));
    }
    if (!isRecord(value)) return value;
    const isDocument = "_id" in value;
    const tidied: Record<string, unknown> = {};
    for (const name of Object.keys(value).toSorted()) {
      if (isDocument && OF_THE_WORLD.has(name)) continue;
      const inner = tidy(value[name], name);
      // A module may leave an empty flag on each document that it sees.
      if (!isRecord(inner) || Object.keys(inner).length > 0) tidied[name] = inner;
    }
    return tidied;
  };
  return tidy({ _id: null, ...data }, "") as Data;
}

function byId(a: unknown, b: unknown): number {
  return isRecord(a) && isRecord(b) && String(a._id) < String(b._id) ? -1 : 1;
}
