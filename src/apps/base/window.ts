import { showExplanations } from "./explanations.ts";
import { claimKeysWhileFocused } from "./keyboard.ts";
import { morph } from "./morph.ts";
import type { Part } from "./templates.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

export type RenderOptions = Parameters<ApplicationV2["_prepareContext"]>[0];

// Foundry's own type for this mixin overflows the checker on sheets, so the members in use are listed here.
export declare class HandlebarsWindow extends ApplicationV2 {
  static PARTS: Record<string, Part>;
  get parts(): Record<string, HTMLElement>;
  protected _configureRenderParts(options: RenderOptions): Record<string, Part>;
}

const fromTemplates = new WeakSet<Element>();

/** False for an element that a module has added to one of our windows. */
export function isFromTemplate(element: Element): boolean {
  return fromTemplates.has(element);
}

/** A Handlebars window that patches its parts where Foundry would replace them. See `morph` for why. */
export function WindowMixin(Base: typeof ApplicationV2): typeof HandlebarsWindow {
  const Handlebars = foundry.applications.api.HandlebarsApplicationMixin(Base) as unknown as typeof HandlebarsWindow;

  return class RealmspireWindow extends Handlebars {
    static override DEFAULT_OPTIONS: ApplicationV2.DefaultOptions = { classes: ["realmspire"] };

    protected override _replaceHTML(
      fresh: Record<string, HTMLElement>,
      content: HTMLElement,
      options: RenderOptions,
    ): void {
      const wanted = this._configureRenderParts(options);
      const added = { ...fresh };
      for (const [id, drawn] of Object.entries(this.parts)) {
        const next = fresh[id];
        if (!(id in wanted)) drawn.remove();
        else if (next && content.contains(drawn)) {
          // A render hook expects a clean part, and adds its elements again.
          for (const element of drawn.querySelectorAll("*")) {
            if (!isFromTemplate(element) && !element.closest("[data-opaque]")) element.remove();
          }
          next.dataset.applicationPart = id;
          morph(drawn, next);
          delete added[id];
        }
      }
      super._replaceHTML(added, content, options);
      for (const id of Object.keys(fresh)) {
        for (const element of this.parts[id]?.querySelectorAll("*") ?? []) fromTemplates.add(element);
      }
    }

    protected override _attachFrameListeners(): void {
      super._attachFrameListeners();
      showExplanations(this.element);
      claimKeysWhileFocused(this.element);
    }
  };
}

export const RealmspireWindow = WindowMixin(ApplicationV2);
