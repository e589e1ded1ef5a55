// Types: client/helpers/time.d.mts. They do not say where the server's clock starts, so here it is not epoch time.
import type { Source } from "../protocol.ts";
import { request } from "../session.ts";

/** Every client of the double runs on the server's machine, so they all agree, and fake timers move them all. */
export function createTime(startedAt: number): Source {
  return {
    worldTime: 0,
    get serverTime() {
      return Date.now() - startedAt;
    },
    async sync() {
      await request({ type: "time" });
      return this;
    },
  };
}
