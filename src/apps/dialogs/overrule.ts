import { t } from "../../i18n.ts";
import type { Refusal } from "../../play/commands/refusal.ts";
import { confirm } from "./question.ts";

/** Asks whether to go past limits that are only our defaults. Null if the user would rather not. */
export async function overrule(...objections: (Refusal | null)[]): Promise<{ anyway: boolean } | null> {
  const reasons = new Set(objections.flatMap((objection) => objection?.message ?? []));
  if (reasons.size === 0) return { anyway: false };
  const agreed = await confirm(t("Overrule.title"), [...reasons].join(" "), t("Overrule.verb"));
  return agreed ? { anyway: true } : null;
}
