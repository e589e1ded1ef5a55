import { t } from "../i18n.ts";
import { Refusal } from "../rules/refusal.ts";

/** Foundry shows a notification as HTML, and ours quote names that users typed. */
export function notify(level: "info" | "warn" | "error", text: string): void {
  ui.notifications[level](foundry.utils.escapeHTML(text));
}

export function reportFailure(error: unknown): void {
  if (error instanceof Refusal) return notify("warn", error.message);
  console.error(error);
  notify("error", t("Refusal.notSaved"));
}

/** Does what a user asked for, and tells them if it could not be done. */
export async function attempt(task: () => unknown): Promise<void> {
  try {
    await task();
  } catch (error) {
    reportFailure(error);
  }
}
