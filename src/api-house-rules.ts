import type * as Calls from "./play/house-rules/api.ts";

const load = (): Promise<typeof Calls> => import("./play/house-rules/api.ts");

/** Without a game, each call means the world's. */
export const houseRulesApi = Object.freeze({
  list: async (game?: string) => (await load()).list(game),
  set: async (rules: Record<string, unknown>, game?: string) => (await load()).set(rules, game),
  reset: async (paths: string[], game?: string) => (await load()).reset(paths, game),
  export: async () => (await load()).exportText(),
  import: async (text: string) => (await load()).importText(text),
});
