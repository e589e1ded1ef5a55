import type { Participant } from "../history/participant.ts";
import { Refusal } from "../refusal.ts";
import type { Preset } from "../tests/test-schema.ts";
import type { Application, RollState, Row, Side } from "./state.ts";
import type { World } from "./world.ts";

/** A user, as far as it matters to what they may see. */
export interface Viewer {
  readonly id: string | null;
  readonly isGM: boolean;
}

export function newRollState<RowType extends Row>(ruleset: string, title: string, img = ""): RollState<RowType> {
  return {
    ruleset,
    title,
    img,
    sides: [],
    rows: [],
    taken: [],
    dice: [],
    applied: [],
    consequences: [],
    changes: [],
    parentCard: "",
    settled: false,
    undone: false,
  };
}

/** A side that has yet to answer. */
export function sideFor(world: World, participant: Participant | null, preset: Preset = {}): Side {
  return {
    actor: participant?.id ?? "",
    ...(participant ? world.appearanceOf(participant) : { name: "", img: "" }),
    title: "",
    test: null,
    choice: null,
    preset,
    seenBy: null,
    gameSession: participant?.vitals.gameSession ?? 0,
  };
}

/** The side of one who strikes or uses an ability. */
export function actingSideFor(world: World, participant: Participant | null): Side {
  const side = sideFor(world, participant);
  const stood = side.token && world.mover?.find(side.token);
  return stood ? { ...side, stood } : side;
}

/** Returns the new side's index. */
export function addSide({ sides }: RollState, side: Side): number {
  return sides.push(side) - 1;
}

export function sideAt({ sides }: RollState, index: number): Side {
  const side = sides[index];
  if (!side) throw new Refusal("cardMovedOn");
  return side;
}

export function sidesOf({ sides }: RollState, { by, against }: Row): [Side | undefined, Side | undefined] {
  return [sides[by], against === null ? undefined : sides[against]];
}

/** What is already decided about a side's test, if it answers with this skill or attribute. */
export function presetFor(
  { preset, switches = [], help }: Side,
  key: string | null | undefined,
): (Preset & { switches: Record<string, boolean> }) | undefined {
  if (preset.skill !== key && (preset.skill !== null || preset.attribute !== key)) return undefined;
  const helped = help && { modifiers: [...(preset.modifiers ?? []), help], assisted: true };
  return { ...preset, ...helped, switches: Object.fromEntries(switches.map(({ id, on }) => [id, on])) };
}

/** Roll Again retires a contest's sides, which stay on the card undrawn. */
export function isInPlay({ rows }: RollState, index: number): boolean {
  return rows.length === 0 || rows.some(({ by, against }) => by === index || against === index);
}

export function isOpen({ settled, undone }: RollState): boolean {
  return !settled && !undone;
}

export function applicationsOf({ applied }: RollState, row: number): Application[] {
  return applied.filter((each) => each.row === row);
}

/** Whether abilities may still be taken for a row's hit. */
export function isRowOpen(state: RollState, row: Row): boolean {
  const isClosed = sidesOf(state, row).every((side) => side?.closed);
  return !isClosed && applicationsOf(state, state.rows.indexOf(row)).length === 0;
}

/** Whether a side may still answer and spend: it is in play, and nothing that rests on it has been applied. */
export function isSideOpen(state: RollState, index: number): boolean {
  if (!isOpen(state) || !isInPlay(state, index) || state.sides[index]?.closed) return false;
  return state.applied.every(({ row }) => state.rows[row]?.by !== index && state.rows[row]?.against !== index);
}

export function seesSide(side: Side | undefined, { id }: Viewer): boolean {
  return side?.seenBy?.some((each) => each === id) ?? true;
}

/** A verdict, and all that follows from it, is only for those who see both sides. */
export function seesRow(state: RollState, row: Row, viewer: Viewer): boolean {
  return sidesOf(state, row).every((side) => seesSide(side, viewer));
}

export function isRowPublic(state: RollState, row: Row): boolean {
  return sidesOf(state, row).every((side) => !side?.seenBy);
}
