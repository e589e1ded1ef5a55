import * as v from "valibot";
import type { Audience, Visibility } from "../../compat/visibility.ts";
import { actorAt, actorOnCard } from "../../data/card/card-actors.ts";
import type { GroupState } from "../../data/card/group-card.ts";
import { presetFor, sidesOf, type RollState, type Row, type Side } from "../../data/card/roll-card.ts";
import type { PlayableActor } from "../../data/types.ts";
import { throwTest } from "../../dice/rolls.ts";
import { paying } from "../../rules/creature/payment.ts";
import { UNASSISTED } from "../../rules/tests/test-setup.ts";
import type { Modifier, TestSetup } from "../../rules/tests/test.ts";
import { planTest, type TestRequest } from "../actions/test/plan-test.ts";
import { Refusal, requirePlayable } from "../commands/refusal.ts";
import type { Draft } from "./draft.ts";
import { appearanceOf } from "./names.ts";

/** The choice of a side that makes no test. */
export const NO_TEST = "none";

export const SIDES_LIMIT = 50;

/** A side that has yet to answer. */
export function sideFor(actor: PlayableActor | null, preset: Side["preset"] = {}): Side {
  return {
    actor: actor?.uuid ?? "",
    ...(actor ? appearanceOf(actor) : { name: "", img: "" }),
    title: "",
    test: null,
    choice: null,
    preset,
    seenBy: null,
    gameSession: actor?.system.gameSession ?? 0,
  };
}

/** Returns the new side's index. */
export function addSide({ sides }: RollState, side: Side): number {
  return sides.push(side) - 1;
}

/** Makes a side's test, and pays for what was bought before the roll. */
export async function rollSide(
  draft: Draft<RollState>,
  index: number,
  request: TestRequest,
  seenBy: Side["seenBy"],
  fails?: Modifier,
): Promise<void> {
  const { transaction } = draft;
  const side = sideAt(draft.state, index);
  const actor = requirePlayable(draft.actor(side.actor), null);
  const preset: TestRequest = presetFor(side, request.skill) ?? {};
  const terms = side.bound && !transaction.sender.isGM ? heldTo(side.preset, request) : {};
  const modifiers = [...(preset.modifiers ?? []), ...(request.modifiers ?? [])];
  // Planned before it is paid for: Fatigue gained by paying counts from the next test on.
  const asked = { ...preset, ...request, ...terms, modifiers };
  const { setup, offer, title } = planTest(actor, asked, transaction.creature(actor));
  if (fails) setup.modifiers.push(fails);
  const switches = Object.entries({ ...asked.switches, ...(asked.assisted && { [UNASSISTED]: false }) });
  if (switches.length > 0) side.switches = switches.map(([id, on]) => ({ id, on }));
  if (offer) draft.charge(index, actor, paying(offer.payment));
  side.title ||= title;
  side.choice ??= setup.skill ?? setup.attribute;
  const viewers = seenBy ?? ((draft.state as Partial<GroupState>).unseen?.includes(side.actor) ? gmIds() : null);
  side.seenBy = viewers && side.bound ? [...new Set([...viewers, ...gmIds()])] : viewers;
  side.gameSession = actor.system.gameSession;
  await throwSide(draft, side, actor, setup);
}

/** The terms of a GM's request. An answer that sets one of them otherwise is refused, since its odds were not these. */
function heldTo(preset: Side["preset"], request: TestRequest): Side["preset"] {
  const terms = Object.entries(preset).filter(([key, value]) => key !== "modifiers" && value !== null);
  const given: Record<string, unknown> = request;
  if (terms.some(([key, value]) => given[key] !== undefined && given[key] !== value)) throw new Refusal("group.terms");
  return Object.fromEntries(terms);
}

export async function throwSide(
  draft: Draft<RollState>,
  side: Side,
  actor: PlayableActor,
  setup: TestSetup,
): Promise<void> {
  const roll = await throwTest(actor.system.creature.ruleset.mechanic, setup, draft.thrower(side.seenBy));
  side.test = roll.test;
  if (!side.seenBy) draft.addRoll(roll, side);
}

export function sideAt({ sides }: RollState, index: number): Side {
  const side = sides[index];
  if (!side) throw new Refusal("cardMovedOn");
  return side;
}

/** The side's actor, if the card may speak for it and the user may act for it. */
export function ownActor(
  card: ChatMessage.Implementation,
  uuid: string | undefined,
  user: User.Implementation,
): PlayableActor | null {
  const actor = actorOnCard(card, uuid);
  if (!actor?.isPlayable() || !actor.testUserPermission(user, "OWNER")) return null;
  return canSeeResult(card, user) && (user.isGM || !card.blind) ? actor : null;
}

/** Whether a user may see a card's result. `isContentVisible` can only answer for this client's user. */
export function canSeeResult(
  { whisper, blind, author }: ChatMessage.Implementation,
  user: User.Implementation,
): boolean {
  if (whisper.length === 0 || whisper.includes(user.id ?? "")) return true;
  return author?.id === user.id && !blind;
}

export function seesSide(side: Side | undefined, user: User.Implementation): boolean {
  return side?.seenBy?.includes(user.id ?? "") ?? true;
}

/** A verdict, and all that follows from it, is only for those who see both sides. */
export function seesRow(state: RollState, row: Row, user: User.Implementation): boolean {
  return sidesOf(state, row).every((side) => seesSide(side, user));
}

/** Who sees what a user rolls. Foundry's own helper would answer for the GM whose client throws the dice. */
export function viewersFor(visibility: Visibility | undefined, user: User.Implementation): Side["seenBy"] {
  if (visibility === "public") return null;
  return userIds((other) => (other.id === user.id && visibility !== "blind") || (other.isGM && visibility !== "self"));
}

export function gmIds(): string[] {
  return userIds(({ isGM }) => isGM);
}

export function ownersOf(actor: Actor.Implementation | null): string[] {
  return userIds((user) => actor?.testUserPermission(user, "OWNER") ?? false);
}

/** A card that was started privately also goes to those who must answer on it. */
export function audienceOf({ sides, rows }: RollState, starter: User.Implementation): Audience {
  const seenBy = sides[0]?.seenBy;
  if (!seenBy) return { whisper: [], blind: false };
  const opponents = rows.flatMap(({ against }) => ownersOf(actorAt(sides[against ?? -1]?.actor)));
  return { whisper: [...new Set([...seenBy, starter.id ?? "", ...opponents])], blind: false };
}

/** The actors to be put opposite a user's own. With no GM to keep the card, they can only be that user's too. */
export function opponentsAt(uuids: readonly string[]): PlayableActor[] {
  return [...new Set(uuids)].map((uuid) => {
    const actor = requirePlayable(actorAt(uuid), null);
    if (!actor.isOwner) throw new Refusal("needsGm");
    return actor;
  });
}

/** The UUIDs of the actors that a macro passed: one, a list, or none. */
export function uuidsOf(actors: unknown): string[] {
  const all = [actors ?? []].flat();
  if (all.length > SIDES_LIMIT) throw new Refusal("tooManySides", { max: SIDES_LIMIT });
  return all.map((actor) => requirePlayable(actor, null).uuid);
}

/** The same, as a command's payload. */
export const SideUuids = v.pipe(v.array(v.string()), v.maxLength(SIDES_LIMIT));

function userIds(wanted: (user: User.Implementation) => boolean): string[] {
  return game.users.filter(wanted).map(({ id }) => id);
}
