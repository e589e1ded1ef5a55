type Attributes = Record<string, unknown>;

/** Builds an element. `on…` attributes are listeners, and string children stay text. */
export function element(tag: string, attributes: Attributes = {}, ...children: unknown[]): any {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value as EventListener);
    else if (value != null && value !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  node.append(...(children.flat(2).filter((child) => child || child === 0) as Node[]));
  return node;
}

export function icon(classes: string): HTMLElement {
  return element("i", { class: classes, inert: true });
}

export function parse(html: string): DocumentFragment {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Foundry sanitises dialog content, tooltips and notifications, so inline handlers never run there. */
export function clean(html: string): DocumentFragment {
  const fragment = parse(html);
  for (const node of fragment.querySelectorAll("script, style, link, meta, object, embed")) node.remove();
  for (const node of fragment.querySelectorAll("*")) {
    for (const name of node.getAttributeNames()) if (name.startsWith("on")) node.removeAttribute(name);
  }
  return fragment;
}

export function closest(event: Event, selector: string): HTMLElement | null {
  return (event.target as Element).closest?.(selector) ?? null;
}
