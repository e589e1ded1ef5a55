import { publicName } from "./names.ts";

export interface Speaker {
  scene: string | null;
  token: string | null;
  actor: string | null;
  alias: string;
}

/** Foundry's own `getSpeaker` may give a base actor one of its unlinked tokens, which is another actor. */
export function speakerFor(actor: Actor.Implementation): Speaker {
  const token = actor.token ?? actor.getActiveTokens(true, true)[0];
  return { scene: token?.parent?.id ?? null, token: token?.id ?? null, actor: actor.id, alias: publicName(actor) };
}
