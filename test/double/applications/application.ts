import { FormDataExtended } from "./form-data-extended.ts";
import { buildWindow, fitToScreen, makeMovable } from "./frame.ts";
import { closest, element } from "./html.ts";
import { mergeOptions } from "./options.ts";

export const instances = new Map<string, ApplicationV2>();

const STATES = Object.freeze({ ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 });

export class ApplicationV2 {
  static BASE_APPLICATION = ApplicationV2;
  static _appId = 0;
  static _maxZ = 100;
  static DEFAULT_OPTIONS: any = {
    id: "app-{id}",
    classes: [],
    tag: "div",
    window: {
      frame: true,
      positioned: true,
      title: "",
      icon: "",
      minimizable: true,
      resizable: false,
      contentTag: "section",
      contentClasses: [],
    },
    actions: {},
    form: { handler: undefined, submitOnChange: false, closeOnSubmit: false },
    position: { width: "auto", height: "auto" },
  };

  static TABS: any = {};

  tabGroups: Record<string, string | null> = {};
  options;
  position;
  #element;
  #window: any = {};
  #state: number = STATES.NONE;
  #queue: Promise<unknown> = Promise.resolve();
  #events = new EventTarget();

  constructor(options = {}) {
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  static *inheritanceChain() {
    yield this;
    if (this !== this.BASE_APPLICATION && this !== ApplicationV2) yield* Object.getPrototypeOf(this).inheritanceChain();
  }

  get id(): string {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }

  get title(): string {
    return game.i18n.localize(this.options.window.title);
  }

  get element() {
    return this.#element;
  }

  get window() {
    return this.#window;
  }

  get classList() {
    return this.#element?.classList;
  }

  get form() {
    if (this.options.tag === "form") return this.#element ?? null;
    return this.options.window.contentTag === "form" ? (this.#window.content ?? null) : null;
  }

  get state() {
    return this.#state;
  }

  get rendered() {
    return this.#state === STATES.RENDERED;
  }

  get hasFrame() {
    return this.options.window.frame;
  }

  addEventListener(type, listener, options?) {
    this.#events.addEventListener(type, listener, options);
  }

  _initializeApplicationOptions(options) {
    const defaults = this.#chain().filter((type) => Object.hasOwn(type, "DEFAULT_OPTIONS"));
    const merged = [...defaults.toReversed().map((type) => type.DEFAULT_OPTIONS), options].reduce(mergeOptions, {});
    merged.uniqueId = String(++ApplicationV2._appId);
    merged.classes = [...new Set([...(merged.window.frame ? ["application"] : []), ...merged.classes])];
    return merged;
  }

  #chain(): any[] {
    return [...(this.constructor as typeof ApplicationV2).inheritanceChain()];
  }

  #announce(event: string, ...hookArguments) {
    this.#events.dispatchEvent(new Event(event));
    for (const { name } of this.#chain()) if (name) Hooks.callAll(event + name, this, ...hookArguments);
  }

  /** Renders and closes take turns, so awaiting one from inside another never ends, as in Foundry. */
  #inTurn(task: () => Promise<unknown>) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done.then(() => this);
  }

  render(options: any = {}, rest = {}) {
    const given = typeof options === "boolean" ? { ...rest, force: options } : { ...options };
    return this.#inTurn(() => this.#render(given));
  }

