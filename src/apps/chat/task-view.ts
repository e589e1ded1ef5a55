import type { Card } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { shownTask } from "../../play/base/mask.ts";
import { ReadingWorld } from "../../play/changes/foundry-world.ts";
import type { TaskMember } from "../../rules/cards/handlers/request.ts";
import { successesOf, teamsOf, type Task } from "../../rules/tests/task.ts";
import { rulesetOf } from "../../settings.ts";
import { phrase } from "../words.ts";
import type { GroupModel, MemberView } from "./group-view.ts";
import { whoIs, type SideView } from "./side-view.ts";

/** One line for each actor however often it has rolled, and the sums of what this user can see. */
export function taskView(
  card: Card<"request">,
  task: Task,
  viewOf: (index: number) => SideView,
): Pick<GroupModel, "sides" | "summary" | "progress"> {
  const ruleset = rulesetOf(card.system.ruleset);
  const { members, verdict } = shownTask(new ReadingWorld(), card.system, task, game.user);
  const teams = teamsOf(members);
  const names = teams.map(([first]) => (first ? t("Task.side", { name: whoIs(card, first.next).name }) : ""));
  return {
    sides: teams.flat().map((member) => memberView(member, task, viewOf)),
    summary: verdict ? t(`Task.verdict.${verdict}`, { first: names[0] ?? "", second: names[1] ?? "" }) : "",
    progress: teams.map((team, index) => {
      const successes = successesOf(team);
      const hidden = team.flatMap(({ results }) => results).filter((result) => result === null).length;
      const sum = ruleset ? phrase(ruleset, "Test.successesOf", { successes, required: task.goal }) : "";
      return {
        name: teams.length > 1 ? (names[index] ?? "") : "",
        text: hidden > 0 ? t("Task.andHidden", { sum, count: hidden }) : sum,
        fill: Math.min(Math.round((100 * successes) / task.goal), 100),
      };
    }),
  };
}

function memberView(
  { answered, results, next }: TaskMember,
  { attempts }: Task,
  viewOf: (index: number) => SideView,
): MemberView {
  const coming = viewOf(next);
  const latest = answered.at(-1);
  if (latest === undefined) return coming;
  const view = viewOf(latest);
  const made = t(attempts === null ? "Task.attempt" : "Task.attemptOf", { count: answered.length, max: attempts ?? 0 });
  const all = { label: t("Task.all"), text: results.map((result) => result ?? "?").join(" + ") };
  return {
    ...view,
    title: [made, coming.title].filter(Boolean).join(", "),
    details: [...view.details, ...(answered.length > 1 ? [{ tags: [all] }] : [])],
    next: { ...coming, buttons: coming.buttons.filter(({ action }) => action !== "reveal") },
  };
}
