/** Gives `short` by default, and `long` when `LONG_TESTS` is set, as `.ci/run` does. Tests choose how many cases to try with it. */
export const runs = <Cases>(short: Cases, long: Cases): Cases => (process.env.LONG_TESTS ? long : short);
