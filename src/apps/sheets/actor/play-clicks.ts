import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { requireGameUse, usePool } from "../../../play/actions/game-uses.ts";
import { move } from "../../../play/actions/move.ts";
import { beginGameSession, rest } from "../../../play/actions/rest.ts";
import { save } from "../../../play/actions/save.ts";
import type { TestRequest } from "../../../play/cards/questions.ts";
import { rollLuckyNumbers } from "../../../play/character/creation-rolls.ts";
import { objectionToGameUse, objectionToMove } from "../../../play/cards/questions.ts";
import type { HeldAbility } from "../../../rules/abilities/ability.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { nameOfAbility } from "../../abilities/words.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { numberField, textField } from "../../base/fields.ts";
import { actorMeant, actorsMeant } from "../../canvas/meant-actors.ts";
import { costChoice, type Cost, type CostChoice } from "../../dialogs/ask-points.ts";
import { testEach } from "../../dialogs/ask-test.ts";
import { confirmPayments, overrule } from "../../dialogs/overrule.ts";
import { ask } from "../../dialogs/question.ts";
import { startContest } from "../../dialogs/start-contest.ts";
import { startCommonAction } from "../../dialogs/start-use.ts";
import { strikeUnarmed } from "../item/activate-item.ts";
import { stepPool } from "./step-pool.ts";

/** A creature's sheet, or the turn bar. */
interface ActorWindow {
  readonly document: Actor.Implementation;
}

export const PLAY_CLICKS: Record<string, Click<ActorWindow>> = {
  testSkill: (sheet, control, event) => roll(sheet, { skill: dataOf(control, "skill") }, event),
  testAttribute: (sheet, control, event) => roll(sheet, { attribute: dataOf(control, "attribute") }, event),
  contestSkill: forMeant((actor, control, event) => startContest(actor, dataOf(control, "skill"), event)),
  strikeUnarmed: async (sheet, _, event) => strikeUnarmed(await actorsMeant(sheet.document), event),
  useCommonAction: forMeant((actor, control, event) => startCommonAction(actor, dataOf(control, "choice"), event)),
  stepPool: (sheet, control) => stepPool(sheet.document, dataOf(control, "pool"), Number(control.dataset.step)),
  move: forMeant(async (actor, control) => {
    const allowed = await overrule(objectionToMove(actor));
    if (allowed) await move(actor, dataOf(control, "choice"), allowed);
  }),
  save: forMeant((actor, control) => save(actor, dataOf(control, "choice"))),
  rollLuckyNumbers: (sheet) => rollLuckyNumbers(sheet.document),
  rest: forMeant(async (actor, control, event) => {
    const kind = dataOf(control, "choice");
    const length =
      !event.shiftKey && actor.system.creature.ruleset.hourly?.includes(kind) ? await askHours(actor, kind) : {};
    if (length) await rest(actor, kind, length);
  }),
  beginGameSession: forMeant((actor) => beginGameSession(actor)),

  usePool: forMeant(async (actor, control, event) => {
    const key = dataOf(control, "choice");
    const held = requireGameUse(actor.system.creature.ruleset, key);
    const allowed = await overrule(objectionToGameUse(actor, held));
    if (!allowed) return;
    const cost = costChoice(actor, held);
    const isDecided = cost.fields(cost.values).length === 0 || (event.shiftKey && !cost.values.discount);
    const use = isDecided ? cost.values : await askUse(actor, held, cost);
    if (!use) return;
    const agreed = await confirmPayments(actor, cost.offer(use));
    if (agreed) await usePool(actor, key, { ...use, ...agreed, ...allowed });
  }),
};

async function roll(sheet: ActorWindow, given: TestRequest, event: MouseEvent): Promise<void> {
  await testEach(await actorsMeant(sheet.document), () => given, event);
}

/** A click that acts for the token that the user means, which may not be the actor whose sheet it is. */
function forMeant(click: Click<PlayableActor>): Click<ActorWindow> {
  return async (sheet, control, event) => {
    const actor = await actorMeant(sheet.document);
    if (actor) await click(actor, control, event);
  };
}

function askHours({ system }: PlayableActor, kind: string): Promise<{ hours: number } | null> {
  const title = term(system.creature.ruleset, `rest.${kind}`);
  return ask({
    title,
    text: term(system.creature.ruleset, `hint.rest.${kind}`),
    verb: title,
    values: { hours: 1 },
    fields: ({ hours }) => [numberField("hours", t("Rest.hours"), hours, LIMITS.hours)],
    answer: (values) => values,
  });
}

function askUse(actor: PlayableActor, held: HeldAbility, cost: CostChoice): Promise<(Cost & { note: string }) | null> {
  const { ruleset } = actor.system.creature;
  return ask({
    title: nameOfAbility(ruleset, held),
    text: term(ruleset, `hint.${held.term}`),
    verb: t("Use.spend"),
    values: { ...cost.values, note: "" },
    fields: ({ note, ...chosen }) => [...cost.fields(chosen), textField("note", t("Use.note"), note)],
    answer(values) {
      cost.offer(values);
      return values;
    },
  });
}
