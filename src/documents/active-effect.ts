export class RealmspireEffect<Type extends ActiveEffect.SubType = ActiveEffect.SubType> extends ActiveEffect<Type> {
  override get isSuppressed(): boolean {
    if (super.isSuppressed) return true;
    return this.parent?.documentName === "Item" && !this.parent.isInUse;
  }
}
