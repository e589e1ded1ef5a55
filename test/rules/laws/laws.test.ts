// The laws of docs/architecture.md, over random abilities in every game. Law 5 needs pages, and is tested with those.

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { newAbility } from "../../../src/rules/abilities/ability.ts";
import { altersTest } from "../../../src/rules/abilities/results.ts";
import { outcomeOf } from "../../../src/rules/cards/verdicts.ts";
import { creatureWith } from "../../../src/rules/creature/effects.ts";
import { namesIn } from "../../../src/rules/creature/scopes.ts";
import { GAMES } from "../../../src/rules/games/index.ts";
import { isEmptyResult } from "../../../src/rules/history/change.ts";
import { replay } from "../../../src/rules/history/replay.ts";
import { Refusal } from "../../../src/rules/refusal.ts";
import { runs } from "../../support/runs.ts";
import { anyAbility } from "./random-abilities.ts";
import { NAMES, profileOf, Table } from "./table.ts";

const RUNS = Number(process.env.LAW_RUNS) || runs(25, 300);
const SEED = Number(process.env.LAW_SEED) || 17;

const anyStep = (...kinds) =>
  fc.record({
    kind: fc.constantFrom(...kinds),
    actor: fc.nat(3),
    target: fc.integer({ min: 1, max: 3 }),
    pick: fc.nat(11),
    seed: fc.nat(9999),
    isUndone: fc.boolean(),
  });
const anyScript = (maxLength) =>
  fc.array(anyStep("strike", "strike", "use", "use", "use", "test", "crowd", "turn", "turn", "rest"), {
    minLength: 1,
    maxLength,
    size: "max",
  });
const anyParty = (ability) => fc.tuple(...NAMES.map(() => fc.array(ability, { maxLength: 3, size: "max" })));

/** A law says whether it could judge a case. Enough cases must be judged, or it would hold for want of any. */
function assertLaw(arbitraries, law, numRuns = RUNS) {
  let judged = 0;
  const property = fc.property(
    fc.noBias(fc.tuple(...arbitraries)),
    (values) => void (judged += Number(law(...values))),
  );
  fc.assert(property, { seed: SEED, numRuns, endOnFailure: !process.env.LAW_SHRINK });
  expect(judged).toBeGreaterThan(RUNS / 10);
}

