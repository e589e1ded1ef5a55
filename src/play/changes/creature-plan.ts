import { burdensOf } from "../../data/actor/burdens.ts";
import { historyOf, vitalsOf } from "../../data/actor/vitals.ts";
import type { ActorChange } from "../../data/card/card-changes.ts";
import { isAlike } from "../../data/item/likeness.ts";
import type { PhysicalItem, PlayableActor } from "../../data/types.ts";
import { term } from "../../i18n.ts";
import {
  applyChange,
  negated,
  obstacleTo,
  sumAmounts,
  type Change,
  type ChangeObstacle,
  type Vitals,
} from "../../rules/creature/change.ts";
import type { Creature } from "../../rules/creature/creature.ts";
import {
  circumstancesOf,
  packHistory,
  replay,
  withEntry,
  type History,
  type HistoryEntry,
} from "../../rules/creature/history.ts";
import { weigh, type Burden } from "../../rules/inventory/load.ts";
import { mapValues } from "../../rules/records.ts";
import { creatureFor } from "../../settings.ts";
import { publicName } from "../cards/names.ts";
import { Refusal } from "../commands/refusal.ts";
import { physicalItems } from "../inventory/holders.ts";
import { derivedStatusesOf, isStatusSwitch, statusWrites } from "./derived-statuses.ts";
import { endEffects, givenEffects, givenEffectsAnywhere, resumeEffects } from "./given-effects.ts";
import type { Transaction } from "./transaction.ts";

/** What one transaction does to the pools, conditions and uses of one actor. Nothing else writes those. */
export class CreaturePlan {
  #vitals: Vitals;
  #history: History | undefined;
  /** What the history had burned before this plan. */
  #burnedBefore: Vitals["burned"];

  constructor(
    private readonly actor: PlayableActor,
    private readonly transaction: Transaction,
  ) {
    this.#vitals = vitalsOf(actor);
  }

