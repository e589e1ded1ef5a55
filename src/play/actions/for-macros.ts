// A macro may name an actor of the sidebar, which is only the pattern for its unlinked tokens. These actions then go to the
// token that is meant. Windows call the actions themselves, since they have already asked which token that is.

import { isRecord } from "../../rules/records.ts";
import { apply as applyCard } from "../cards/apply.ts";
import { isActor, isItem } from "../inventory/holders.ts";
import { requireMeantHolder, requireMeantMembers, sameItemOn } from "../inventory/meant-holders.ts";
import * as common from "./common-action.ts";
import * as conditions from "./condition-value.ts";
import * as contests from "./contest.ts";
import * as uses from "./game-uses.ts";
import * as moves from "./move.ts";
import * as pools from "./pools.ts";
import * as rests from "./rest.ts";
import * as damageRolls from "./roll-damage.ts";
import * as saves from "./save.ts";
import * as strikes from "./strike.ts";
import * as tests from "./test.ts";
import * as items from "./use-item.ts";

/** Replaces one argument with what it stands for. What it does not know is left for the action to refuse. */
type Reading = (given: unknown) => unknown;

const asGiven: Reading = (given) => given;

const oneActor: Reading = (given) => (isActor(given) && given.isPlayable() ? requireMeantHolder(given) : given);

const actors: Reading = (given) =>
  isActor(given) || Array.isArray(given)
    ? [given].flat().flatMap((each: unknown) => (isActor(each) ? requireMeantMembers(each) : [each]))
    : given;

const item: Reading = (given) => {
  if (!isItem(given)) return given;
  const holder = oneActor(given.actor);
  return isActor(holder) && holder !== given.actor ? sameItemOn(holder, given) : given;
};

const OPTIONS: Readonly<Record<string, Reading>> = { targets: actors, spare: actors };

const options: Reading = (given) => {
  if (!isRecord(given)) return given;
  const read = Object.entries(OPTIONS).flatMap(([key, reading]) => (given[key] ? [[key, reading(given[key])]] : []));
  return read.length > 0 ? { ...given, ...Object.fromEntries(read) } : given;
};

/** Takes a reading for each of an action's first arguments. */
function forMeant<Args extends unknown[], Result>(
  action: (...args: Args) => Promise<Result>,
  ...readings: Reading[]
): (...args: Args) => Promise<Result> {
  return async (...args) => action(...(args.map((given, place) => (readings[place] ?? asGiven)(given)) as Args));
}

export const apply = forMeant(applyCard, asGiven, options);
export const beginGameSession = forMeant(rests.beginGameSession, oneActor);
export const contest = forMeant(contests.contest, oneActor, actors);
export const damage = forMeant(pools.damage, oneActor);
export const heal = forMeant(pools.heal, oneActor);
export const mend = forMeant(rests.mend, asGiven, oneActor);
export const move = forMeant(moves.move, oneActor);
export const rest = forMeant(rests.rest, oneActor);
export const rollDamage = forMeant(damageRolls.rollDamage, oneActor, options);
export const save = forMeant(saves.save, oneActor);
export const setCondition = forMeant(conditions.setCondition, oneActor);
export const setPool = forMeant(pools.setPool, oneActor);
export const shiftCondition = forMeant(conditions.shiftCondition, oneActor);
export const shiftPool = forMeant(pools.shiftPool, oneActor);
export const strike = forMeant(strikes.strike, actors, options);
export const test = forMeant(tests.test, oneActor);
export const useCommonAction = forMeant(common.useCommonAction, oneActor, asGiven, options);
export const useItem = forMeant(items.useItem, item, options);
export const usePool = forMeant(uses.usePool, oneActor);
