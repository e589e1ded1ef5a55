import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { shiftPool } from "../../../play/actions/pools.ts";
import { unlinkedOf } from "../../../play/inventory/meant-holders.ts";
import { namesAmong } from "../../base/actor-names.ts";
import { actorMeant } from "../../canvas/meant-actors.ts";
import { notify } from "../../notices.ts";

/** Every click on a stepper counts, so those that are made while the user is being asked share one answer. */
const questions = new Map<Actor.Implementation, Promise<PlayableActor | null>>();

/** Adds to a pool of the token that is meant. A sheet from the sidebar does not show that token's pools, so a notice does. */
export async function stepPool(subject: Actor.Implementation, key: string, step: number): Promise<void> {
  const question = questions.get(subject) ?? actorMeant(subject).finally(() => questions.delete(subject));
  questions.set(subject, question);
  const actor = await question;
  if (!actor) return;
  // The next click then needs no question.
  if (actor !== subject) actor.token?.object?.control({ releaseOthers: true });
  await shiftPool(actor, key, step);
  if (actor === subject) return;
  const { pools, ruleset } = actor.system.creature;
  const { value = 0, max = 0 } = pools[key] ?? {};
  const name = namesAmong(unlinkedOf(subject, canvas.scene ? [canvas.scene] : []))(actor);
  notify("info", t("Meant.poolNow", { name, pool: term(ruleset, `pool.${key}`), value, max }));
}
