import { dataForChanges } from "../../compat/effect-changes.ts";
import { updateForDuration, updateForStart } from "../../compat/effect-duration.ts";
import { amountIn, thrownFor, totalOf, type Activation, type CardResult } from "../../data/card/activation.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { ActorChange, ChangeOf } from "../../data/card/card-changes.ts";
import type { Side } from "../../data/card/roll-card.ts";
import { hasEnded, type Given } from "../../data/given-effect.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { resolveHit, type DamagePart, type Guard, type Hit, type HitResult } from "../../rules/combat/hit.ts";
import { combined, type Change, type ChangeResult } from "../../rules/creature/change.ts";
import { own } from "../../rules/records.ts";
import { plus } from "../../rules/text/dice.ts";
import { SYSTEM_ID } from "../../settings.ts";
import { shownAs } from "../cards/names.ts";
import { endEffects, givenEffects } from "../changes/given-effects.ts";
import type { Transaction } from "../changes/transaction.ts";
import { Refusal } from "../commands/refusal.ts";
import { lightItem } from "./light.ts";

export interface Part extends DamagePart {
  readonly label: string;
  readonly faces?: readonly number[] | undefined;
}

/** A result other than damage, with the ability and the side that it comes from. */
export interface Consequence {
  readonly result: CardResult;
  readonly activation: Activation;
  readonly giver: Side | undefined;
}

/** All that reaches one creature at one stroke: at most one hit, and whatever else comes with it. */
export interface Impact extends Hit {
  readonly parts: readonly Part[];
  /** From a miss, which takes nothing beyond the last of Health. */
  readonly grazes?: boolean;
  /** What the target's own abilities take off. */
  readonly guards?: readonly Guard[];
  readonly others?: readonly Consequence[];
}

export type Delivered = ActorChange & Pick<ChangeOf<"applied">, "steps" | "effects" | "immune">;

export function diceOf(result: CardResult): string {
  const { dice = "", bonus = 0 } = amountIn(result) ?? {};
  return dice ? plus(dice, bonus) : "";
}

/** Results that all go to one creature. */
export function impactFrom(activation: Activation, giver: Side | undefined, results: readonly CardResult[]): Impact {
  return {
    parts: results
      .filter((result) => result.kind === "damage")
      .map((result) => {
        const { type, magic, ignoreArmor } = result;
        return {
          label: diceOf(result) || t("Blow.damage"),
          amount: totalOf(result),
          faces: thrownFor(result)?.faces,
          type,
          magic,
          ignoreArmor,
        };
      }),
    others: results.filter(({ kind }) => kind !== "damage").map((result) => ({ result, activation, giver })),
  };
}

/** What its damage comes to for an actor, or for nobody in particular. */
export function hitOn(actor: PlayableActor | null, impact: Impact): HitResult {
  const { armor = 0, wards = false, guards = [] } = actor?.system.protection ?? {};
  return resolveHit(impact, { armor, wards, guards: [...guards, ...(impact.guards ?? [])] });
}

/** Plans all of it as one change, which Undo takes back as one. It refuses only if the rules allow no part of it. */
export function deliver(transaction: Transaction, actor: PlayableActor, impact: Impact): Delivered {
  const { parts, grazes, others = [] } = impact;
  const { creature } = actor.system;
  const id = transaction.newId();
  const { taken, steps } = hitOn(actor, impact);
  const isImmune = ({ result }: Consequence): boolean =>
    result.kind === "condition" && creature.isImmuneTo(result.condition);
  const immune = others.filter(isImmune).flatMap(({ result }) => ("condition" in result ? result.condition : []));
  const reaching = others.filter((each) => !isImmune(each) && canReach(transaction, actor, each));

  const changes: Change[] = [
    ...(parts.length > 0 ? [{ kind: "damage" as const, amount: taken, ...(grazes && { grazes }) }] : []),
    ...reaching.flatMap(({ result }) => changeFor(result) ?? []),
  ];
  const lasting = reaching.filter(({ result }) => changeFor(result) === null);
  // An effect is undone through the history too.
  if (lasting.length > 0 || changes.length === 0) changes.push({ kind: "shift" });

  let made: ChangeResult | undefined;
  let refusal: Refusal | undefined;
  for (const change of changes) {
    try {
      const result = transaction.of(actor).change(change, null, id);
      made = made ? combined(made, result) : result;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal ??= error;
    }
  }
  if (!made) throw refusal ?? new Refusal("nothingToApply");

  const ending = reaching.flatMap(({ result }) => (result.kind === "endCondition" ? result.conditions : []));
  const ended = givenEffects(
    actor,
    (_, effect) => (!effect.disabled || hasEnded(effect)) && ending.some((key) => effect.statuses.has(key)),
  );
  endEffects(transaction, ended, id);
  const removed = new Set([...made.removed, ...ended.flatMap(({ active, statuses }) => (active ? [...statuses] : []))]);
  const effects = giveEffects(transaction, actor, lasting, id);
  return {
    ...made,
    id,
    actor: actor.uuid,
    removed: [...removed],
    steps,
    ...(effects.length > 0 && { effects }),
    ...(immune.length > 0 && { immune }),
  };
}

