import { kept } from "./kept.ts";

interface Dice {
  queue: number[];
  /** Of the die that is being rolled. */
  faces: number | null;
  seed: number | null;
}

const dice = kept<Dice>("dice", () => ({ queue: [], faces: null, seed: null }));

/** The next dice show these faces, in order. */
export function loadDice(...faces: number[]): void {
  for (const face of faces) dice.queue.push(face);
}

/** Dice that are not loaded follow this seed, or chance when it is null. */
export function seedDice(seed: number | null): void {
  dice.seed = seed;
}

/** Empties the queue, and returns the faces that were never rolled. */
export function unloadDice(): number[] {
  return dice.queue.splice(0);
}

export function withFaces<T>(faces: number, roll: () => T): T {
  dice.faces = faces;
  try {
    return roll();
  } finally {
    dice.faces = null;
  }
}

export function randomUniform(): number {
  if (dice.faces !== null && dice.queue.length > 0) {
    const face = dice.queue.shift()!;
    if (!Number.isInteger(face) || face < 1 || face > dice.faces) throw new Error(`A d${dice.faces} has no ${face}.`);
    return 1 - (face - 0.5) / dice.faces;
  }
  if (dice.seed === null) return Math.random();
  // A counter, scrambled by MurmurHash3's finaliser.
  let bits = (dice.seed = (dice.seed + 0x9e3779b9) | 0);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}
