import { DocumentSheetV2 } from "../../double/applications/document-sheet.ts";
import { element, parse } from "../../double/applications/html.ts";
import { TextEditor } from "../../double/applications/text-editor.ts";

export class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = {
    classes: ["preview-window", "journal-entry"],
    position: { width: 620, height: 600 },
    window: { resizable: true },
  };

  get title() {
    return this.document.name;
  }

  _renderHTML() {
    const pages = this.document.pages.contents.toSorted((a, b) => a.sort - b.sort);
    return Promise.all(
      pages.map(async (page) => {
        const html = await TextEditor.enrichHTML(page.text.content, { secrets: page.isOwner, relativeTo: page });
        return element("article", { class: "journal-page" }, element("h2", {}, page.name), parse(html));
      }),
    );
  }

  _replaceHTML(pages, content) {
    content.replaceChildren(...pages);
  }
}
