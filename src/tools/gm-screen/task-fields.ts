import { actorOptions } from "../../apps/base/actor-names.ts";
import { checkField, numberField, type Field } from "../../apps/base/fields.ts";
import type { Values } from "../../apps/dialogs/prompt.ts";
import { phrase } from "../../apps/words.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { requireNumber } from "../../play/base/checks.ts";
import { requireTaskTerms, TASK_RANGES, type RequestOptions } from "../../play/group/request.ts";
import type { Ruleset } from "../../rules/games/ruleset.ts";

/** Each actor of a race also has a box, named by its place in the list. */
export type TaskValues = Values & {
  help: boolean;
  long: boolean;
  race: boolean;
  goal: number | null;
  attempts: number | null;
};

export const NO_TASK: TaskValues = { help: false, long: false, race: false, goal: null, attempts: null };

export function taskFields(ruleset: Ruleset, actors: readonly PlayableActor[], values: TaskValues): Field[] {
  const isGroup = actors.length > 1;
  const names = actorOptions(actors).map(({ label }, value) => ({ value, label }));
  const rivals = rivalsAmong(actors, values);
  const race = [
    checkField("race", t("Task.race"), values.race),
    ...(values.race ? names : []).map(({ value, label }) =>
      checkField(
        `rival${value}`,
        t("Task.rival", { name: label }),
        rivals.some((rival) => rival === actors[value]),
      ),
    ),
  ];
  const long = [
    numberField("goal", phrase(ruleset, "Task.goal"), values.goal, TASK_RANGES.goal),
    numberField("attempts", t("Task.attempts"), values.attempts, TASK_RANGES.attempts, {
      optional: true,
      placeholder: t("Task.noLimit"),
    }),
    ...(isGroup ? race : []),
  ];
  return [
    { ...checkField("long", t("Task.long"), values.long), heading: t("Task.tools") },
    ...(isGroup ? [checkField("help", t("Task.mayHelp"), values.help)] : []),
    ...(values.long ? long : []),
  ];
}

/** It refuses here what the request would, so that the dialog stays open. */
export function taskOptions(
  ruleset: Ruleset,
  actors: readonly PlayableActor[],
  values: TaskValues,
  { dc }: RequestOptions,
): RequestOptions {
  const { help, long, race, attempts } = values;
  if (!long) return { help };
  const goal = requireNumber(values.goal, TASK_RANGES.goal, phrase(ruleset, "Task.goal"));
  const rivals = race ? rivalsAmong(actors, values) : undefined;
  requireTaskTerms(
    ruleset,
    actors.map(({ uuid }) => uuid),
    { dc, rivals: rivals?.map(({ uuid }) => uuid) },
  );
  return { help, goal, attempts, rivals };
}

/** The NPCs, until the GM ticks otherwise. */
function rivalsAmong(actors: readonly PlayableActor[], values: TaskValues): PlayableActor[] {
  return actors.filter(({ type }, index) => values[`rival${index}`] ?? type === "npc");
}
