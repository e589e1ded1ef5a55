import { isFoundry14 } from "./generation.ts";

/** Who sees a message, by Foundry 14's names, and Foundry 13's name for each. */
const ROLL_MODES = { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" } as const;

export type Visibility = keyof typeof ROLL_MODES;

export const VISIBILITIES = Object.keys(ROLL_MODES) as Visibility[];

export interface Audience {
  whisper: string[];
  blind: boolean;
}

// The types are Foundry 13's, so what differs in 14 is declared here.
interface CoreSettings {
  get(namespace: "core", key: "messageMode" | "rollMode"): string;
}

interface ModeAppliers {
  applyMode(data: Audience, mode: string): unknown;
  applyRollMode(data: Audience, mode: string): unknown;
}

/** What the user has chosen under the chat log. A mode that a module added may be private, so it counts as `gm`. */
export function chosenVisibility(): Visibility {
  const mode = (game.settings as unknown as CoreSettings).get("core", isFoundry14() ? "messageMode" : "rollMode");
  if (mode === "ic") return "public";
  return VISIBILITIES.find((visibility) => mode === visibility || mode === ROLL_MODES[visibility]) ?? "gm";
}

/** The recipients for a user's message. `ChatMessage.create` would ignore their choice. */
export function audienceFor(visibility = chosenVisibility(), author: User.Implementation = game.user): Audience {
  // Foundry would whisper this one to the user of this client, who may be a GM acting for a player.
  if (visibility === "self") return { whisper: [String(author.id)], blind: false };
  const audience: Audience = { whisper: [], blind: false };
  const messages = ChatMessage.implementation as unknown as ModeAppliers;
  if (isFoundry14()) messages.applyMode(audience, visibility);
  else messages.applyRollMode(audience, ROLL_MODES[visibility]);
  return audience;
}
