import { getTemplate, loadTemplates, RUNTIME_OPTIONS } from "./handlebars.ts";
import { parse } from "./html.ts";

const within = (part: Element, selector: string) => (selector === "" ? part : part.querySelector(selector));

export function HandlebarsApplicationMixin(Base) {
  return class HandlebarsApplication extends Base {
    static PARTS = {};

    #descriptors: Record<string, any> = {};
    #parts: Record<string, HTMLElement> = {};

    get parts() {
      return this.#parts;
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    _configureRenderParts(_options) {
      return structuredClone((this.constructor as typeof HandlebarsApplication).PARTS);
    }

    async _preRender(context, options) {
      await super._preRender(context, options);
      const parts = options.parts.map((id) => this.#describe(id));
      await loadTemplates(parts.flatMap(({ template, templates = [] }) => [template, ...templates]));
    }

    #describe(id) {
      const part = this.#descriptors[id];
      if (!part) throw new Error(`${this.constructor.name} has no part "${id}".`);
      if (part.root) throw new Error("The double does not model root parts, which lose focus before Foundry 14.362.");
      return part;
    }

    async _preparePartContext(partId, context, _options) {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const id of options.parts) {
        const part = this.#describe(id);
        const template = await getTemplate(part.template);
        const { children } = parse(template(await this._preparePartContext(id, context, options), RUNTIME_OPTIONS));
        if (children.length !== 1) throw new Error(`The part "${id}" must render exactly one root element.`);
        const root = document.adoptNode(children[0] as HTMLElement);
        root.dataset.applicationPart = id;
        if (part.id) root.id = `${this.id}-${part.id}`;
        root.classList.add(...(part.classes ?? []));
        rendered[id] = root;
      }
      return rendered;
    }

    _replaceHTML(result, content, options) {
      for (const [id, fresh] of Object.entries<HTMLElement>(result)) {
        const prior = content.querySelector(`[data-application-part="${id}"]`);
        if (prior) {
          const state = {};
          this._preSyncPartState(id, fresh, prior, state);
          prior.replaceWith(fresh);
          this._syncPartState(id, fresh, prior, state);
        } else content.append(fresh);
        this._attachPartListeners(id, fresh, options);
        this.#parts[id] = fresh;
      }
    }

    _preSyncPartState(partId, fresh, prior, state) {
      const focused = prior.querySelector(":focus");
      if (focused?.id) state.focus = `#${CSS.escape(focused.id)}`;
      else if (focused?.name) state.focus = `${focused.tagName}[name="${focused.name}"]`;
      state.scrollPositions = (this.#descriptors[partId].scrollable ?? []).flatMap((selector) => {
        const [from, to] = [within(prior, selector), within(fresh, selector)];
        return from && to ? [[to, from.scrollTop, from.scrollLeft]] : [];
      });
    }

    _syncPartState(_partId, fresh, _prior, state) {
      if (state.focus) fresh.querySelector(state.focus)?.focus();
      for (const [node, scrollTop, scrollLeft] of state.scrollPositions) Object.assign(node, { scrollTop, scrollLeft });
    }

    _attachPartListeners(partId, _element, _options) {
      if (this.#descriptors[partId].forms) throw new Error("The double does not model a part's own forms.");
    }

    _tearDown(options) {
      super._tearDown(options);
      this.#parts = {};
    }
  };
}
