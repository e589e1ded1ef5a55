import * as v from "valibot";
import { chosenVisibility, VISIBILITIES, type Visibility } from "../../compat/visibility.ts";
import { noviceOf } from "../../data/actor/learner.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t, term } from "../../i18n.ts";
import { mayRoll, sumOf } from "../../rules/advancement/creation.ts";
import { isWithin } from "../../rules/limits.ts";
import { Refusal } from "../../rules/refusal.ts";
import { FORTUNES, missingFortune } from "../../rules/tests/fortune.ts";
import type { Fortune } from "../../rules/tests/test.ts";
import { readTypedNumber } from "../../rules/text/typed-number.ts";
import { newActionCard, postActionCard } from "../cards/action-card.ts";
import type { Transaction } from "../changes/transaction.ts";
import { command } from "../commands/command.ts";
import { withHooks } from "../base/hooks.ts";
import { requirePlayable } from "../base/checks.ts";

const Asked = v.object({ actor: v.string(), visibility: v.picklist(VISIBILITIES) });

const sendScores = command(
  "rollScores",
  Asked,
  async ({ actor: uuid, visibility }, transaction) => {
    const actor = requirePlayable(actorAt(uuid), transaction.sender);
    const { attributes, creation } = actor.system.creature.ruleset;
    const { rolling } = creation;
    if (!rolling || !actor.system.creating || !mayRoll(noviceOf(actor)))
      throw new Refusal("creation.noRoll", { name: actor.name });
    const keys = Object.keys(attributes);
    const rolls: Roll[] = [];
    while (rolls.length < keys.length)
      rolls.push(await thrown(transaction, `${rolling.count}d${rolling.faces}kh${rolling.keep}`));

    const rolled = rolls.map(({ total }) => total ?? 0);
    const scores = Object.fromEntries(keys.map((key, index) => [key, { score: rolled[index] }]));
    const sets = rolls.map(
      ({ total, dice }) => `${total} (${dice[0]?.results.map(({ result }) => result).join(", ")})`,
    );
    const note = t("Creation.rolledSets", { sets: sets.join(" · "), sum: sumOf(rolled) });
    transaction.update(actor, { system: { rolled, attributes: scores } });
    postActionCard(transaction, actor, newActionCard(transaction), { action: "rolling", note }, visibility, rolls);
    return rolled;
  },
  { senderRolls: true },
);

/** Rolls a new character's scores in chat, and assigns them in order. Returns the totals. */
export async function rollScores(subject: Actor.Implementation): Promise<number[]> {
  const actor = requirePlayable(subject);
  return withHooks("rollScores", actor, {}, () => sendScores({ actor: actor.uuid, visibility: chosenVisibility() }));
}

/** Rolls those of a character's lucky and unlucky numbers that it lacks. A number that comes up twice is rolled again. */
export async function planLuckyNumbers(
  transaction: Transaction,
  actor: PlayableActor,
  visibility: Visibility,
): Promise<Fortune> {
  const { creature, _source: stored } = actor.system;
  const fortune = structuredClone(stored.fortune);
  const rolls: Roll[] = [];
  for (let kind = missingFortune(creature, fortune); kind; kind = missingFortune(creature, fortune)) {
    const roll = await thrown(transaction, `1d${creature.ruleset.fortune?.faces}`);
    const face = roll.total ?? 0;
    rolls.push(roll);
    if (!FORTUNES.some((each) => fortune[each].includes(face))) fortune[kind].push(face);
  }
  if (rolls.length === 0) return fortune;

  const lists = FORTUNES.map(
    (kind) => `${term(creature.ruleset, `short.${kind}Numbers`)}: ${fortune[kind].join(", ") || t("Common.none")}`,
  );
  transaction.update(actor, { system: { fortune } });
  postActionCard(
    transaction,
    actor,
    newActionCard(transaction),
    { action: "fortune", note: lists.join(" · ") },
    visibility,
    rolls,
  );
  return fortune;
}

const sendLuckyNumbers = command(
  "rollLuckyNumbers",
  Asked,
  ({ actor, visibility }, transaction) =>
    planLuckyNumbers(transaction, requirePlayable(actorAt(actor), transaction.sender), visibility),
  { senderRolls: true },
);

export async function rollLuckyNumbers(subject: Actor.Implementation): Promise<Fortune> {
  const actor = requirePlayable(subject);
  return withHooks("rollLuckyNumbers", actor, {}, () =>
    sendLuckyNumbers({ actor: actor.uuid, visibility: chosenVisibility() }),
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

function thrown({ dice, sender }: Transaction, formula: string): Promise<Roll> {
  return dice.thrower(sender.isSelf)(new Roll(formula));
}
