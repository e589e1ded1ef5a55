import { SYSTEM_ID } from "../settings.ts";
import { FORMAT } from "./format-number.ts";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  interface SettingConfig {
    "realmspire.format": number;
  }
}

/** A document, or changes to one. */
export interface Stored {
  readonly system?: unknown;
  readonly parent?: Stored | null;
  readonly items?: { some(test: (item: Stored) => boolean): boolean };
}

export function registerFormat(): void {
  game.settings.register(SYSTEM_ID, "format", { scope: "world", config: false, type: Number, default: 0 });
}

/** 0 until a GM has opened the world. */
export function worldFormat(): number {
  return game.settings.get(SYSTEM_ID, "format");
}

/**
 * Whether a later release saved the world, or this document. Foundry drops the fields that this release does not know,
 * so such data is only read. An actor, its items and their effects count as one, since an action may change them all.
 */
export function isNewer(subject?: Stored): boolean {
  return worldFormat() > FORMAT || (subject !== undefined && isNewerDocument(subject));
}

export function hasNewerFormat({ system }: Stored): boolean {
  return Number((system as { format?: unknown } | undefined)?.format) > FORMAT;
}

function isNewerDocument(subject: Stored): boolean {
  const { parent, items } = subject;
  return hasNewerFormat(subject) || items?.some(hasNewerFormat) === true || (!!parent && isNewerDocument(parent));
}
