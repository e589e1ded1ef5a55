import { getTemplate, loadTemplates, RUNTIME_OPTIONS } from "./handlebars.ts";
import { parse } from "./html.ts";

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
      if (part.root || part.scrollable) throw new Error("The double does not model root or scrollable parts.");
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
        if (prior) prior.replaceWith(fresh);
        else content.append(fresh);
        this._attachPartListeners(id, fresh, options);
        this.#parts[id] = fresh;
      }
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