/** Not a condition that its game lacks or derives from Health, nor what rests on a Concentration that is already over. */
function canReach(transaction: Transaction, { system }: PlayableActor, { result, giver }: Consequence): boolean {
  if (result.kind === "condition") {
    const rule = own(system.creature.ruleset.conditions, result.condition);
    if (!rule || rule.healthShare !== undefined) return false;
  }
  const needed = "lasts" in result && result.lasts.whileGiverIs;
  const source = actorAt(giver?.actor);
  return !needed || (source?.isPlayable() === true && transaction.creature(source).conditions.has(needed));
}

/** Null for what becomes an Active Effect. */
function changeFor(result: CardResult): Change | null {
  switch (result.kind) {
    case "heal":
      return { kind: "heal", amount: totalOf(result), free: result.free };
    case "pool":
      return { kind: "shift", pools: { [result.pool]: result.way === "lose" ? 0 - totalOf(result) : totalOf(result) } };
    case "endCondition":
      return { kind: "shift", remove: result.conditions };
    case "condition":
      return Object.keys(result.lasts).length === 0 ? { kind: "shift", add: [result.condition] } : null;
    default:
      return null;
  }
}

/** The same ability of the same giver replaces what it gave before. Returns the names of the new effects. */
function giveEffects(
  transaction: Transaction,
  actor: PlayableActor,
  lasting: readonly Consequence[],
  change: string,
): string[] {
  const names = lasting.map(({ result, activation, giver }) => {
    const given: Given = {
      change,
      by: giver?.actor ?? "",
      from: giver ? shownAs(giver, null).name : "",
      ability: activation.key,
      ...("to" in result && result.to === "self" && { isForUser: true }),
      ...("lasts" in result && result.lasts.whileGiverIs && { whileGiverIs: result.lasts.whileGiverIs }),
      endedBy: [],
    };
    // Its bearer's player reads this. A condition's own name gives nothing away.
    const isMasked = giver?.hidden && actor.hasPlayerOwner && result.kind !== "condition";
    const mask = isMasked && { name: t("Blow.effect"), img: shownAs(giver, null).img, description: "" };
    const data = { ...effectData(actor, result, activation), ...mask };
    const origin = giver?.hidden ? null : (activation.origin ?? null);
    const flagged = foundry.utils.mergeObject(
      data,
      {
        ...updateForStart(game.time.worldTime),
        origin,
        transfer: false,
        disabled: false,
        flags: { [SYSTEM_ID]: { given } },
      },
      { inplace: false },
    );
    if (result.kind === "light" && result.ofItem) {
      const item = actor.items.find(({ uuid }) => uuid === activation.origin);
      if (item?.isPhysical()) {
        lightItem(transaction, actor, item, result, given, flagged);
        return t("Light.name");
      }
    }
    const earlier = givenEffects(
      actor,
      ({ by, ability, isForUser }) => by === given.by && ability === given.ability && isForUser === given.isForUser,
    );
    endEffects(transaction, earlier, change);
    transaction.create("ActiveEffect", actor, transaction.newId(), flagged);
    return data.name;
  });
  return [...new Set(names)];
}

function effectData({ system }: PlayableActor, result: CardResult, { name, img }: Activation): { name: string } {
  if (result.kind === "itemEffect") return result.data;
  const { ruleset } = system.creature;
  const { rounds, seconds } = "lasts" in result ? result.lasts : {};
  if (result.kind === "light") {
    const { bright, dim, ofItem } = result;
    // An item takes no turns, so its light goes by the clock.
    const byRounds = rounds && !ofItem;
    const count = byRounds ? rounds : (seconds ?? (rounds ?? 0) * ruleset.time.round);
    const lasts = count > 0 && updateForDuration({ count, units: byRounds ? "rounds" : "seconds" });
    const light = { ...(img && { img }), flags: { [SYSTEM_ID]: { light: { bright, dim } } } };
    return { name, ...light, ...lasts };
  }
  const count = rounds ?? seconds;
  const duration = count && updateForDuration({ count, units: rounds ? "rounds" : "seconds" });
  if (result.kind !== "condition")
    return { name, ...(img && { img }), ...duration, ...dataForChanges("change" in result ? [result.change] : []) };
  const { condition } = result;
  const look = { img: ruleset.conditions[condition]?.icon, statuses: [condition] };
  return { name: term(ruleset, `condition.${condition}`), ...look, ...duration };
}
