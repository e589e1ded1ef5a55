import { strict } from "../strict.ts";
import { ActorSheetV2 } from "./actor-sheet.ts";
import { ApplicationV2, instances } from "./application.ts";
import { renderMessage } from "./chat-message.ts";
import { DialogV2 } from "./dialog.ts";
import { DocumentSheetConfig } from "./document-sheet-config.ts";
import { DocumentSheetV2 } from "./document-sheet.ts";
import { defineElements } from "./elements.ts";
import { FilePicker } from "./file-picker.ts";
import { FormDataExtended } from "./form-data-extended.ts";
import { HandlebarsApplicationMixin } from "./handlebars-application.ts";
import { registerCoreHelpers } from "./handlebars-helpers.ts";
import { getTemplate, Handlebars, loadTemplates, renderTemplate } from "./handlebars.ts";
import { itemSheetClass } from "./item-sheet.ts";
import { Notifications } from "./notifications.ts";
import { listenToPage } from "./page-listeners.ts";
import { profile } from "./profile.ts";
import { TextEditor } from "./text-editor.ts";
import { listenForTooltips } from "./tooltips.ts";

export function createApplications({ generation, readText }) {
  Object.assign(profile, { generation, readText });
  Object.assign(globalThis, { Handlebars });
  // Under Vitest, Handlebars and the page outlive a client.
  for (const name of Object.keys(Handlebars.partials)) Handlebars.unregisterPartial(name);
  if (!customElements.get("prose-mirror")) {
    registerCoreHelpers();
    defineElements();
  }
  listenToPage();
  listenForTooltips();
  const namespaces = {
    api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
    apps: { DocumentSheetConfig, FilePicker },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    sheets: { ActorSheetV2, ItemSheetV2: itemSheetClass(generation) },
    ux: { FormDataExtended, TextEditor },
  };
  const guarded = Object.entries(namespaces).map(([name, members]) => [
    name,
    strict(`foundry.applications.${name}`, members),
  ]);
  return {
    applications: strict("foundry.applications", { instances, ...Object.fromEntries(guarded) }),
    // The preview's sidebar fills in the tabs.
    ui: strict("ui", {
      notifications: new Notifications(),
      chat: undefined,
      combat: undefined,
      actors: undefined,
      items: undefined,
    }),
    renderMessage,
  };
}
