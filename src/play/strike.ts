import * as v from "valibot";
import { actorAt } from "../data/card/card-actors.ts";
import { isSideOpen, newExchange, type Side } from "../data/card/exchange.ts";
import { resultOf, type Attack, type StrikeState } from "../data/card/strike-card-data.ts";
import type { PlayableActor } from "../documents/actor.ts";
import type { Card } from "../documents/chat-message.ts";
import { counted, t, term } from "../i18n.ts";
import { paymentFor, type Payment } from "../rules/payment.ts";
import { actionCost, heed, objectionTo } from "./action-points.ts";
import { payment } from "./alter.ts";
import { announced } from "./announce.ts";
import { ACTION_ENTRIES } from "./answer.ts";
import { weaponsOf, type Weapon } from "./at-hand.ts";
import { createCard, type Draft } from "./draft.ts";
import { exchangeCard, playOn } from "./exchanges.ts";
import { strikeProcedure } from "./procedures/strike.ts";
import { playable, Refusal } from "./refusal.ts";
import { intent } from "./relay.ts";
import { roundOf } from "./round.ts";
import { requireSameGame } from "./same-game.ts";
import {
  addSide,
  audienceOf,
  NO_TEST,
  opponentsAt,
  ownActor,
  rollSide,
  seesRow,
  sideFor,
  SIDES_LIMIT,
  uuidsOf,
  viewersFor,
} from "./sides.ts";
import { Documents, readOptions, type TestRequest } from "./test-request.ts";
import { ammunitionFor, attackSkillOf, combatRule, damageOf, defenceOf, isRanged, type Handling } from "./weapons.ts";

const Switch = v.optional(v.boolean());
const Manner = v.object({
  ...ACTION_ENTRIES,
  twoHanded: Switch,
  thrown: Switch,
  longRange: Switch,
  powerStrike: Switch,
  /** The defence to attack, in a game that has them. */
  against: v.optional(v.string()),
});

const Options = v.object({ ...Manner.entries, weapon: Documents, targets: Documents });

export type StrikeOptions = v.InferInput<typeof Manner> & {
  /** Null is unarmed. An attacker that has no such weapon uses its first, as all do if none is given. */
  readonly weapon?: Item.Implementation | null | undefined;
  /** Several attackers share them out in turn. */
  readonly targets?: Actor.Implementation | readonly Actor.Implementation[] | undefined;
};

const askStrike = intent(
  "strike",
  v.object({
    ...Manner.entries,
    attackers: v.pipe(
      v.array(v.object({ actor: v.string(), weapon: v.nullable(v.string()) })),
      v.maxLength(SIDES_LIMIT),
    ),
    targets: v.pipe(v.array(v.string()), v.maxLength(SIDES_LIMIT)),
  }),
  ({ attackers, targets: uuids, ...manner }, request) => {
    const targets = opponentsAt(uuids);
    const plans = attackers.map(({ actor: uuid, weapon: id }, index) => {
      const actor = playable(actorAt(uuid), request.sender);
      const weapon = weaponsOf(actor).find((item) => item.id === id) ?? null;
      if (id !== null && !weapon) throw new Refusal("noWeapon", { name: actor.name });
      const target = targets[index % targets.length];
      if (target) requireSameGame(actor, target);
      return { actor, weapon, target };
    });
    const [first] = plans;
    if (!first) throw new Refusal("noActor");
    if (targets.length > plans.length) throw new Refusal("tooManyTargets");

    const state = newExchange<Attack>(
      first.actor.system.ruleset,
      counted("Strike.title", plans.length),
      first.weapon?.img ?? "",
    );
    return createCard(state, request, async (draft) => {
      for (const { actor, weapon, target } of plans) {
        heed(objectionTo(actor, "strike"), manner.anyway);
        const ammunition = ammunitionFor(actor, weapon);
        const by = addSide(state, { ...sideFor(actor), title: weapon?.name ?? t("Strike.unarmed") });
        const defence = defenceOf(actor, weapon, manner.against);
        const against = target ? addSide(state, defender(target, defence)) : null;
        const attack = {
          by,
          against,
          ...damageOf(actor, weapon, manner),
          damage: null,
          powerDice: null,
          powerDamage: null,
          shield: 0,
        };
        state.rows.push(attack);
        const modifiers = [...(manner.modifiers ?? []), ...rangeModifiers(actor, weapon, manner)];
        const dc = target && defence ? target.system.stats[defence] : manner.dc;
        const test = { ...manner, skill: manner.skill ?? attackSkillOf(actor, weapon), dc, modifiers };
        await rollSide(draft, by, test, viewersFor(manner.visibility, request.sender));
        await draft.charge(
          actor,
          actionCost(actor, "strike"),
          { side: by, attack: roundOf(actor) !== null },
          ammunition,
        );
        if (manner.powerStrike) await empower(draft, attack, actor);
      }
      await strikeProcedure.advance?.(draft);
      return {
        type: "strike",
        speaker: first.actor,
        fallback: state.title,
        audience: audienceOf(state, request.sender),
      };
    });
  },
);

