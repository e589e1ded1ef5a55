// A long task is the GM's tool, and no game's rule.

export interface Task {
  /** The Successes that it takes. */
  readonly goal: number;
  /** How many each may make; null for no limit. */
  readonly attempts: number | null;
}

/** One who works at a task. */
export interface Entrant {
  /** On the second side of a race. */
  readonly isRival: boolean;
  /** Whether it can still roll at all. A race does not wait for one that cannot. */
  readonly isAble: boolean;
  /** The Successes of each attempt so far; null for one whose result is not known. */
  readonly results: readonly (number | null)[];
}

export type TaskVerdict = "done" | "failed" | "won" | "lost" | "tied";

export function successesOf(entrants: readonly Entrant[]): number {
  return entrants.flatMap(({ results }) => results).reduce((sum: number, result) => sum + (result ?? 0), 0);
}

/** Two in a race, and otherwise one. */
export function teamsOf<Each extends Entrant>(entrants: readonly Each[]): Each[][] {
  return [false, true]
    .map((rivals) => entrants.filter(({ isRival }) => isRival === rivals))
    .filter((team) => team.length > 0);
}

/** How many attempts each may have made by now. A race goes in whole rounds, or the quickest to click would win. */
export function attemptsAllowed({ goal, attempts }: Task, entrants: readonly Entrant[]): number {
  const teams = teamsOf(entrants);
  const isReached = teams.some((team) => successesOf(team) >= goal);
  const limit = attempts ?? Infinity;
  if (teams.length < 2) return isReached ? 0 : limit;
  const made = entrants.filter(({ isAble }) => isAble).map(({ results }) => results.length);
  return Math.min(limit, isReached ? Math.max(...made) : Math.min(...made) + 1);
}

/** From the first team's view. Null while it goes on, or while a result that is not known could change it. */
export function judgeTask(task: Task, entrants: readonly Entrant[]): TaskVerdict | null {
  const [first = 0, second] = teamsOf(entrants).map(successesOf);
  if (second === undefined && first >= task.goal) return "done";
  const allowed = attemptsAllowed(task, entrants);
  if (entrants.some(({ isAble, results }) => (isAble && results.length < allowed) || results.includes(null)))
    return null;
  if (second === undefined || Math.max(first, second) < task.goal) return "failed";
  if (first === second) return "tied";
  return first > second ? "won" : "lost";
}
