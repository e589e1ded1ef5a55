import { closest, element, icon } from "./html.ts";

export function buildWindow(frame: HTMLElement, options) {
  const control = (action, label, glyph) =>
    element("button", {
      type: "button",
      class: `header-control icon fa-solid ${glyph}`,
      "data-action": action,
      "aria-label": label,
    });
  const parts = {
    icon: icon("window-icon hidden"),
    title: element("h1", { class: "window-title" }),
    close: control("close", "Close Window", "fa-xmark"),
    content: element(options.contentTag, { class: ["window-content", ...options.contentClasses].join(" ") }),
    resize: options.resizable ? element("div", { class: "window-resize-handle" }) : undefined,
  };
  const header = element("header", { class: "window-header" }, parts.icon, parts.title, parts.close);
  frame.append(header, parts.content, parts.resize ?? "");
  return { header, ...parts };
}

export function makeMovable(app): void {
  const { header, resize } = app.window;
  onPointerDrag(header, () => {
    const { left, top } = app.position;
    return (x, y) => app.setPosition({ left: left + x, top: top + y });
  });
  if (!resize) return;
  onPointerDrag(resize, () => {
    const { width, height } = app.element.getBoundingClientRect();
    return (x, y) => app.setPosition({ width: width + x, height: height + y });
  });
}

function onPointerDrag(handle: HTMLElement, begin: () => (x: number, y: number) => void): void {
  handle.addEventListener("pointerdown", (start) => {
    if (closest(start, "button")) return;
    const move = begin();
    const drag = new AbortController();
    const { signal } = drag;
    document.addEventListener("pointermove", (at) => move(at.clientX - start.clientX, at.clientY - start.clientY), {
      signal,
    });
    document.addEventListener("pointerup", () => drag.abort(), { signal });
  });
}

/** Sizes the frame and keeps it on screen; a window with no place yet is centred beside the sidebar. */
export function fitToScreen(frame: HTMLElement, position) {
  const fitted = { ...position };
  for (const [size, edge, room, taken] of [
    ["width", "left", innerWidth, document.getElementById("sidebar")?.offsetWidth ?? 0],
    ["height", "top", innerHeight, 0],
  ] as const) {
    if (typeof fitted[size] === "number") fitted[size] = Math.min(fitted[size], room);
    frame.style[size] = typeof fitted[size] === "number" ? `${fitted[size]}px` : "";
    const free = Math.max(0, room - frame.getBoundingClientRect()[size]);
    fitted[edge] = Math.min(Math.max(fitted[edge] ?? (free - taken) / 2, 0), free);
  }
  return fitted;
}
