import { ApplicationV2 } from "./application.ts";

export class DocumentSheetV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS: any = {
    id: "{id}",
    classes: ["sheet"],
    tag: "form",
    document: null,
    viewPermission: 1,
    editPermission: 3,
    canCreate: false,
    sheetConfig: true,
    form: { handler: submitDocument, submitOnChange: false, closeOnSubmit: false },
  };

  get document() {
    return this.options.document;
  }

  get title() {
    const { documentName, type, name } = this.document;
    const label = CONFIG[documentName].typeLabels?.[type];
    return `${label && game.i18n.has(label) ? game.i18n.localize(label) : documentName}: ${name}`;
  }

  get isVisible() {
    return this.document.testUserPermission(game.user, this.options.viewPermission);
  }

  get isEditable() {
    if (this.document.pack && game.packs.get(this.document.pack).locked) return false;
    return this.document.testUserPermission(game.user, this.options.editPermission);
  }

  _initializeApplicationOptions(options) {
    const merged = super._initializeApplicationOptions(options);
    merged.uniqueId = `${this.constructor.name}-${merged.document.uuid.replaceAll(".", "-")}`;
    return merged;
  }

  _canRender(_options) {
    if (!this.isVisible)
      throw new Error(`You do not have permission to view this ${this.document.documentName} sheet.`);
  }

  _configureRenderOptions(options) {
    super._configureRenderOptions(options);
    if (this.hasFrame && options.renderContext) options.window = { title: this.title, ...options.window };
  }

  async _prepareContext(options) {
    const { document } = this;
    return Object.assign(await super._prepareContext(options), {
      document,
      source: document._source,
      fields: document.schema.fields,
      editable: this.isEditable,
      user: game.user,
      rootId: this.id,
    });
  }

  async _onFirstRender(context, options) {
    await super._onFirstRender(context, options);
    this.document.apps[this.id] = this;
  }

  async _onRender(context, options) {
    await super._onRender(context, options);
    if (!this.isEditable) this._toggleDisabled(true);
  }

  _onClose(options) {
    super._onClose(options);
    delete this.document.apps[this.id];
  }

  _toggleDisabled(disabled: boolean) {
    const content = this.window.content ?? this.element;
    for (const control of content.querySelectorAll("button, fieldset, input, select, textarea, prose-mirror")) {
      control.disabled = disabled;
    }
  }

  _processFormData(_event, _form, formData) {
    return foundry.utils.expandObject(formData.object);
  }

  _prepareSubmitData(event, form, formData, updateData?) {
    const changes = this._processFormData(event, form, formData);
    if (updateData) foundry.utils.mergeObject(changes, updateData);
    this.document.validate({ changes, clean: true, fallback: false });
    return changes;
  }

  async _processSubmitData(_event, _form, submitData, options = {}) {
    await this.document.update(submitData, options);
  }
}

async function submitDocument(this: DocumentSheetV2, event, form, formData, { updateData, ...options }: any = {}) {
  if (!this.isEditable) return;
  await this._processSubmitData(event, form, this._prepareSubmitData(event, form, formData, updateData), options);
}
