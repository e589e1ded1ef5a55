import { DocumentSheetV2 } from "./document-sheet.ts";
import { setDragData, sheetDragDrop } from "./drag-drop.ts";
import { TextEditor } from "./text-editor.ts";

export function itemSheetClass(generation: number) {
  const Plain = class ItemSheetV2 extends DocumentSheetV2 {
    static DEFAULT_OPTIONS: any = { position: { width: 480 } };

    get item() {
      return this.document;
    }

    get actor() {
      return this.document.actor;
    }
  };
  if (generation >= 14) Object.defineProperties(Plain.prototype, Object.getOwnPropertyDescriptors(effectDragDrop));
  return Plain;
}

const effectDragDrop: any = {
  async _onRender(context, options) {
    await DocumentSheetV2.prototype._onRender.call(this, context, options);
    sheetDragDrop(this).bind(this.element);
  },

  _canDragStart() {
    return this.isEditable;
  },

  _canDragDrop() {
    return this.isEditable;
  },

  async _onDragStart(event) {
    const { effectId } = event.currentTarget.dataset;
    if (effectId) setDragData(event, this.item.effects.get(effectId).toDragData());
  },

  _onDragOver() {},

  async _onDrop(event) {
    const data = TextEditor.getDragEventData(event);
    const type = data.type in CONFIG && CONFIG[data.type].documentClass;
    if (type) await this._onDropDocument(event, await type.fromDropData(data));
  },

  async _onDropDocument(event, dropped) {
    return dropped.documentName === "ActiveEffect" ? this._onDropActiveEffect(event, dropped) : null;
  },

  async _onDropActiveEffect(_event, effect) {
    if (!this.item.isOwner || effect.parent === this.item) return null;
    const [created] = await this.item.createEmbeddedDocuments("ActiveEffect", [effect.toObject()]);
    return created ?? null;
  },
};
