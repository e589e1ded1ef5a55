import type { PlayableActor } from "../../../data/types.ts";
import { t, term } from "../../../i18n.ts";
import { move } from "../../../play/actions/move.ts";
import { shiftPool } from "../../../play/actions/pools.ts";
import { beginGameSession, rest } from "../../../play/actions/rest.ts";
import type { TestRequest } from "../../../play/actions/test/plan-test.ts";
import { save } from "../../../play/actions/test/save.ts";
import { test } from "../../../play/actions/test/test.ts";
import { paymentForUse, usePool, useRule } from "../../../play/actions/use-pool.ts";
import { rollLuckyNumbers } from "../../../play/character/creation-rolls.ts";
import { requirePlayable } from "../../../play/commands/refusal.ts";
import { LIMITS } from "../../../rules/limits.ts";
import { dataOf, type Click } from "../../base/clicks.ts";
import { numberField, textField } from "../../base/fields.ts";
import { askTest } from "../../dialogs/ask-test.ts";
import { confirmPayment } from "../../dialogs/overrule.ts";
import { ask } from "../../dialogs/question.ts";
import { startContest } from "../../dialogs/start-contest.ts";
import { startStrike } from "../../dialogs/start-strike.ts";
import type { CreatureSheet } from "./creature-sheet.ts";

export const PLAY_CLICKS: Record<string, Click<CreatureSheet>> = {
  testSkill: (sheet, control, event) => roll(sheet, { skill: dataOf(control, "skill") }, event),
  testAttribute: (sheet, control, event) => roll(sheet, { attribute: dataOf(control, "attribute") }, event),
  async contestSkill(sheet, control, event) {
    await startContest(requirePlayable(sheet.document), dataOf(control, "skill"), event);
  },
  async strikeUnarmed(sheet, _, event) {
    await startStrike(requirePlayable(sheet.document), null, event);
  },
  stepPool: (sheet, control) => shiftPool(sheet.document, dataOf(control, "pool"), Number(control.dataset.step)),
  move: (sheet, control) => move(sheet.document, dataOf(control, "choice")),
  save: (sheet, control) => save(sheet.document, dataOf(control, "choice")),
  rollLuckyNumbers: (sheet) => rollLuckyNumbers(sheet.document),
  async rest(sheet, control, event) {
    const actor = requirePlayable(sheet.document);
    const kind = dataOf(control, "choice");
    const length =
      !event.shiftKey && actor.system.creature.ruleset.hourly?.includes(kind) ? await askHours(actor, kind) : {};
    if (length) await rest(actor, kind, length);
  },
  beginGameSession: (sheet) => beginGameSession(sheet.document),

  async usePool(sheet, control, event) {
    const actor = requirePlayable(sheet.document);
    const key = dataOf(control, "choice");
    const { cost } = useRule(actor, key);
    const use = event.shiftKey || cost.min === cost.max ? { points: cost.min } : await askPoints(actor, key);
    if (!use) return;
    const way = paymentForUse(actor, key, use.points, true);
    if (await confirmPayment(actor, way)) await usePool(actor, key, { ...use, burn: way.burns !== null });
  },
};

async function roll(sheet: CreatureSheet, given: TestRequest, event: MouseEvent): Promise<void> {
  const actor = requirePlayable(sheet.document);
  const request = await askTest(actor, given, event);
  if (request) await test(actor, request);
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

function askPoints(actor: PlayableActor, key: string): Promise<{ points: number; note: string } | null> {
  const { ruleset } = actor.system.creature;
  const { pool, cost } = useRule(actor, key);
  const title = term(ruleset, `use.${key}`);
  return ask({
    title,
    text: term(ruleset, `hint.use.${key}`),
    verb: t("Use.spend"),
    values: { points: cost.min, note: "" },
    fields: ({ points, note }) => [
      numberField("points", term(ruleset, `pool.${pool}`), points, cost),
      textField("note", t("Use.note"), note),
    ],
    answer: ({ points, note }) => ({ points: paymentForUse(actor, key, points, true).cost, note }),
  });
}
