import { openHooks } from "../../play/base/hooks.ts";
import { showExplanations } from "./explanations.ts";
import { claimKeysWhileFocused } from "./keyboard.ts";
import { morph } from "./morph.ts";
import type { Part } from "./templates.ts";

import ApplicationV2 = foundry.applications.api.ApplicationV2;

export type RenderOptions = Parameters<ApplicationV2["_prepareContext"]>[0];

type HookListener = (...args: never[]) => unknown;

// Foundry's own type for this mixin overflows the checker on sheets, so the members in use are listed here.
export declare class HandlebarsWindow extends ApplicationV2 {
  static PARTS: Record<string, Part>;
  get parts(): Record<string, HTMLElement>;
  protected _configureRenderParts(options: RenderOptions): Record<string, Part>;
  protected listenUntilClosed(hooks: readonly string[], listener: HookListener): void;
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

    readonly #listeners: [hook: string, listener: HookListener][] = [];

    /** A window that shows more than its own document calls this as it is first drawn. */
    protected override listenUntilClosed(hooks: readonly string[], listener: HookListener): void {
      for (const hook of hooks) {
        openHooks().on(hook, listener);
        this.#listeners.push([hook, listener]);
      }
    }

    protected override _onClose(...args: Parameters<ApplicationV2["_onClose"]>): void {
      super._onClose(...args);
      for (const [hook, listener] of this.#listeners.splice(0)) openHooks().off(hook, listener);
    }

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
