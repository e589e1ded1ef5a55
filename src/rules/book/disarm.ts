// A book comes from a stranger, and is opened with a GM's rights. This takes out whatever could act on its own.

import { isRecord } from "../records.ts";
import { RICH_TEXT_FIELDS } from "./fingerprint.ts";

/** The kinds of thing that an import leaves out. */
export type Omission = "markup" | "macroLink" | "effectChange" | "moduleCode" | "picture";

export interface Guard {
  /** Gives HTML that only formats its text. */
  readonly cleanHtml: (html: string) => string;
  /** Whether a picture's address may stay. */
  readonly keepsPicture: (address: string) => boolean;
  readonly omitted: (omission: Omission) => void;
}

const PICTURE_FIELD = /(^|\/)(img|src|icon|texture)$/;
/** Foundry reads these keys as orders to delete or replace something. */
const OPERATOR = /^(-=|==|__\$)/;
const CODE_FIELD = /macro|(?<!de)script|command/i;
/** Without one of these, text can neither call nor assign anything as JavaScript, nor open a tag as HTML. */
const CODE = /[(`=<]/;
/** No module reads these flags. */
const OWN_SCOPES = new Set(["realmspire", "world"]);
/** Our own flags for an action under way. A GM's client would carry out the writes in a journal. */
const ACTION_FLAGS = new Set(["journal", "actions", "transfer", "selfCheck"]);

/** A copy of the data that is safe to store. Keys with dots must have been expanded already. */
export function disarmed<Data>(data: Data, guard: Guard): Data {
  const omit = (omission: Omission): undefined => {
    guard.omitted(omission);
  };
  const visit = (value: unknown, path: readonly string[]): unknown => {
    const key = path.at(-1) as string;
    const flagsAt = path.indexOf("flags");
    const [scope, ...flag] = flagsAt < 0 ? [] : path.slice(flagsAt + 1);
    if (OPERATOR.test(key) || (scope === "realmspire" && ACTION_FLAGS.has(key) && flag.length === 1)) return undefined;
    if (scope !== undefined) {
      if (typeof value === "string" && value) {
        const isCode = CODE.test(value) || [scope, ...flag].some((part) => CODE_FIELD.test(part));
        if (isCode && !OWN_SCOPES.has(scope)) return omit("moduleCode") ?? "";
        if (PICTURE_FIELD.test(key) && !guard.keepsPicture(value)) return undefined;
      }
    } else if (path.at(-2) === "skills") {
      // The GM names a custom skill, so its key may be any of the words below.
    } else if (RICH_TEXT_FIELDS.has(key)) {
      // Foundry would turn a list into text, after it had been checked as a list.
      return typeof value === "string" ? guard.cleanHtml(value) : undefined;
    } else if (PICTURE_FIELD.test(key) && value && !(key === "texture" && isRecord(value))) {
      return typeof value === "string" && guard.keepsPicture(value) ? value : undefined;
    } else if (key === "changes" && path.includes("effects")) {
      if (!Array.isArray(value)) return omit("effectChange");
      return value.filter((change) => isPlainChange(change) || omit("effectChange"));
    } else if (key === "outcomes" && Array.isArray(value)) {
      // An ability can give an effect with any key.
      const kept = value.filter(
        (each) => !isRecord(each) || each.kind !== "effect" || isPlainChange(each) || omit("effectChange"),
      );
      return kept.map((inner) => visit(inner, [...path, ""]));
    }
    if (Array.isArray(value)) return value.map((inner) => visit(inner, [...path, ""]));
    if (!isRecord(value)) return value;
    const kept: Record<string, unknown> = {};
    for (const name of Object.keys(value)) {
      const inner = visit(value[name], [...path, name]);
      if (inner !== undefined) kept[name] = inner;
    }
    return kept;
  };
  return visit(data, [""]) as Data;
}

/** An effect writes to any path of its actor, and some paths lead on to stored data, permissions or prototypes. */
function isPlainChange(change: unknown): boolean {
  if (!isRecord(change)) return false;
  const { key = "", value = "" } = change;
  if (typeof key !== "string") return false;
  const [root, ...rest] = key.trim().split(".");
  const text = typeof value === "string" ? value : JSON.stringify(value);
  if (rest.some((part) => /^(_|(constructor|prototype|parent|schema|creature)$)/.test(part))) return false;
  // Foundry parses a value as JSON, where a backslash could spell any of the rest.
  if (/__proto__|\\/.test(text) || (/<[a-z]/i.test(text) && /[=>]/.test(text))) return false;
  if (root === "" || root === "realmspire") return true;
  if (root === "system") return rest.length > 0;
  const isKnown = root === "name" || root === "img" || root === "token" || root === "ATL" || root === "flags";
  return isKnown && !CODE_FIELD.test(key) && !CODE.test(text) && !/[:{]|\/\s*\//.test(text);
}

/**
 * Where a picture's address leads: to this Foundry's own files or into the address itself, to another site, or to
 * something that is no picture. An SVG in the address is refused, since Foundry saves it as a file and it can hold script.
 */
export function pictureSource(address: string): { kind: "local" | "refused" } | { kind: "web"; host: string } {
  // A browser skips these characters, and reads a backslash as a slash.
  const plain = address
    .trim()
    .replaceAll(/\p{Cc}/gu, "")
    .trim()
    .replaceAll("\\", "/");
  if (/^data:image\/(png|jpeg|webp|gif|avif);base64,[\w+/=]*$/i.test(plain)) return { kind: "local" };
  if (/["<>]/.test(plain)) return { kind: "refused" };
  const host = /^(?:https?:)?\/\/([\w.-]+(?::\d+)?)\//i.exec(plain)?.[1];
  if (host) return { kind: "web", host: host.toLowerCase() };
  return { kind: /^([a-z][a-z\d+.-]*:|\/\/)/i.test(plain) ? "refused" : "local" };
}
