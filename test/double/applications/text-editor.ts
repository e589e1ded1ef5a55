import { element, icon, parse } from "./html.ts";

const CONTENT_LINK = /@UUID\[([^\]#]+)(?:#[^\]]+)?\](?:\{([^}]+)\})?/g;

export class TextEditor {
  static get implementation() {
    return TextEditor;
  }

  static async enrichHTML(content, options: any = {}): Promise<string> {
    const root = element("div", {}, parse(String(content ?? "")));
    if (!options.secrets) for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
    if (options.documents !== false) await replaceText(root, CONTENT_LINK, (match) => contentLink(match, options));
    for (const { id, pattern, enricher, onRender } of options.custom === false ? [] : CONFIG.TextEditor.enrichers) {
      await replaceText(root, pattern, async (match) => {
        const result = await enricher(match, options);
        return result && id && onRender ? element("enriched-content", { enricher: id }, result) : result;
      });
    }
    return root.innerHTML;
  }

  static getDragEventData(event) {
    try {
      return JSON.parse(event.dataTransfer.getData("text/plain"));
    } catch {
      // Anything can be dragged into a page; Foundry treats what is not JSON as no data.
      return {};
    }
  }
}

function textNodes(node: Node): Text[] {
  return node.nodeType === Node.TEXT_NODE ? [node as Text] : [...node.childNodes].flatMap(textNodes);
}

async function replaceText(root: Node, pattern: RegExp, replace: (match: RegExpExecArray) => Promise<Node | null>) {
  for (const text of textNodes(root)) {
    for (const match of [...text.data.matchAll(pattern)].toReversed()) {
      const replacement = await replace(match);
      if (!replacement) continue;
      text.after(replacement, text.data.slice(match.index + match[0].length));
      text.data = text.data.slice(0, match.index);
    }
  }
}

async function contentLink([, uuid, label]: RegExpExecArray, { relativeTo }) {
  const linked = await foundry.utils.fromUuid(uuid, { relative: relativeTo });
  if (!linked) return element("a", { class: "content-link broken" }, icon("fa-solid fa-link-slash"), label ?? uuid);
  const data = { "data-link": true, "data-uuid": linked.uuid, "data-id": linked.id, "data-type": linked.documentName };
  return element(
    "a",
    { class: "content-link", draggable: "true", ...data },
    icon("fa-solid fa-file-lines"),
    label ?? linked.name,
  );
}
