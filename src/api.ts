import type { Shortcut } from "./apps/combat/hotbar.ts";
import { attempt } from "./apps/notices.ts";
import { onDemand } from "./on-demand.ts";
import { play } from "./play/index.ts";
import { mirrorAllConditions } from "./play/mirrors.ts";

const hotbar = onDemand(() => import("./apps/combat/hotbar.ts"));
const houseRules = onDemand(() => import("./play/house-rules/api.ts"));
const quick = onDemand(() => import("./play/npc/quick.ts"));
const importer = onDemand(() => import("./play/npc/import.ts"));
const exporter = onDemand(() => import("./play/npc/export.ts"));

/** `game.realmspire`, for macros and modules. Only a shortcut opens dialogs, and a refusal changes nothing. */
export const api = Object.freeze({
  // Tests and cards
  test: play.test,
  spend: play.spend,
  contest: play.contest,
  rollAgain: play.rollAgain,
  strike: play.strike,
  powerStrike: play.powerStrike,
  useItem: play.useItem,
  rollDamage: play.rollDamage,
  answer: play.answer,
  apply: play.apply,
  undo: play.undo,
  move: play.move,
  save: play.save,

  // Pools and conditions
  use: play.usePool,
  rest: play.rest,
  mend: play.mend,
  beginGameSession: play.beginGameSession,
  damage: play.damage,
  heal: play.heal,
  setPool: play.setPool,
  shiftPool: play.shiftPool,
  refreshConditionIcons: mirrorAllConditions,

  // Groups
  groupAction: play.groupAction,
  groupTest: play.groupTest,
  request: play.request,
  rollForAbsent: play.rollForAbsent,
  offerBurn: play.offerBurn,

  // Creation and advancement
  rollScores: play.rollScores,
  rollLuckyNumbers: play.rollLuckyNumbers,
  finishCreation: play.finishCreation,
  awardXp: play.awardXp,
  buy: play.buy,
  refund: play.refund,
  improve: play.improve,

  // Items and money
  give: play.give,
  giveMoney: play.giveMoney,
  takeAll: play.takeAll,
  splitMoney: play.splitMoney,
  undoTransfer: play.undoTransfer,
  acquire: play.acquire,
  pay: play.pay,
  setCarry: play.setCarry,
  pack: play.pack,
  split: play.split,
  merge: play.merge,
  shiftQuantity: play.shiftQuantity,
  discard: play.discard,
  pileLoot: play.pileLoot,

  // NPCs
  setTier: play.setTier,
  quickNpcs: quick.quickNpcs,
  readStatBlocks: importer.readStatBlocks,
  writeStatBlock: exporter.writeStatBlock,

  /** Without a game, each call means the world's. */
  houseRules: Object.freeze({
    list: houseRules.list,
    set: houseRules.set,
    reset: houseRules.reset,
    export: houseRules.exportText,
    import: houseRules.importText,
  }),

  /** What a hotbar macro calls. It stands for a click on the sheet, so it opens dialogs and shows a refusal. */
  runShortcut: (shortcut: Shortcut, event?: { shiftKey?: boolean }): Promise<void> =>
    attempt(() => hotbar.runShortcut(shortcut, { shiftKey: event?.shiftKey ?? false })),
});