  get creature(): Creature {
    const { ruleset, state } = this.actor.system.creature;
    const steps = this.#scoreSteps();
    return creatureFor(this.actor, ruleset, {
      ...state,
      scores: mapValues(state.scores, (score, key) => score + (steps[key] ?? 0)),
      pools: this.#vitals.pools,
      statuses: [...this.#vitals.conditions, ...this.#otherStatuses()],
    });
  }

  get usesSpent(): Vitals["uses"] {
    return this.#vitals.uses;
  }

  /**
   * Makes a change and enters it in the history, or refuses it. `count` of the given item are used up with it. Changes that
   * are given the same id are undone together.
   */
  change(change: Change, used?: PhysicalItem | null, id = this.transaction.newId(), count = 1): ActorChange {
    const { actor, creature } = this;
    const obstacle = obstacleTo(creature, this.#vitals, change);
    if (obstacle) throw refusalFor(actor, obstacle);
    if (used && this.transaction.planned(used, "system.quantity", used.system.quantity) < count)
      throw new Refusal("noneLeft", { name: publicName(actor), item: used.name });
    const history = this.#openHistory();
    const { vitals, result } = applyChange(creature, this.#vitals, change);
    this.#history = withEntry(creature, history, {
      id,
      change,
      circumstances: circumstancesOf(creature, this.#otherStatuses(), this.#vitals.burned),
      ...(used && { used: { id: String(used.id), ...(count > 1 && { count }), source: used.toObject() } }),
    });
    this.#vitals = vitals;

    if (used) this.#shiftQuantity(used, -count);
    this.#endEffectsHeldBy(result.removed, id);
    return { id, actor: actor.uuid, ...result };
  }

  /** Drops a change from the history and replays the rest. False if the history no longer reaches it. */
  undo(id: string): boolean {
    const history = this.#openHistory();
    const entries = history.filter((each) => id !== "" && each.id === id);
    if (entries.length === 0) return false;
    const { actor, transaction } = this;
    const before = this.#vitals.conditions;
    this.#history = history.filter((each) => !entries.includes(each));
    this.#vitals = replay(this.creature, this.#history);
    for (const { used } of entries) if (used) this.#giveBack(used);

    const { conditions } = this.#vitals;
    this.#endEffectsHeldBy(
      before.filter((key) => !conditions.includes(key)),
      "",
    );
    resumeEffects(transaction, actor, id);
    for (const effect of givenEffects(actor, ({ change }) => change === id)) transaction.delete(effect);
    return true;
  }

  async addWrites(): Promise<void> {
    const { actor, transaction } = this;
    const before = vitalsOf(actor);
    const { pools, conditions, rested, gameSession } = this.#vitals;
    if (this.#history) {
      const { storedScores } = actor.system.asPayer(actor.system.creature);
      const moved = Object.keys(before.pools).filter((key) => (pools[key] ?? null) !== before.pools[key]);
      const system = {
        pools: Object.fromEntries(moved.map((key) => [key, { value: pools[key] ?? null }])),
        attributes: mapValues(this.#scoreSteps(), (step, key) => ({ score: (storedScores[key] ?? 0) + step })),
        rested,
        gameSession,
        history: packHistory(this.#history),
      };
      transaction.update(actor, { system });
      this.#writeUses(before.uses);
    }
    const { ruleset, state } = this.creature;
    const statuses = [
      ...conditions,
      ...derivedStatusesOf(creatureFor(actor, ruleset, { ...state, bulk: this.#bulk() })),
    ];
    for (const write of await statusWrites(actor, statuses, before.conditions)) transaction.add(write);
  }

  /** The statuses that effects give, apart from those that are a status's own switch. */
  #otherStatuses(): string[] {
    const { actor, transaction } = this;
    const writes = transaction.writesIn(actor, "ActiveEffect");
    const isDeleted = ({ id }: ActiveEffect.Implementation): boolean =>
      writes.some((write) => write.action === "delete" && write.id === id);
    const givers = actor.appliedEffects.filter(
      (effect) => !isStatusSwitch(effect) && !transaction.planned(effect, "disabled", false) && !isDeleted(effect),
    );
    const created = writes.flatMap(
      ({ action, data }) => (action === "create" && (data.statuses as string[] | undefined)) || [],
    );
    return [...givers.flatMap(({ statuses }) => [...statuses]), ...created];
  }

  /** Ends the effects that the actor gave to others for as long as it had one of the lost conditions. */
  #endEffectsHeldBy(lost: readonly string[], change: string): void {
    const { uuid, system } = this.actor;
    if (!lost.includes(system.creature.ruleset.combat?.concentration?.condition ?? "")) return;
    const held = givenEffectsAnywhere(({ by, whileGiverIs = "" }) => by === uuid && lost.includes(whileGiverIs));
    endEffects(this.transaction, held, change);
  }

  #writeUses(before: Vitals["uses"]): void {
    const { uses = {} } = this.#vitals;
    for (const key of Object.keys(sumAmounts(uses, negated(before)))) {
      const [itemId = "", ability = ""] = key.split("-");
      const item = this.actor.items.get(itemId);
      if (item) this.transaction.update(item, { system: { usesSpent: { [ability]: uses[key] ?? 0 } } });
    }
  }

  #bulk(): number {
    const writes = this.transaction.writesIn(this.actor, "Item");
    const { ruleset, state } = this.actor.system.creature;
    if (writes.length === 0) return state.bulk;
    const burdens = new Map(burdensOf(this.actor.items).map((burden) => [burden.id, burden]));
    for (const { action, id, data } of writes) {
      const [old] = action === "create" ? burdensOf([unsavedItem({ ...data, _id: id })]) : [burdens.get(id)];
      if (action === "delete") burdens.delete(id);
      else if (old) burdens.set(id, { ...old, ...(data.system as Partial<Burden>) });
    }
    return weigh(ruleset.load, [...burdens.values()]).bulk;
  }

  #openHistory(): History {
    if (this.#history) return this.#history;
    const history = historyOf(this.actor);
    this.#burnedBefore = replay(this.actor.system.creature, history).burned;
    this.#vitals = { ...this.#vitals, burned: this.#burnedBefore };
    return (this.#history = history);
  }

  /** How far this plan moves each stored score. */
  #scoreSteps(): Record<string, number> {
    return sumAmounts(this.#burnedBefore, negated(this.#vitals.burned));
  }

  #shiftQuantity(item: PhysicalItem, step: number): void {
    const quantity = this.transaction.planned(item, "system.quantity", item.system.quantity) + step;
    this.transaction.update(item, { system: { quantity } });
  }

  /** Returns an item that was used up: to its stack, or else to one like it, or else as a new stack. */
  #giveBack({ id, source, count = 1 }: NonNullable<HistoryEntry["used"]>): void {
    const used = source && unsavedItem(source);
    if (!used?.isPhysical()) return;
    const stacks = physicalItems(this.actor);
    const stack = stacks.find((item) => item.id === id) ?? stacks.find((item) => isAlike(item, used));
    if (stack) return this.#shiftQuantity(stack, count);
    const container = stacks.find((item) => item.id === used.system.container)?.id ?? null;
    const system = { ...used.system._source, quantity: count, container };
    this.transaction.create("Item", this.actor, id, { ...source, system });
  }
}

function unsavedItem(data: object): Item.Implementation {
  return new Item.implementation(structuredClone(data) as Item.CreateData);
}

function refusalFor(actor: PlayableActor, obstacle: ChangeObstacle): Refusal {
  const { ruleset } = actor.system.creature;
  return new Refusal(obstacle.reason, {
    name: publicName(actor),
    ...("cost" in obstacle && { cost: obstacle.cost }),
    ...("pool" in obstacle && { pool: term(ruleset, `pool.${obstacle.pool}`) }),
    ...("condition" in obstacle && { condition: term(ruleset, `condition.${obstacle.condition}`) }),
  });
}
