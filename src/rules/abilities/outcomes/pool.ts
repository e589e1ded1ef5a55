import { own } from "../../records.ts";
import { WHENS } from "../events.ts";
import { flag, key, option, recipient, text } from "../fields.ts";
import { defineOutcome } from "../outcome.ts";

/** A gain or a loss that stops at the pool's end, and that armor has no say in. */
export const pool = defineOutcome("pool", {
  at: WHENS,
  fields: {
    to: recipient(),
    way: option("gain", "lose"),
    amount: text("amount", "1"),
    pool: key("pools"),
    each: flag(),
  },
  resolve: ({ amount, each, ...rest }, context) => ({ ...rest, amount: context.amount(amount, each) }),

  contribute: ({ way, pool: name }, total) => ({
    change: { kind: "shift", pools: { [name]: way === "lose" ? 0 - total : total } },
  }),
  reads: ({ way, pool: name }) => [way === "lose" ? `empty:${name}` : `full:${name}`],
  isUseful({ way, pool: name }, { recipient: receiver }) {
    if (!receiver) return true;
    const held = own(receiver.pools, name);
    return !!held && (way === "gain" ? held.value < held.max : held.value > held.min);
  },

  harms: ({ way }) => way === "lose",

  phrase: ({ way, amount, pool: name }, { t, points, who, reaches }) =>
    t(`Ability.does.${way}.${reaches}`, { points: points(name, amount), who }),
});
