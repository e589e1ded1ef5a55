import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import type { Offer } from "../../rules/abilities/offers.ts";
import type { Refusal } from "../../rules/refusal.ts";
import { confirm } from "./question.ts";

/** Asks whether to go past limits that are only our defaults. Null if the user would rather not. */
export async function overrule(...objections: (Refusal | null)[]): Promise<{ anyway: boolean } | null> {
  const reasons = new Set(objections.flatMap((objection) => objection?.message ?? []));
  if (reasons.size === 0) return { anyway: false };
  const agreed = await confirm(t("Overrule.title"), [...reasons].join(" "), t("Overrule.verb"));
  return agreed ? { anyway: true } : null;
}

/** True at once for a payment from a pool; a score is burned only on the user's word. */
export async function confirmPayments({ system, name }: PlayableActor, { payments }: Offer): Promise<boolean> {
  const { burns, cost = 0 } = payments.find((payment) => payment.burns) ?? {};
  if (!burns) return true;
  const { creature } = system;
  const attribute = term(creature.ruleset, `attribute.${burns}`);
  const score = system.asPayer(creature).storedScores[burns] ?? 0;
  const verb = t("Burn.verb", { attribute });
  return confirm(verb, t("Burn.warning", { name, attribute, from: score, to: score - cost }), verb);
}
