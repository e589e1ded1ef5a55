/** Starts a task for each at once. It fails only when all have ended, so that what they did can be taken back. */
export async function together<Each, Result>(
  all: readonly Each[],
  task: (each: Each) => Promise<Result>,
): Promise<Result[]> {
  const tasks = all.map(task);
  await Promise.allSettled(tasks);
  return Promise.all(tasks);
}
