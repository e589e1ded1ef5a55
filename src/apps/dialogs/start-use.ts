import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { costOfUsing, objectionToUsing, requireUsable, useItem } from "../../play/actions/use/use-item.ts";
import { publicName } from "../../play/cards/names.ts";
import { selectField } from "../base/fields.ts";
import { actorsOf, targetedActors, targetsBesides } from "../canvas/chosen-tokens.ts";
import { askTestWith } from "./ask-test.ts";
import { overrule } from "./overrule.ts";
import { ask } from "./question.ts";

export async function startUse(
  actor: PlayableActor,
  subject: Item.Implementation,
  keys: { shiftKey: boolean },
): Promise<void> {
  const item = requireUsable(subject);
  const { skill, kind } = item.system.use;
  // Too little Mana is better said before the dialog than after it.
  costOfUsing(actor, item);
  const aimedAt = (): PlayableActor[] => (kind === "heal" && friendlyTargets(actor)) || targetsBesides([]);
  aimedAt();
  const leave = await overrule(objectionToUsing(actor, item));
  const extras = { title: item.name, values: {}, targets: aimedAt };
  const request = leave && (skill ? await askTestWith(actor, { skill }, keys, extras) : {});
  const targets = request && (kind === "heal" ? await patientsOf(actor, item.name) : aimedAt());
  if (targets) await useItem(item, { ...request, ...leave, targets });
}

/** The targets that a healer means. Null if all of them are Hostile, and the healer is not. */
function friendlyTargets(healer: PlayableActor): PlayableActor[] | null {
  const { HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const targets = targetsBesides([]);
  if (targets.length === 0 || (healer.token ?? healer.prototypeToken).disposition === HOSTILE) return targets;
  const friends = actorsOf([...game.user.targets].filter(({ document }) => document.disposition !== HOSTILE));
  return friends.length > 0 ? friends : null;
}

/**
 * A foe that is still targeted from the last Strike is not meant to get the potion. But an NPC's token is Hostile
 * until a GM says otherwise, so with only such targets the user is asked. Null if they back out.
 */
async function patientsOf(healer: PlayableActor, title: string): Promise<PlayableActor[] | null> {
  const friends = friendlyTargets(healer);
  if (friends) return friends;
  const targets = targetedActors();
  const options = [
    { value: "targets", label: new Intl.ListFormat(game.i18n.lang).format(targets.map(publicName)) },
    { value: "healer", label: publicName(healer) },
  ];
  return ask({
    title,
    text: t("ItemUse.hostilePatient"),
    verb: t("Card.next"),
    values: { whom: "targets" },
    fields: ({ whom }) => [selectField("whom", t("ItemUse.patient"), whom, options)],
    answer: ({ whom }) => (whom === "targets" ? targets : [healer]),
  });
}
