import type { PlayableActor } from "../../documents/actor.ts";
import { costOfUsing, objectionToUsing, usable, useItem } from "../../play/use-item.ts";
import { askTestWith } from "../dialogs/ask-test.ts";
import { overrule } from "../dialogs/overrule.ts";
import { actorsOf } from "./chosen-tokens.ts";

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
  const request = leave && (skill ? await askTestWith(actor, { skill }, keys, { title: item.name, values: {} }) : {});
  if (!request) return;
  // A foe that is still targeted from the last Strike is not meant to get the potion.
  const { HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const sparesFoes = kind === "heal" && (actor.token ?? actor.prototypeToken).disposition !== HOSTILE;
  const tokens = [...game.user.targets].filter(({ document }) => !sparesFoes || document.disposition !== HOSTILE);
  await useItem(item, { ...request, ...leave, targets: actorsOf(tokens) });
}
