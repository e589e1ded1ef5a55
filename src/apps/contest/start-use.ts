import type { PlayableActor } from "../../documents/actor.ts";
import { t } from "../../i18n.ts";
import { nameOf } from "../../play/names.ts";
import { costOfUsing, objectionToUsing, usable, useItem } from "../../play/use-item.ts";
import { selectField } from "../base/fields.ts";
import { askTestWith } from "../dialogs/ask-test.ts";
import { overrule } from "../dialogs/overrule.ts";
import { ask } from "../dialogs/question.ts";
import { actorsOf, targetedActors } from "./chosen-tokens.ts";

export async function startUse(
  actor: PlayableActor,
  subject: Item.Implementation,
  keys: { shiftKey: boolean },
): Promise<void> {
  const item = usable(subject);
  const { skill, kind } = item.system.use;
  // Too little Mana is better said before the dialog than after it.
  costOfUsing(actor, item);
  const leave = await overrule(objectionToUsing(actor, item));
  const targets = leave && (kind === "heal" ? await patientsOf(actor, item.name) : targetedActors());
  if (!targets) return;
  const request = skill ? await askTestWith(actor, { skill }, keys, { title: item.name, values: {} }) : {};
  if (request) await useItem(item, { ...request, ...leave, targets });
}

/**
 * A foe that is still targeted from the last Strike is not meant to get the potion. But an NPC's token is Hostile
 * until a GM says otherwise, so with only such targets the user is asked. Null if they back out.
 */
async function patientsOf(healer: PlayableActor, title: string): Promise<PlayableActor[] | null> {
  const { HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const targets = targetedActors();
  if (targets.length === 0 || (healer.token ?? healer.prototypeToken).disposition === HOSTILE) return targets;
  const friends = actorsOf([...game.user.targets].filter(({ document }) => document.disposition !== HOSTILE));
  if (friends.length > 0) return friends;
  const options = [
    { value: "targets", label: new Intl.ListFormat(game.i18n.lang).format(targets.map(nameOf)) },
    { value: "healer", label: nameOf(healer) },
  ];
  return ask({
    title,
    text: t("Working.hostilePatient"),
    verb: t("Exchange.next"),
    values: { whom: "targets" },
    fields: ({ whom }) => [selectField("whom", t("Working.patient"), whom, options)],
    answer: ({ whom }) => (whom === "targets" ? targets : [healer]),
  });
}