/** One or more actors attack, on one card. */
export async function strike(
  subjects: Actor.Implementation | readonly Actor.Implementation[],
  options: StrikeOptions = {},
): Promise<Card<"strike">> {
  const actors = [...new Set([subjects].flat())].map((subject) => playable(subject));
  const { weapon: _, targets, ...manner } = readOptions(Options, options);
  const { weapon } = options;
  const first = playable(actors[0]);
  if (
    weapon !== undefined &&
    weapon !== null &&
    !actors.some((actor) => weaponsOf(actor).some(({ uuid }) => uuid === weapon.uuid))
  ) {
    throw new Refusal("noWeapon", { name: first.name });
  }
  const attackers = actors.map((actor) => ({ actor: actor.uuid, weapon: weaponLike(actor, weapon)?.id ?? null }));
  const details = { ...manner, attackers, targets: uuidsOf(targets) };
  return announced("strike", first, details, async () =>
    exchangeCard(game.messages.get(await askStrike(details)), "strike"),
  );
}

export function rangeModifiers(
  actor: PlayableActor,
  weapon: Weapon | null,
  manner: Handling & { longRange?: boolean | undefined },
): NonNullable<TestRequest["modifiers"]> {
  const value = combatRule(actor).longRange;
  return value && manner.longRange && isRanged(weapon, manner) ? [{ label: t("Strike.longRange"), value }] : [];
}

/** What a Power Strike would cost, if the user may add one. It stays on offer to one who cannot see that it missed. */
export function powerStrikeOn(card: Card<"strike">, row: number, user: User.Implementation): Payment | null {
  const { system } = card;
  const attack = system.rows[row];
  if (!attack || attack.ranged || attack.powerDice || !isSideOpen(system, attack.by)) return null;
  if (seesRow(system, attack, user) && resultOf(system, attack) === "miss") return null;
  const side = system.sides[attack.by];
  const attacker = ownActor(card, side?.actor, user)?.system;
  const rule = attacker?.creature.ruleset.combat?.powerStrike;
  if (!rule || attacker.gameSession !== side?.gameSession) return null;
  return paymentFor(attacker.asPayer(attacker.creature), rule.pool, rule.cost);
}

const PowerOptions = v.object({ row: v.optional(v.number(), 0) });

const askPower = intent(
  "powerStrike",
  v.object({ card: v.string(), row: v.number() }),
  ({ card: id, row }, request) => {
    const card = exchangeCard(game.messages.get(id), "strike");
    return playOn<StrikeState>(card, request, async (draft) => {
      const attack = draft.state.rows[row];
      if (!attack || !powerStrikeOn(card, row, request.sender)) throw new Refusal("noPowerStrike");
      await empower(draft, attack, playable(draft.actor(draft.state.sides[attack.by]?.actor), request.sender));
    });
  },
);

/** Adds a Power Strike to an attack that has been rolled, before or after its damage. */
export async function powerStrike(
  message: ChatMessage.Implementation,
  options: v.InferInput<typeof PowerOptions> = {},
): Promise<Card<"strike">> {
  const card = exchangeCard(message, "strike");
  const { row } = readOptions(PowerOptions, options);
  const actor = playable(actorAt(card.system.sides[card.system.rows[row]?.by ?? -1]?.actor ?? ""));
  return announced("powerStrike", actor, { message: card, row }, async () => {
    await askPower({ card: card.id ?? "", row });
    return card;
  });
}

async function empower(draft: Draft<StrikeState>, attack: Attack, actor: PlayableActor): Promise<void> {
  const rule = combatRule(actor).powerStrike;
  if (!rule || attack.ranged) throw new Refusal("noPowerStrike");
  const { pool, cost } = payment(actor, rule.pool, rule.cost, false);
  await draft.charge(actor, { [pool]: -cost }, { side: attack.by });
  attack.powerDice = rule.dice;
}

/** In a game where nobody rolls against an attack, the target has nothing to answer. */
function defender(target: PlayableActor, defence: string | undefined): Side {
  if (combatRule(target).automation.defences) return sideFor(target);
  return {
    ...sideFor(target),
    choice: NO_TEST,
    title: defence ? term(target.system.creature.ruleset, `stat.${defence}`) : "",
  };
}

function weaponLike(actor: PlayableActor, wanted: StrikeOptions["weapon"]): Weapon | undefined {
  if (wanted === null) return undefined;
  const weapons = weaponsOf(actor);
  return (
    weapons.find(({ uuid }) => uuid === wanted?.uuid) ?? weapons.find(({ name }) => name === wanted?.name) ?? weapons[0]
  );
}
