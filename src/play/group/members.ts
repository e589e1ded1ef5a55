import * as v from "valibot";
import type { Audience, Visibility } from "../../compat/visibility.ts";
import { actorAt } from "../../data/card/card-actors.ts";
import type { PlayableActor } from "../../data/types.ts";
import { t } from "../../i18n.ts";
import { newRollState, sideFor } from "../../rules/cards/sides.ts";
import type { GroupState, Side, Skipped } from "../../rules/cards/state.ts";
import { Refusal } from "../../rules/refusal.ts";
import { gmIds, ownersOf, viewersFor } from "../base/audience.ts";
import { requireGm, requirePlayable } from "../base/checks.ts";
import { isMaskedFor } from "../base/names.ts";
import type { ReadingWorld } from "../changes/foundry-world.ts";
import { ChosenVisibility, Line } from "../commands/options.ts";
import { requireMeantMembers } from "../inventory/meant-holders.ts";

const GROUP_LIMIT = 500;

export type Actors = Actor.Implementation | readonly Actor.Implementation[];

/** What every action for a group takes. */
export const GROUP_ENTRIES = {
  note: v.optional(Line, ""),
  visibility: ChosenVisibility,
};

export const Uuids = v.pipe(v.array(v.string()), v.maxLength(GROUP_LIMIT));

export interface Group<Plan> {
  readonly members: [Member<Plan>, ...Member<Plan>[]];
  readonly skipped: Skipped[];
}

interface Member<Plan> {
  readonly actor: PlayableActor;
  readonly plan: Plan;
}

/** The UUIDs of the actors that a GM chose, each once. An NPC of the sidebar stands for the tokens that are meant. */
export function chosen(actors: Actors): string[] {
  requireGm();
  const all: unknown[] = [...new Set([actors ?? []].flat())];
  if (all.length === 0) throw new Refusal("group.nobody");
  if (all.length > GROUP_LIMIT) throw new Refusal("group.tooMany", { max: GROUP_LIMIT });
  const members = all.flatMap((actor) => {
    if (!(actor instanceof Actor.implementation)) throw new Refusal("noActor");
    // The GM screen lists the party by its actors, so those always stand for themselves.
    return actor.type === "npc" && !actor.isCompanion ? requireMeantMembers(actor as Actor.Implementation) : actor;
  });
  return [...new Set(members.map(({ uuid }) => uuid))];
}

/** Those of a group that can be played at all. */
export function playableAt(uuids: readonly string[]): PlayableActor[] {
  return uuids.map(actorAt).filter((actor): actor is PlayableActor => actor?.isPlayable() === true);
}

/** Plans for each actor before anything is written. A refused actor is left out. If all are refused, so is the action. */
export function gather<Plan>(
  uuids: readonly string[],
  sender: User.Implementation,
  plan: (actor: PlayableActor) => Plan,
): Group<Plan> {
  requireGm(sender);
  const members: Member<Plan>[] = [];
  const skipped: Skipped[] = [];
  for (const uuid of new Set(uuids)) {
    const found = actorAt(uuid);
    try {
      const actor = requirePlayable(found, sender);
      members.push({ actor, plan: plan(actor) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      skipped.push({ actor: uuid, name: found ? tokenName(found) : uuid, reason: error.message });
    }
  }
  const [first, ...others] = members;
  if (!first) throw new Refusal("group.allRefused", { reasons: reasonsOf(skipped).join(" ") });
  return { members: [first, ...others], skipped };
}

/** A card's state with a side for each member, none of which has answered. */
export function newGroupState<Plan>(
  world: ReadingWorld,
  { members, skipped }: Group<Plan>,
  title: string,
  note: string,
  presetOf: (plan: Plan) => Side["preset"] = () => ({}),
): GroupState {
  return {
    ...newRollState(members[0].actor.system.ruleset, title),
    note,
    skipped,
    sides: members.map(({ actor, plan }) => ({ ...sideFor(world, world.of(actor), presetOf(plan)), bound: true })),
    unseen: unseenAmong(members),
  };
}

/** A card that a GM posts privately still goes to those who must answer on it. */
export function answerers({ members }: Group<unknown>, visibility: Visibility, sender: User.Implementation): Audience {
  const viewers = unseenAmong(members).length === members.length ? gmIds() : viewersFor(visibility, sender);
  const owners = members.flatMap(({ actor }) => ownersOf(actor));
  return { whisper: viewers ? [...new Set([...viewers, ...owners])] : [], blind: false };
}

/** An unlinked token goes by its own name, which its actor does not have. */
export function tokenName({ token, name }: Actor.Implementation): string {
  return token?.name || name;
}

/** The UUIDs of the members whom naming would give a hidden token away. */
export function unseenAmong(members: Group<unknown>["members"]): string[] {
  return members.flatMap(({ actor }) => (isMaskedFor(actor, null) ? actor.uuid : []));
}

/** One sentence for each, by name. */
export function reasonsOf(skipped: readonly Skipped[]): string[] {
  const lines = skipped.map(({ name, reason }) =>
    reason.includes(name) ? reason : t("Group.because", { name, reason }),
  );
  return [...new Set(lines)].map((line) => times(line, lines.filter((other) => other === line).length));
}

export function times(text: string, count: number): string {
  return count > 1 ? t("Group.times", { text, count }) : text;
}
