import type * as Actions from "./play/inventory/actions.ts";

type Action = Exclude<keyof typeof Actions, "arrange">;

/** An action whose code is loaded when it is first called. */
function lazily<Name extends Action>(name: Name): (typeof Actions)[Name] {
  const call = async (...args: unknown[]): Promise<unknown> =>
    Reflect.apply((await import("./play/inventory/actions.ts"))[name], undefined, args) as Promise<unknown>;
  return call as (typeof Actions)[Name];
}

export const inventoryApi = {
  give: lazily("give"),
  giveMoney: lazily("giveMoney"),
  takeAll: lazily("takeAll"),
  splitMoney: lazily("splitMoney"),
  undoTransfer: lazily("undoTransfer"),
  acquire: lazily("acquire"),
  pay: lazily("pay"),
  setCarry: lazily("setCarry"),
  pack: lazily("pack"),
  split: lazily("split"),
  merge: lazily("merge"),
  shiftQuantity: lazily("shiftQuantity"),
  discard: lazily("discard"),
  pileLoot: lazily("pileLoot"),
};
