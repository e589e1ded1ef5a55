import { Creature, type CreatureState } from "../creature/creature.ts";
import { FormulaError } from "../text/formula.ts";
import type { Ruleset } from "../games/ruleset.ts";
import { faultOf, type Fault } from "../creature/fault.ts";
import { houseOf, overlay, type House } from "./overlay.ts";
import { bounded } from "../creature/scopes.ts";
import { slotAt } from "./slots.ts";

interface Risks {
  /** The house formulas that depend on a creature, each with its path. */
  readonly formulas: readonly (readonly [string, string])[];
  /** The ruleset without the rule at a path. */
  readonly without: Map<string, Ruleset>;
}

const known = new WeakMap<House, Risks>();

/** A creature for which every formula works. Where a house rule fails for it, its own ruleset has the default. */
export function safeCreature(ruleset: Ruleset, state: CreatureState, report: (fault: Fault) => void): Creature {
  const house = houseOf(ruleset);
  if (!house) return new Creature(ruleset, state);
  const { formulas, without } = risksOf(house);
  let fault: Fault | undefined;
  try {
    const creature = new Creature(ruleset, state);
    for (const [path, text] of formulas) fault ??= faultOf(path, () => bounded(creature.evaluate(text)));
    if (!fault) return creature;
  } catch (error) {
    // If one of the game's own formulas fails, a house formula that it reads must be at fault.
    const culprit = error instanceof FormulaError && (formulas.find(([, text]) => text === error.text) ?? formulas[0]);
    if (!culprit) throw error;
    fault = { path: culprit[0], problem: error.problem, detail: error.detail };
  }

  report(fault);
  const { [fault.path]: _failed, ...others } = house.inForce;
  const lesser = without.get(fault.path) ?? overlay(house.game, others);
  without.set(fault.path, lesser);
  return safeCreature(lesser, state, report);
}

function risksOf(house: House): Risks {
  let risks = known.get(house);
  if (risks) return risks;
  const formulas = Object.entries(house.inForce).flatMap(([path, value]) => {
    const slot = slotAt(house.game, path);
    const isRisk = slot?.kind === "formulas" || (slot?.kind === "formula" && slot.scope === "creature");
    return isRisk ? [value as string | string[]].flat().map((text) => [path, text] as const) : [];
  });
  known.set(house, (risks = { formulas, without: new Map() }));
  return risks;
}
