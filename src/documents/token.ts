export class RealmspireToken extends TokenDocument {
  /** Foundry 13 finds no field inside a keyed record, and so would make every pool's bar read-only. */
  override getBarAttribute(
    ...args: Parameters<TokenDocument["getBarAttribute"]>
  ): ReturnType<TokenDocument["getBarAttribute"]> {
    const bar = super.getBarAttribute(...args);
    return bar?.type === "bar" && bar.attribute.startsWith("pools.") ? { ...bar, editable: true } : bar;
  }
}
