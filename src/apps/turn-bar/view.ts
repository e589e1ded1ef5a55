import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { poolsRefilledBy } from "../../rules/creature/pools.ts";
import { own } from "../../rules/records.ts";
import { namesAmong } from "../base/actor-names.ts";
import { playView } from "../sheets/actor/play-view.ts";
import type { Entry } from "./entries.ts";
import { foesInReach, type Foe } from "./foes.ts";

/** Any further foe is targeted on the map. */
const MOST_FOES = 3;
const MOST_PIPS = 8;

/** The model of `turn-bar.hbs`, for a turn that the user plays. */
export function turnView(combat: Combat.Implementation, actor: PlayableActor, entries: readonly Entry[]): object {
  const { ruleset, pools } = actor.system.creature;
  const { uses, moves, movementLeft, saves } = playView({ actor, editable: true, editing: false });
  const refilled = poolsRefilledBy(ruleset, "round");
  const poolViews = Object.entries(pools).flatMap(([key, { value, max, counter }]) => {
    if (max === 0 || counter) return [];
    const name = term(ruleset, `pool.${key}`);
    const pips = Array.from({ length: refilled.includes(key) ? Math.min(max, MOST_PIPS) : 0 }, (_, index) => {
      const isLeft = index < value;
      return { isLeft, step: isLeft ? -1 : 1, label: t(isLeft ? "Tracker.spend" : "Tracker.regain", { name }) };
    });
    return { key, name, value, max, pips, label: t("Tracker.pool", { name, value, max }) };
  });
  const isForFights = (key: string): boolean => {
    const { restores, removes, distance } = own(ruleset.uses, key) ?? {};
    return Boolean(restores ?? removes ?? distance);
  };
  const rows = entries
    .filter(({ hasRow }) => hasRow)
    .map((entry) => ({ entry, foes: foesInReach(combat, entry.attackers).slice(0, MOST_FOES) }));
  const nameOf = namesAmong([...new Set(rows.flatMap(({ foes }) => foes.map((foe) => foe.actor)))]);
  return {
    roundPools: poolViews.filter(({ pips }) => pips.length > 0),
    pools: poolViews.filter(({ pips }) => pips.length === 0),
    rows: rows.map(({ entry, foes }) => ({
      ...entry,
      foes: foes.map((foe) => foeView(entry, foe, nameOf(foe.actor))),
    })),
    buttons: entries.filter(({ hasRow }) => !hasRow),
    uses: uses.filter(({ key }) => isForFights(key)),
    moves,
    movementLeft,
    saves,
  };
}

function foeView(entry: Entry, { token, actor, metres, reachedBy }: Foe, numbered: string): object {
  const name = actor.token ? numbered : token.name;
  const distance =
    metres !== null &&
    t("TurnBar.metres", { metres: metres.toLocaleString(game.i18n.lang, { maximumFractionDigits: 1 }) });
  const count = reachedBy.length > 1 && t("TurnBar.attackers", { count: reachedBy.length });
  const detail = [distance, count].filter(Boolean).join(" ");
  return {
    uuid: token.uuid,
    name,
    detail,
    label: t("TurnBar.against", { action: entry.label, name, detail }).trim(),
    isTargeted: token.object?.isTargeted,
  };
}
