import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { burnOf, type Shown } from "../../play/commands/shown.ts";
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

/** The options that allow a payment. A score is burned only on the user's word, and it is null if they back out. */
export async function confirmPayments(
  { system, name }: PlayableActor,
  offer: Offer,
): Promise<{ burn: boolean; shown?: Shown } | null> {
  const { burns, cost = 0 } = offer.payments.find((payment) => payment.burns) ?? {};
  if (!burns) return { burn: false };
  const { creature } = system;
  const attribute = term(creature.ruleset, `attribute.${burns}`);
  const payer = system.asPayer(creature);
  const [score, shown] = [payer.storedScores[burns] ?? 0, burnOf(payer, offer)];
  const verb = t("Burn.verb", { attribute });
  const agreed = await confirm(verb, t("Burn.warning", { name, attribute, from: score, to: score - cost }), verb);
  return agreed ? { burn: true, shown } : null;
}
