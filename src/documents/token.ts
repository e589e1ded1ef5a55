import { lightAround, lightOf, type Light } from "../data/light.ts";
import { effectsOn } from "../data/timed-effect.ts";
import { convert } from "../rules/combat/distance.ts";

/** The tokens whose light is their actor's. */
const lit = new WeakSet<object>();

export class RealmspireToken extends TokenDocument {
  override prepareDerivedData(): void {
    super.prepareDerivedData();
    showLight(this);
  }

  protected override _onRelatedUpdate(...args: Parameters<TokenDocument["_onRelatedUpdate"]>): void {
    super._onRelatedUpdate(...args);
    if (showLight(this) && this.rendered) this.object?.initializeSources();
  }

  /** Foundry 13 finds no field inside a keyed record, and so would make every pool's bar read-only. */
  override getBarAttribute(
    ...args: Parameters<TokenDocument["getBarAttribute"]>
  ): ReturnType<TokenDocument["getBarAttribute"]> {
    const bar = super.getBarAttribute(...args);
    return bar?.type === "bar" && bar.attribute.startsWith("pools.") ? { ...bar, editable: true } : bar;
  }
}

/** Gives a token its actor's light, in memory only, and tells whether that changed anything. A light of its own stays. */
function showLight(token: TokenDocument.Implementation): boolean {
  const { bright, dim } = token._source.light;
  const light = bright || dim ? null : borneBy(token);
  if (!light && !lit.has(token)) return false;
  lit[light ? "add" : "delete"](token);
  const unit = convert(1, token.parent?.grid.units ?? "", "m") ?? 1;
  const wanted = light ? { bright: light.bright / unit, dim: light.dim / unit } : { bright, dim };
  const isNew = token.light.bright !== wanted.bright || token.light.dim !== wanted.dim;
  Object.assign(token.light, wanted);
  return isNew;
}

/** An unlinked token's actor is built only if the stored data shows a light. */
function borneBy(token: TokenDocument.Implementation): Light | null {
  const { delta } = token._source;
  const ofBase = token.baseActor ? effectsOn(token.baseActor) : [];
  const ofItems = (delta?.items ?? []).flatMap((item) => item.effects ?? []);
  if (![...ofBase, ...(delta?.effects ?? []), ...ofItems].some(lightOf)) return null;
  return token.actor && lightAround(token.actor);
}
