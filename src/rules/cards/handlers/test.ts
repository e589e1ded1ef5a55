import { own } from "../../records.ts";
import type { Consequence } from "../consequence.ts";
import type { CardHandler } from "../handler.ts";
import type { PlainCard } from "../state.ts";
import { hasPassed } from "../verdicts.ts";

export const testHandler: CardHandler<PlainCard<"test">> = {
  passSuffices: ({ system }) => system.keeps !== "",

  /** A failure loses or gains the condition at stake. A save that passes may spare the next ones. */
  consequences(world, card) {
    const { keeps, risks, save, sides } = card.system;
    const subject = world.participantOn(card, sides[0]?.actor);
    const passed = hasPassed(sides[0]);
    if (!(keeps || risks) || passed === undefined) return [];
    const carryOut = (consequence: Consequence): void => {
      if (!subject) return;
      const spares = own(subject.ruleset.harm.saves ?? {}, save)?.spares;
      if (!passed)
        consequence.change(subject, keeps ? { kind: "shift", remove: [keeps] } : { kind: "shift", add: [risks] });
      else if (spares) consequence.change(subject, { kind: "shift", add: [spares] });
    };
    return [{ key: "stake", basis: `${passed}`, subject, listing: { kind: "cost", side: 0 }, carryOut }];
  },
};
