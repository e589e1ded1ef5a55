import { withOptions, type ThrowDice } from "../../dice/throw.ts";

/** Foundry's own dice have fallen long before this. */
const PATIENCE_MS = 50;

/** Ends a plan that would have to wait for someone to throw physical dice. It is made again when they have. */
export class WaitingForDice extends Error {
  constructor(readonly thrown: Promise<unknown>) {
    super("Waiting for dice");
  }
}

/** The dice of one command. A plan that is made again gets the same dice in the same order. */
export class Dice {
  #next = 0;

  constructor(readonly thrown: Roll[] = []) {}

  /** Physical dice are asked only of a user who is rolling for themselves, and may see the result. */
  thrower(mayAsk: boolean): ThrowDice {
    return async (roll) => {
      const index = this.#next++;
      const earlier = this.thrown[index];
      if (earlier?.constructor === roll.constructor && earlier.formula === roll.formula) {
        return withOptions(earlier as typeof roll, roll.options);
      }
      const evaluating = roll.evaluate({ allowInteractive: mayAsk }).then(() => void (this.thrown[index] = roll));
      let timer: ReturnType<typeof setTimeout> | undefined;
      const impatience = new Promise((_, reject) => {
        if (mayAsk) timer = setTimeout(() => reject(new WaitingForDice(evaluating)), PATIENCE_MS);
      });
      await Promise.race([evaluating, impatience]).finally(() => clearTimeout(timer));
      return roll;
    };
  }
}
