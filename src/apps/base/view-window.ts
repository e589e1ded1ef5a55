import { showExplanations } from "./explanations.ts";
import { claimKeysWhileFocused } from "./keyboard.ts";
import { morph } from "./morph.ts";
import type { Part } from "./templates.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

/** A plain model for each part that shows. The other parts are emptied, so a closed tab costs nothing. */
export type Views = Record<string, object | Promise<object>>;

type Drawn = Record<string, HTMLElement>;
type Options = Parameters<ApplicationV2["_renderHTML"]>[1];

interface Context {
  models: Record<string, object>;
}

// Foundry's own type for this mixin overflows the checker on sheets, so the members in use are listed here.
declare class HandlebarsWindow extends ApplicationV2 {
  static PARTS: Record<string, Part>;
  get parts(): Drawn;
  protected _preparePartContext(name: string, context: Context): Promise<object>;
}

export declare abstract class ViewWindowType extends ApplicationV2 {
  static PARTS: Record<string, Part>;
  protected views(): Views;
}

/** A window whose parts are drawn from plain models. A part whose model has not changed is not drawn again. */
export function withViews(Base: typeof ApplicationV2): typeof ViewWindowType {
  const Handlebars = foundry.applications.api.HandlebarsApplicationMixin(Base) as unknown as typeof HandlebarsWindow;

  class ViewWindow extends Handlebars {
    static override DEFAULT_OPTIONS: ApplicationV2.DefaultOptions = { classes: ["realmspire"] };

    #signatures = new Map<string, string>();

    protected views(): Views {
      return {};
    }

    protected override async _renderHTML(_context: object, options: Options): Promise<unknown> {
      const before = options.isFirstRender ? new Map<string, string>() : this.#signatures;
      const signatures = new Map<string, string>();
      const models: Context["models"] = {};
      for (const [name, view] of Object.entries(this.views())) {
        const model = await view;
        // Foundry disables a locked sheet's controls after drawing, and only a redraw enables them again.
        signatures.set(name, JSON.stringify([model, "isEditable" in this && this.isEditable]));
        if (signatures.get(name) !== before.get(name)) models[name] = model;
      }
      const drawn = await super._renderHTML({ models } as object, { ...options, parts: Object.keys(models) });
      this.#signatures = signatures;
      return drawn;
    }

    protected override async _preparePartContext(name: string, { models }: Context): Promise<object> {
      return models[name] ?? {};
    }

    protected override _replaceHTML(fresh: Drawn, content: HTMLElement, options: Options): void {
      const added = { ...fresh };
      for (const [name, element] of Object.entries(this.parts)) {
        const next = fresh[name];
        if (!content.contains(element)) continue;
        if (next) {
          next.dataset.applicationPart = name;
          morph(element, next);
          delete added[name];
        } else if (!this.#signatures.has(name)) {
          element.hidden = true;
          element.replaceChildren();
        }
      }
      super._replaceHTML(added, content, options);
    }

    protected override _attachFrameListeners(): void {
      super._attachFrameListeners();
      showExplanations(this.element);
      claimKeysWhileFocused(this.element);
    }
  }
  return ViewWindow as unknown as typeof ViewWindowType;
}

export const ViewWindow = withViews(ApplicationV2);
