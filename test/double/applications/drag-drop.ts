export class DragDrop {
  dragSelector;
  dropSelector;
  permissions;
  callbacks;

  constructor({ dragSelector = null, dropSelector = null, permissions = {}, callbacks = {} }: any = {}) {
    Object.assign(this, { dragSelector, dropSelector, permissions, callbacks });
  }

  static get implementation() {
    return DragDrop;
  }

  /** Handlers are assigned, not added, so binding again replaces them. */
  bind(html: HTMLElement) {
    const canDrag = this.dragSelector && this.can("dragstart", this.dragSelector);
    for (const node of this.dragSelector ? html.querySelectorAll<HTMLElement>(this.dragSelector) : []) {
      node.setAttribute("draggable", String(canDrag));
      node.ondragstart = canDrag ? (event) => this._handleDragStart(event) : null;
      node.ondragend = canDrag ? (event) => this.callback(event, "dragend") : null;
    }
    const canDrop = this.can("drop", this.dropSelector);
    const whole = !this.dropSelector || html.matches(this.dropSelector);
    for (const node of whole ? [html] : html.querySelectorAll<HTMLElement>(this.dropSelector)) {
      node.ondragover = canDrop ? (event) => this._handleDragOver(event) : null;
      node.ondragenter = canDrop ? (event) => this.callback(event, "dragenter") : null;
      node.ondragleave = canDrop ? (event) => this.callback(event, "dragleave") : null;
      node.ondrop = canDrop ? (event) => this._handleDrop(event) : null;
    }
    return this;
  }

  callback(event, action) {
    return this.callbacks[action]?.(event);
  }

  can(action, selector) {
    return this.permissions[action] ? Boolean(this.permissions[action](selector)) : true;
  }

  _handleDragStart(event) {
    this.callback(event, "dragstart");
    if (event.dataTransfer.items.length > 0) event.stopPropagation();
  }

  _handleDragOver(event) {
    event.preventDefault();
    this.callback(event, "dragover");
  }

  _handleDrop(event) {
    event.preventDefault();
    return this.callback(event, "drop");
  }
}

export function setDragData(event: DragEvent, data: unknown): void {
  event.dataTransfer!.setData("text/plain", JSON.stringify(data));
}

export function sheetDragDrop(sheet): DragDrop {
  return new DragDrop({
    dragSelector: ".draggable",
    permissions: {
      dragstart: (selector) => sheet._canDragStart(selector),
      drop: (selector) => sheet._canDragDrop(selector),
    },
    callbacks: {
      dragstart: (event) => sheet._onDragStart(event),
      dragover: (event) => sheet._onDragOver(event),
      drop: (event) => sheet._onDrop(event),
    },
  });
}
