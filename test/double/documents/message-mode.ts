import type { Source } from "../protocol.ts";
import { globals, session } from "../session.ts";
import { deprecated } from "../strict.ts";

/** Applies a mode given by this generation's option, or else the one that the user has chosen. */
export function applyChosenMode(data: Source, options: Source): Source {
  if (options.rollMode) deprecated(session.generation, "The option rollMode");
  const { documentClass } = globals.CONFIG.ChatMessage;
  return session.generation < 14
    ? documentClass.applyRollMode(data, options.rollMode ?? "roll")
    : documentClass.applyMode(data, options.messageMode);
}
