/** Resolves to the roll once evaluated, or to one like it whose dice had been thrown already. */
export type ThrowDice = <Kind extends Roll>(roll: Kind) => Promise<Kind>;

/** Asks nobody for physical dice. */
export const throwUnasked: ThrowDice = async (roll) => {
  await roll.evaluate({ allowInteractive: false });
  return roll;
};

/** A copy of an evaluated roll, with other options. */
export function withOptions<Kind extends Roll>(roll: Kind, options: object): Kind {
  const data = JSON.parse(JSON.stringify(roll)) as Roll.Data;
  return (roll.constructor as typeof Roll).fromData({ ...data, options } as Roll.Data) as Kind;
}
