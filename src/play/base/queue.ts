let last: Promise<unknown> = Promise.resolve();

/**
 * Runs this client's read-then-write tasks one after another, so that none reads what another is about to change.
 * A task must not wait for a later one.
 */
export function enqueue<Result>(task: () => Promise<Result>): Promise<Result> {
  const result = last.then(task);
  last = result.catch(() => undefined);
  return result;
}
