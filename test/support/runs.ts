/** How many cases a property test tries: `short` by default, and `long` when `LONG_TESTS` is set, as `.ci/run` does. */
export const runs = (short: number, long: number): number => (process.env.LONG_TESTS ? long : short);
