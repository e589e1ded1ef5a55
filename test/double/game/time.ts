// Types: client/helpers/time.d.mts. They do not say where the server's clock starts, so here it is not epoch time.
import { Hooks } from "../hooks.ts";
import type { Source } from "../protocol.ts";
import { request } from "../session.ts";
import type { ClientSettings } from "./settings.ts";

/** Every client of the double runs on the server's machine, so they all agree, and fake timers move them all. */
export function createTime(startedAt: number, settings: ClientSettings): Source {
  // The types say that `advance` goes through `game.settings.set`, and give the hook's arguments in client/hooks.d.mts.
  settings.register("core", "time", {
    scope: "world",
    default: 0,
    onChange(time: number, options: Source, userId: string) {
      const delta = time - worldTime;
      worldTime = time;
      Hooks.callAll("updateWorldTime", time, delta, options, userId);
    },
  });
  let worldTime: number = settings.get("core", "time");
  return {
    get worldTime() {
      return worldTime;
    },
    advance: (seconds: number) => settings.set("core", "time", worldTime + seconds),
    get serverTime() {
      return Date.now() - startedAt;
    },
    async sync() {
      await request({ type: "time" });
      return this;
    },
  };
}
