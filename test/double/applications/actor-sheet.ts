import { DocumentSheetV2 } from "./document-sheet.ts";
import { setDragData, sheetDragDrop } from "./drag-drop.ts";
import { closest } from "./html.ts";
import { profile } from "./profile.ts";
import { TextEditor } from "./text-editor.ts";

const SORT_STEP = 100_000;

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS: any = { position: { width: 600 } };

  get actor() {
    return this.document;
  }

  get token() {
    return this.document.token;
  }

  async _onRender(context, options) {
    await super._onRender(context, options);
    sheetDragDrop(this).bind(this.element);
  }

  _canDragStart(_selector) {
    return this.isEditable;
  }

  _canDragDrop(_selector) {
    return this.isEditable;
  }

  async _onDragStart(event) {
    if ("link" in event.target.dataset) return;
    const { itemId, effectId } = event.currentTarget.dataset;
    const dragged = effectId ? this.actor.effects.get(effectId) : itemId && this.actor.items.get(itemId);
    if (itemId || effectId) setDragData(event, dragged.toDragData());
  }

  _onDragOver(_event) {}

  async _onDrop(event) {
    const data = TextEditor.getDragEventData(event);
    if (Hooks.call("dropActorSheetData", this.actor, this, data) === false) return;
    const type = data.type in CONFIG && CONFIG[data.type].documentClass;
    if (type) await this._onDropDocument(event, await type.fromDropData(data));
  }

  async _onDropDocument(event, dropped) {
    if (!["ActiveEffect", "Actor", "Item", "Folder"].includes(dropped.documentName)) return null;
    return (await this[`_onDrop${dropped.documentName}`](event, dropped)) ?? null;
  }

  async _onDropActiveEffect(_event, effect) {
    if (!this.actor.isOwner || effect.target === this.actor) return null;
    const [created] = await this.actor.createEmbeddedDocuments("ActiveEffect", [effect.toObject()]);
    return created ?? null;
  }

  async _onDropActor(_event, _actor) {
    return null;
  }

  async _onDropFolder(_event, _folder) {
    return null;
  }

  async _onDropItem(event, item) {
    if (!this.actor.isOwner) return null;
    if (item.parent?.uuid === this.actor.uuid) return (await this._onSortItem(event, item))?.length ? item : null;
    const data = profile.generation >= 14 && item.pack ? game.items.fromCompendium(item) : item.toObject();
    const [created] = await this.actor.createEmbeddedDocuments("Item", [data]);
    return created ?? null;
  }

  /** The siblings are the rows beside the one that was dropped on. */
  _onSortItem(event, item) {
    const row = closest(event, "[data-item-id]");
    const target = row && this.actor.items.get(row.dataset.itemId);
    if (!target || target.id === item.id) return;
    const ids = [...row.parentElement!.children].map((sibling) => (sibling as HTMLElement).dataset.itemId);
    const order = this.actor.items
      .filter(({ id }) => id !== item.id && ids.includes(id))
      .sort((a, b) => a.sort - b.sort);
    order.splice(order.indexOf(target) + (item.sort > target.sort ? 0 : 1), 0, item);
    const updates = order.map(({ id }, index) => ({ _id: id, sort: (index + 1) * SORT_STEP }));
    return this.actor.updateEmbeddedDocuments("Item", updates);
  }
}
