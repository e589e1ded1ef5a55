import { clean, element } from "./html.ts";

/** Every notification that this client has shown, for tests: the toasts themselves fade. */
export const notices: { type: string; message: string }[] = [];

export class Notifications {
  static LIFETIME_MS = 5000;

  notify(message, type = "info", { localize = false, format, permanent = false, console: log = true }: any = {}) {
    let text = message instanceof Error ? message.message : String(message);
    if (format) {
      const escaped = Object.entries(format).map(([key, value]) => [key, element("p", {}, String(value)).innerHTML]);
      text = game.i18n.format(text, Object.fromEntries(escaped));
    } else if (localize) text = game.i18n.localize(text);

    // The message is HTML, so a name that is not escaped loses its angle brackets.
    const toast = element(
      "li",
      { class: `notification ${type}`, onclick: () => toast.remove() },
      element("p", {}, clean(text)),
    );
    const list =
      document.getElementById("notifications") ?? element("ol", { id: "notifications", "aria-live": "polite" });
    list.prepend(toast);
    if (!list.isConnected) document.body.append(list);
    if (!permanent) setTimeout(() => toast.remove(), Notifications.LIFETIME_MS);
    if (log && type === "error") console.error(message instanceof Error ? message : text);
    return { id: notices.push({ type, message: toast.textContent }), type, message: text };
  }

  info(message, options?) {
    return this.notify(message, "info", options);
  }

  success(message, options?) {
    return this.notify(message, "success", options);
  }

  warn(message, options?) {
    return this.notify(message, "warning", options);
  }

  error(message, options?) {
    return this.notify(message, "error", options);
  }

  clear() {
    document.getElementById("notifications")?.replaceChildren();
  }
}
