// An unlinked token's actor: the base actor with the token's delta on top. It has the base's id.
import { applyDelta } from "../changes.ts";
import { documentClass } from "./schema.ts";

const actors = new WeakMap<object, { base: any; actor: any }>();
const dependents = new WeakMap<object, Set<any>>();

export function unlinkedActor(token: any, base: any): any {
  if (actors.get(token)?.base !== base) {
    // While the actor is being prepared, its token has none.
    const entry = { base, actor: null };
    actors.set(token, entry);
    entry.actor = documentClass("Actor").fromSource(applyDelta(base._source, token._source.delta), { parent: token });
    dependents.set(base, (dependents.get(base) ?? new Set()).add(token));
  }
  return actors.get(token)!.actor;
}

export const isBuilt = (token: any): boolean => actors.has(token);

export function rebuildUnlinked(token: any): void {
  const { base, actor } = actors.get(token) ?? {};
  if (!actor) return;
  actor._source = actor._initializeSource(applyDelta(base._source, token._source.delta), { fallback: true });
  actor.reset();
}

export function followBase(base: any): void {
  for (const token of dependents.get(base) ?? []) {
    if (token.parent?.tokens.get(token.id) !== token || token.actorLink) continue;
    rebuildUnlinked(token);
    token.actor?.render();
  }
}
