import { noviceOf } from "../../data/actor/novice.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { mayRoll, sumOf } from "../../rules/advancement/creation.ts";
import { isWithin } from "../../rules/limits.ts";
import { FORTUNES, missingFortune } from "../../rules/tests/fortune.ts";
import type { Fortune } from "../../rules/tests/test.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import { postCard } from "../cards/post.ts";
import { withHooks } from "../commands/hooks.ts";
import { enqueue } from "../commands/queue.ts";
import { Refusal, requirePlayable, requireSaved } from "../commands/refusal.ts";

/** Rolls a new character's scores in chat, and assigns them in order. Returns the totals. */
export async function rollScores(subject: Actor.Implementation): Promise<number[]> {
  const actor = requirePlayable(subject);
  return withHooks("rollScores", actor, {}, () =>
    enqueue(async () => {
      const { attributes, creation } = actor.system.creature.ruleset;
      const { rolling } = creation;
      if (!rolling || !actor.system.creating || !mayRoll(noviceOf(actor)))
        throw new Refusal("creation.noRoll", { name: actor.name });
      const keys = Object.keys(attributes);
      const rolls: Roll[] = [];
      while (rolls.length < keys.length) rolls.push(await thrown(`${rolling.count}d${rolling.faces}kh${rolling.keep}`));
      const rolled = rolls.map(({ total }) => total ?? 0);
      const scores = Object.fromEntries(keys.map((key, index) => [key, { score: rolled[index] }]));
      requireSaved(await actor.update({ system: { rolled, attributes: scores } }));
      const sets = rolls.map(
        ({ total, dice }) => `${total} (${dice[0]?.results.map(({ result }) => result).join(", ")})`,
      );
      await show(actor, "rolling", t("Creation.rolledSets", { sets: sets.join(" · "), sum: sumOf(rolled) }), rolls);
      return rolled;
    }),
  );
}

/** Rolls those of a character's lucky and unlucky numbers that it lacks. A number that comes up twice is rolled again. */
export async function rollLuckyNumbers(subject: Actor.Implementation): Promise<Fortune> {
  const actor = requirePlayable(subject);
  return withHooks("rollLuckyNumbers", actor, {}, () =>
    enqueue(async () => {
      const { creature, _source: stored } = actor.system;
      const fortune = structuredClone(stored.fortune);
      const rolls: Roll[] = [];
      for (let kind = missingFortune(creature, fortune); kind; kind = missingFortune(creature, fortune)) {
        const roll = await thrown(`1d${creature.ruleset.fortune?.faces}`);
        const face = roll.total ?? 0;
        rolls.push(roll);
        if (!FORTUNES.some((each) => fortune[each].includes(face))) fortune[kind].push(face);
      }
      if (rolls.length === 0) return fortune;
      requireSaved(await actor.update({ system: { fortune } }));
      const lists = FORTUNES.map(
        (kind) => `${term(creature.ruleset, `short.${kind}Numbers`)}: ${fortune[kind].join(", ") || t("Common.none")}`,
      );
      await show(actor, "fortune", lists.join(" · "), rolls);
      return fortune;
    }),
  );
}

/** Stores numbers that were rolled elsewhere, as typed: `7, 23 51`. */
export async function enterFortune(actor: PlayableActor, kind: keyof Fortune, text: string): Promise<void> {
  const { creature, fortune } = actor.system;
  const max = creature.ruleset.fortune?.faces ?? 0;
  const numbers = text
    .split(/[\s,;·]+/)
    .filter(Boolean)
    .map(readTypedNumber);
  const all = [...numbers, ...fortune[kind === "lucky" ? "unlucky" : "lucky"]];
  if (new Set(all).size < all.length || !numbers.every((number) => isWithin(number, { min: 1, max })))
    throw new Refusal("notFortune", { max });
  await actor.update({ system: { fortune: { [kind]: numbers } } });
}

async function thrown(formula: string): Promise<Roll> {
  const roll = new Roll(formula);
  await roll.evaluate();
  return roll;
}

async function show(actor: PlayableActor, action: string, note: string, rolls: Roll[]): Promise<void> {
  const { ruleset } = actor.system.creature;
  const system = { ruleset: ruleset.id, action, note, changes: [] };
  await postCard({ type: "action", system, speaker: actor, fallback: term(ruleset, action), rolls });
}
