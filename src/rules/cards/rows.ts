import { contributionOf } from "../abilities/outcomes/index.ts";
import type { Participant } from "../history/participant.ts";
import { notesOf } from "./activation.ts";
import type { Consequence } from "./consequence.ts";
import { payFor } from "./costs.ts";
import type { Rolling } from "./dice.ts";
import type { Due } from "./handler.ts";
import { handlerOf } from "./handlers/index.ts";
import {
  abilitiesAtHit,
  needsOwnCard,
  situationAtHit,
  throwAtHit,
  withAbilities,
  type Blow,
  type HitAbility,
} from "./hits.ts";
import { deliver, summaryLinesOf, type Deed, type Impact } from "./impact.ts";
import { concentrate } from "./lasting.ts";
import { sidesOf } from "./sides.ts";
import { readPassedOver } from "./situations.ts";
import type { Application, PlainCard, Summary, SummaryLine } from "./state.ts";
import { withSuccesses } from "./test-abilities.ts";
import type { World } from "./world.ts";

/** A row as abilities see it, if it is a hit or may become one. `recipient` stands in where the row has no target. */
export function blowOf(
  world: World,
  card: PlainCard,
  index: number,
  recipient: Participant | null = null,
): Blow | null {
  const row = card.system.rows[index];
  const hit = row && handlerOf(card).hit?.(world, card, index);
  if (!row || !hit) return null;
  const [source, target] = sidesOf(card.system, row);
  const attacker = world.participantOn(card, source?.actor);
  return { world, card, index, row, hit, attacker, target: recipient ?? world.participantOn(card, target?.actor) };
}

/** All that applying a row would do, with the creatures as they now stand and the dice that have been thrown. */
export interface Prospect {
  readonly impact: Impact;
  readonly toAttacker: readonly Deed[];
  readonly blow: Blow | null;
  readonly abilities: readonly HitAbility[];
}

/** Null for a row that does nothing, or that is not decided yet. */
export function prospectOf(world: World, card: PlainCard, index: number): Prospect | null {
  const blow = blowOf(world, card, index);
  return prospectWith(world, card, index, blow, blow?.hit.lands ? abilitiesAtHit(blow) : []);
}

/** The same, once the dice that it needs have been thrown. */
export function* throwForRow(
  world: World,
  card: PlainCard,
  index: number,
  recipient: Participant | null = null,
): Rolling<Prospect | null> {
  const blow = blowOf(world, card, index, recipient);
  const abilities = blow?.hit.lands ? abilitiesAtHit(blow) : [];
  const isReplaced = abilities.some(({ results }) => results.some((result) => contributionOf(result, 0).replacesDice));
  yield* handlerOf(card).throwFor?.(world, card, index, isReplaced) ?? [];
  if (blow && abilities.length > 0) yield* throwAtHit(blow, abilities);
  return prospectWith(world, card, index, blow, abilities);
}

function prospectWith(
  world: World,
  card: PlainCard,
  index: number,
  blow: Blow | null,
  abilities: HitAbility[],
): Prospect | null {
  const base = handlerOf(card).impact?.(world, card, index);
  if (!base) return null;
  return { ...(blow ? withAbilities(blow, base, abilities) : { impact: base, toAttacker: [] }), blow, abilities };
}

export function summaryOf(world: World, { impact, toAttacker, abilities }: Prospect): Summary {
  const secret = (by: number, name: string): SummaryLine => ({ by, name, isSecret: true });
  return {
    parts: [...impact.parts],
    lines: [
      ...summaryLinesOf(world, impact.deeds),
      ...toAttacker.map(({ by, activation }) => secret(by, activation.name)),
      ...abilities.filter(needsOwnCard).map(({ by, activation }) => secret(by, activation.name)),
    ],
    notes: abilities.flatMap((ability) => notesOf(world, ability).map((text) => ({ by: ability.by, text }))),
  };
}

export function applicationKey({ row, actor }: Application): string {
  return `apply.${row}.${actor}`;
}

/** What each Apply does. */
export function consequencesOfApplying(world: World, card: PlainCard): Due[] {
  return card.system.applied.map((application): Due => {
    const { row } = application;
    const subject = world.participantOn(card, application.actor);
    const recipient = subject && card.system.rows[row]?.against === null && { recipient: world.appearanceOf(subject) };
    return {
      key: applicationKey(application),
      basis: "",
      subject,
      listing: { kind: "applied", row, ...recipient },
      carryOut: (consequence) => (subject ? applyRow(consequence, card, application, subject) : undefined),
    };
  });
}

function* applyRow(consequence: Consequence, card: PlainCard, application: Application, target: Participant): Rolling {
  const { world } = consequence;
  const prospect = yield* throwForRow(world, card, application.row, target);
  if (!prospect) return;
  const { impact, toAttacker, blow, abilities } = prospect;
  if (target.keepsHistory) application.summary = summaryOf(world, prospect);
  if (blow?.hit.lands) beginHit(consequence, blow, abilities);
  deliver(consequence, card, target, application.adjust ? { ...impact, adjust: application.adjust } : impact);
  // An Apply that changes nothing still has its line on the card, and its Undo.
  if (!consequence.made) consequence.change(target, { kind: "shift" });
  if (!blow) return;
  if (blow.attacker && toAttacker.length > 0)
    deliver(consequence, card, blow.attacker, { parts: [], deeds: toAttacker });
  const seenBy = sidesOf(card.system, blow.row).find((side) => side?.seenBy)?.seenBy ?? null;
  for (const ability of abilities.filter(needsOwnCard)) {
    const [source, other] = ability.when === "onHit" ? [blow.attacker, target] : [target, blow.attacker];
    const activation = withSuccesses(ability.activation, card.system.sides[ability.by]);
    if (source) consequence.followUps.push({ activation, source, target: other, seenBy });
  }
}

/** The abilities that act by themselves are paid for only now, so a hit that Luck averts costs them nothing. */
function beginHit(consequence: Consequence, blow: Blow, abilities: readonly HitAbility[]): void {
  for (const when of ["onHit", "whenHit"] as const) {
    const [user, other] = when === "onHit" ? [blow.attacker, blow.target] : [blow.target, blow.attacker];
    if (!user || !blow.hit[when]) continue;
    const own = abilities.filter((ability) => ability.when === when);
    const offers = own.flatMap(({ offer }) => offer ?? []);
    if (user.keepsHistory)
      readPassedOver(consequence, user, situationAtHit(blow, when, user, abilities), offers, other);
    for (const offer of offers) payFor(consequence, user, offer, other);
    for (const ability of own) if (!needsOwnCard(ability)) concentrate(consequence, user, ability);
  }
  if (blow.hit.tags.includes("blocked")) consequence.read(blow.target, ["bonus:block"]);
}