/** Null if the rules refuse it. A command then stores nothing, so the caller starts again without that step. */
function unlessRefused(play) {
  try {
    return play();
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}

/** Plays the steps that are not refused. Each notes what was taken on its cards, and a step that has that repeats it. */
function play(newTable, script, afterStep = (_table) => {}) {
  const [table, played] = [newTable(), []];
  for (const step of script) {
    const taken = [];
    const first = unlessRefused(() => {
      const card = table.begin(step);
      table.finish((each, place) => {
        const offers = table.offers(each);
        const chosen = step.taken
          ? offers.find(({ name }) => name === step.taken[place])
          : offers[(step.pick + place) % (offers.length + 1)];
        if (chosen) table.take(each, chosen);
        taken[place] = chosen?.name;
      });
      return { id: card?.id };
    });
    if (!first) return play(newTable, [...played, ...script.slice(played.length + 1)], afterStep);
    played.push({ ...step, taken, card: first.id });
    table.reload();
    afterStep(table);
  }
  return { table, played };
}

describe.each(Object.values(GAMES).map((ruleset) => [ruleset.id, ruleset]))("in %s", (_, ruleset) => {
  const ability = anyAbility(ruleset);

  it("a card that reached its dice by a reroll has the consequences of one that rolled them at once", () => {
    const reroll = newAbility({ id: "a", when: "afterTest", optional: true, outcomes: [{ kind: "reroll" }] });
    const unaltering = ability.filter(({ outcomes }) => !altersTest(outcomes));
    const last = anyStep("strike", "use", "test").map((step) => ({ ...step, actor: step.actor % 2 }));
    assertLaw([anyParty(unaltering), anyScript(3), last], (party, script, step) => {
      const abilities = party.map((each, index) => (index < 2 ? [reroll, ...each] : each));
      const [lucky, plain] = [0, 1].map(() => play(() => new Table(ruleset, abilities), script).table);
      const isPlayed = unlessRefused(() => {
        const card = lucky.begin(step, true);
        const offer = lucky.offers(card).find(({ name }) => name.startsWith("0 item0.a"));
        if (!offer) return false;
        lucky.take(card, offer);
        plain.begin(step);
        for (const table of [lucky, plain]) table.finish();
        return true;
      });
      if (isPlayed) expect(lucky.snapshot()).toEqual(plain.snapshot());
      return Boolean(isPlayed);
    });
  });

  it("Apply all equals applying row by row", () => {
    assertLaw(
      [anyParty(ability), anyScript(3), anyStep("crowd", "crowd", "use")],
      (party, script, step) => {
        const [atOnce, inTurn] = [0, 1].map(() => play(() => new Table(ruleset, party), script).table);
        const count = unlessRefused(() => {
          const [card, { id }] = [atOnce, inTurn].map((table) => table.begin(step));
          atOnce.answer(card);
          inTurn.answer(inTurn.world.card(id));
          const rows = atOnce.pending(card);
          atOnce.apply(card);
          for (const { row } of rows) {
            inTurn.reload();
            const same = inTurn.world.card(id);
            inTurn.apply(
              same,
              inTurn.pending(same).filter((each) => each.row === row),
            );
          }
          return rows.length;
        });
        if (count) expect(atOnce.snapshot()).toEqual(inTurn.snapshot());
        return count > 1;
      },
      // Few of the cases that are drawn for the roll-under games have two rows.
      ruleset.mechanic.aim === "under" ? Math.max(2 * RUNS, 120) : RUNS,
    );
  });

  it("after any Undo that is offered, everyone equals a twin that never had that card", () => {
    assertLaw([anyParty(ability), anyScript(7)], (party, script) => {
      const newTable = () => new Table(ruleset, party);
      const { table, played } = play(newTable, script);
      const undone = [];
      for (const step of played.filter(({ isUndone, card }) => isUndone && card).toSorted((a, b) => a.seed - b.seed)) {
        if (!table.undo(step.card)) continue;
        undone.push(step);
        table.reload();
        expect(table.snapshot()).toEqual(
          play(
            newTable,
            played.filter((each) => !undone.includes(each)),
          ).table.snapshot(),
        );
      }
      return undone.some((step) => step !== played.at(-1));
    });
  });

  it("all that an action changed is on a card", () => {
    const script = fc.array(anyStep("strike", "use", "use", "test", "crowd"), { minLength: 4, maxLength: 4 });
    assertLaw([anyParty(ability), script], (party, steps) => {
      const { table } = play(() => new Table(ruleset, party), steps);
      const changes = table.all.flatMap(({ id, profile, history }) =>
        replay(profile, history).flatMap(({ entry, result }) =>
          result && !isEmptyResult(result) ? { actor: id, entry, result } : [],
        ),
      );
      for (const { actor, entry } of changes) {
        const shown = table.world
          .card(entry.card)
          ?.system.changes.find((each) => each.id === entry.id && each.actor === actor);
        const parts = changes
          .filter((each) => each.actor === actor && each.entry.id === entry.id)
          .map(({ result }) => result);
        for (const pool of Object.keys(ruleset.pools))
          expect(shown?.pools[pool] ?? 0).toBe(parts.reduce((sum, { pools }) => sum + (pools[pool] ?? 0), 0));
        for (const list of ["added", "removed", "effects", "ended"])
          expect(new Set(shown?.[list])).toEqual(new Set(parts.flatMap((part) => part[list] ?? [])));
      }
      return changes.length > 0;
    });
  });

  it("a formula in an ability does what its number would", () => {
    const [name] = namesIn(ruleset, "creature");
    const steady = ability.filter(({ outcomes }) => outcomes.every(({ key }) => !key?.startsWith("system.attributes")));
    assertLaw([anyParty(steady), anyScript(5)], (party, script) => {
      const number = new Table(ruleset, party).all[0].creature.lookup(name);
      const [byFormula, byNumber] = [`${name} - ${name} + 3 + ${name} * 0`, "3"].map(
        (formula) => play(() => new Table(ruleset, party, { formula }), script).table,
      );
      expect(byFormula.snapshot()).toEqual(byNumber.snapshot());
      return Number.isFinite(number);
    });
  });

  it("a formula in an effect does what its number would", () => {
    const { baseline } = profileOf(ruleset, "ada", [], "");
    const keys = [
      ...Object.keys(ruleset.attributes)
        .slice(0, 2)
        .map((key) => `system.attributes.${key}.score`),
      "system.adjust.health",
    ];
    const change = fc.record({
      key: fc.constantFrom(...keys),
      type: fc.constantFrom("add", "multiply", "override", "upgrade", "downgrade"),
      value: fc.constantFrom("2", "5", ...namesIn(ruleset, "creature").slice(0, 3)),
    });
    assertLaw([fc.array(change, { minLength: 1, maxLength: 4 })], (changes) => {
      const under = (list) =>
        creatureWith(baseline, [{ id: "a", name: "", statuses: [], lifetime: {}, changes: list }]);
      const reader = under(changes.filter(({ value }) => Number(value)));
      const numbers = changes.map((each) => ({ ...each, value: `${reader.evaluate(each.value)}` }));
      const [byFormula, byNumber] = [changes, numbers]
        .map(under)
        .map(({ attributes, pools }) => ({ attributes, pools }));
      expect(byFormula).toEqual(byNumber);
      return changes.some(({ value }) => !Number(value));
    });
  });
});

it("the test that ends an effect on its user is as hard as the rerolled total", () => {
  const reroll = newAbility({ id: "a", when: "afterTest", optional: true, outcomes: [{ kind: "reroll" }] });
  const stance = newAbility({
    id: "a",
    targets: "one",
    test: { skill: "acrobatics" },
    ends: [{ until: "passed", skill: "acrobatics" }],
    outcomes: [{ kind: "effect", to: "self", key: "system.adjust.health", value: "2", duration: "2" }],
  });
  const table = new Table(GAMES.unboundTales, [[reroll, stance], [], [], []]);
  const card = table.begin({ kind: "use", actor: 0, target: 1, pick: 0, seed: 0 }, true);
  const total = () => outcomeOf(card.system.sides[0]).total;
  const first = total();
  table.take(card, table.offers(card)[0]);
  table.finish();
  expect(total()).not.toBe(first);
  expect(table.all[0].vitals.effects.map(({ endings }) => endings[0].dc)).toEqual([total()]);
});