  async #render(options) {
    try {
      if (this._canRender(options) === false) return;
    } catch (error) {
      ui.notifications.warn(error.message);
      return;
    }
    options.isFirstRender = this.#state <= STATES.NONE;
    if (options.isFirstRender && !options.force) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    await this._preRender(context, options);
    this.#state = STATES.RENDERING;
    try {
      await this.#draw(context, options);
    } catch (error) {
      this.#element?.remove();
      this.#state = STATES.ERROR;
      throw error;
    }
    this.#state = STATES.RENDERED;
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.#announce("render", this.#element, context, options);
    if (options.position) this.setPosition(options.position);
    if (options.force) this.bringToFront();
    await this._postRender(context, options);
  }

  async #draw(context, options) {
    if (options.isFirstRender) {
      this.#element = await this._renderFrame(options);
      this._attachFrameListeners();
    }
    const result = await this._renderHTML(context, options);
    this._replaceHTML(result, this.#window.content ?? this.#element, options);
    if (options.isFirstRender) {
      instances.set(this.id, this);
      this._insertElement(this.#element);
    }
    if (this.hasFrame) this._updateFrame(options);
  }

  _configureRenderOptions(options) {
    if (!options.isFirstRender) return;
    options.window = { title: this.title, icon: this.options.window.icon, ...options.window };
    options.position = { ...this.position, ...options.position };
  }

  /** With one group, its tabs are in the context by their ids (vttforge pull request 17, on a live Foundry 13). */
  async _prepareContext(_options): Promise<any> {
    const groups = Object.keys((this.constructor as typeof ApplicationV2).TABS);
    return groups.length === 1 ? { tabs: this._prepareTabs(groups[0]!) } : {};
  }

  _getTabsConfig(group: string) {
    return (this.constructor as typeof ApplicationV2).TABS[group] ?? null;
  }

  /** As the types' `TabsConfiguration` and `Tab` describe. */
  _prepareTabs(group: string) {
    const { tabs, initial = null, labelPrefix } = this._getTabsConfig(group);
    const open = (this.tabGroups[group] ??= initial);
    const prepare = ({ id, ...tab }) => ({
      id,
      group,
      active: id === open,
      cssClass: id === open ? "active" : "",
      label: labelPrefix && `${labelPrefix}.${id}`,
      ...tab,
    });
    return Object.fromEntries(tabs.map((tab) => [tab.id, prepare(tab)]));
  }

  /** It only moves the `active` class, and draws nothing (issues 10506 and 11465). */
  changeTab(tab: string, group: string) {
    const inGroup = (selector) => [...this.#element.querySelectorAll(`${selector}[data-group="${group}"]`)];
    if (!inGroup(".tabs ").some(({ dataset }) => dataset.tab === tab)) throw new Error(`There is no tab "${tab}".`);
    for (const each of [...inGroup(".tabs "), ...inGroup(".tab")])
      each.classList.toggle("active", each.dataset.tab === tab);
    this.tabGroups[group] = tab;
  }

  _onClickTab(event) {
    const { tab, group } = closest(event, "[data-tab]")!.dataset;
    if (event.button === 0) this.changeTab(tab!, group!);
  }

  async _renderHTML(_context, _options): Promise<any> {
    throw new Error(`${this.constructor.name} must implement _renderHTML.`);
  }

  _replaceHTML(_result, _content, _options) {
    throw new Error(`${this.constructor.name} must implement _replaceHTML.`);
  }

  async _renderFrame(_options) {
    const { tag, classes, window } = this.options;
    const frame = element(tag, { id: this.id, class: classes.join(" ") });
    if (window.frame) this.#window = buildWindow(frame, window);
    return frame;
  }

  _updateFrame({ window = {} as any }) {
    if ("title" in window) this.#window.title.textContent = window.title;
    if ("icon" in window) this.#window.icon.className = `window-icon fa-fw ${window.icon || "hidden"}`;
  }

  _insertElement(frame) {
    document.getElementById(frame.id)?.remove();
    document.body.append(frame);
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.#element) return;
      await this._preClose(options);
      this.#state = STATES.CLOSING;
      this._tearDown(options);
      this.#state = STATES.CLOSED;
      instances.delete(this.id);
      this._onClose(options);
      this.#announce("close");
    });
  }

  _tearDown(_options) {
    this.#element.remove();
    this.#element = null;
    this.#window = {};
  }

  setPosition(position = {}) {
    if (!this.options.window.positioned) return;
    Object.assign(this.position, this._updatePosition({ ...this.position, ...position }));
    Object.assign(this.#element.style, { left: `${this.position.left}px`, top: `${this.position.top}px` });
    return this.position;
  }

  _updatePosition(position) {
    return fitToScreen(this.#element, position);
  }

  bringToFront() {
    if (!this.hasFrame || !this.#element) return;
    this.#element.style.zIndex = this.position.zIndex = ++ApplicationV2._maxZ;
  }

  _attachFrameListeners() {
    const frame = this.#element;
    frame.addEventListener("pointerdown", () => this.bringToFront(), { capture: true });
    for (const type of ["click", "auxclick"]) frame.addEventListener(type, (event) => this.#onClick(event));
    this.form?.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
    if (this.hasFrame) makeMovable(this);
  }

  #onClick(event) {
    const target = closest(event, "[data-action]");
    const name = target?.dataset.action;
    if (!name) return;
    if (name === "close") return event.button === 0 && this.close();
    if (name === "tab") return this._onClickTab(event);
    const action = this.options.actions[name];
    if (!action) return this._onClickAction(event, target);
    const { handler, buttons = [0] } = typeof action === "function" ? { handler: action } : action;
    if (buttons.includes(event.button)) return handler.call(this, event, target);
  }

  async submit(submitOptions = {}) {
    const { handler } = this.options.form;
    if (!handler || !this.form) throw new Error(`${this.constructor.name} has no form with a handler.`);
    const event = new Event("submit", { cancelable: true });
    return handler.call(this, event, this.form, new FormDataExtended(this.form), submitOptions);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      ui.notifications.error(error);
      return;
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(formConfig, event) {
    if (formConfig.submitOnChange) void this._onSubmitForm(formConfig, event);
  }

  async _postRender(_context, options) {
    if (options.isFirstRender) this.#element.querySelector("[autofocus]")?.focus();
  }

  _canRender(_options): boolean | void {}
  async _preRender(_context, _options) {}
  async _onFirstRender(_context, _options) {}
  async _onRender(_context, _options) {}
  async _preClose(_options) {}
  _onClose(_options) {}
  _onClickAction(_event, _target) {}
}
