import type { Guard } from "../../rules/book/disarm.ts";

const words = (text: string): ReadonlySet<string> => new Set(text.split(" "));

/** Foundry's own cleaning is meant for its users' text. It lets frames, forms and a sheet's own buttons through. */
const TAGS = words(
  "a abbr address article aside b blockquote br caption cite code col colgroup dd del details dfn div dl dt em " +
    "figcaption figure footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd li mark ol p pre q rp rt ruby s samp section " +
    "small span strike strong sub summary sup table tbody td tfoot th thead time tr u ul var",
);
const ATTRIBUTES = words(
  "alt colspan data-colwidth dir height lang open rel reversed rowspan span start target title width",
);
/** The text inside any other unknown tag stays. */
const WITHOUT_TEXT = words("script style template iframe object noscript noembed noframes svg math title");

/** Classes by which Foundry and our sheets find the controls that they act on. */
const ACTING_CLASS = /(^|\s)(rs-|content-link|inline-roll|draggable)/;
const PLAIN_STYLE = /^(?:[\w\s#%.,:;'"!/-]|\b(?:rgb|hsl)a?\([\d\s%.,/]*\))*$/;
const DOCUMENT_LINK = /@(?=(\w{1,30})\[([^\]]{0,500}))/g;

/** HTML that only formats its text, and links to nothing that runs. */
export function cleanHtml(html: string, guard: Omit<Guard, "cleanHtml">): string {
  // Without a tag or an entity, a browser would read it as it stands.
  if (!/<[a-z/!?]|&/i.test(html)) return withoutMacroLinks(html, guard);
  const template = parse(html);
  for (const element of template.content.querySelectorAll("*")) cleanElement(element, guard);
  template.content.normalize();
  cleanTexts(template.content, guard);
  const cleaned = template.innerHTML;
  return !/<[a-z/!?]/i.test(html) && cleaned === respell(html) ? html : cleaned;
}

/** The same HTML, as this browser writes it. */
export function respell(html: string): string {
  return /[<>&\r\u00A0]/.test(html) ? parse(html).innerHTML : html;
}

/** What a template holds neither runs nor loads anything. */
function parse(html: string): HTMLTemplateElement {
  // oxlint-disable-next-line no-restricted-globals -- The element is never shown, so any window's document will do.
  const template = document.createElement("template");
  template.innerHTML = html;
  return template;
}

function cleanElement(element: Element, guard: Omit<Guard, "cleanHtml">): void {
  // A form's fields can take the place of its own methods, so the prototype's are used.
  const tag = Reflect.get(Element.prototype, "localName", element);
  if (!TAGS.has(tag)) {
    guard.omitted("markup");
    const children = WITHOUT_TEXT.has(tag) ? [] : [...Reflect.get(Node.prototype, "childNodes", element)];
    return Element.prototype.replaceWith.apply(element, children);
  }
  if (tag === "img" && !guard.keepsPicture(element.getAttribute("src") ?? "")) return element.remove();
  for (const name of element.getAttributeNames()) {
    if (isPlainAttribute(tag, name, element.getAttribute(name) as string)) continue;
    guard.omitted("markup");
    element.removeAttribute(name);
  }
}

function isPlainAttribute(tag: string, name: string, value: string): boolean {
  if (name === "src") return tag === "img";
  if (name === "href") return /^(https?:\/\/|mailto:|#)/i.test(value);
  if (name === "class") return !ACTING_CLASS.test(value);
  if (name === "style") return PLAIN_STYLE.test(value) && !/position/i.test(value);
  // Foundry finds a secret by its id, to reveal it.
  if (name === "id") return /^secret-\w+$/.test(value);
  return ATTRIBUTES.has(name);
}

function cleanTexts(parent: Node, guard: Pick<Guard, "omitted">): void {
  for (const node of Array.from(parent.childNodes)) {
    if (node.nodeType === Node.TEXT_NODE) node.nodeValue = withoutMacroLinks(node.nodeValue as string, guard);
    else if (node.nodeType === Node.ELEMENT_NODE) cleanTexts(node, guard);
    // A comment is emptied and not removed, since the texts on its two sides could join into a link.
    else node.nodeValue = "";
  }
}

/** A click on a link to a macro runs it. After a space, the link is only text. */
function withoutMacroLinks(text: string, guard: Pick<Guard, "omitted">): string {
  return text.replaceAll(DOCUMENT_LINK, (at, kind: string, target: string) => {
    const pack = target
      .trim()
      .replace(/^Compendium\./, "")
      .split(".", 2)
      .join(".");
    if (kind !== "Macro" && !/\bMacro\./.test(target) && game.packs.get(pack)?.documentName !== "Macro") return at;
    guard.omitted("macroLink");
    return `${at} `;
  });
}
