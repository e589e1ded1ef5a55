import { finder } from "./apps/finder/open.ts";
import type { Shortcut } from "./apps/hotbar/hotbar.ts";
import { attempt } from "./apps/notices.ts";
import { onDemand } from "./on-demand.ts";
import { syncAllDerivedStatuses } from "./play/changes/derived-statuses.ts";

export const actions = onDemand(() => import("./actions.ts"));
const hotbar = onDemand(() => import("./apps/hotbar/hotbar.ts"));
const book = onDemand(() => import("./tools/book/api.ts"));
const forecasts = onDemand(() => import("./tools/forecast/forecast.ts"));
const houseRules = onDemand(() => import("./tools/house-rules/api.ts"));
const quick = onDemand(() => import("./tools/npcs/quick.ts"));
const importer = onDemand(() => import("./tools/importer/import.ts"));
const exporter = onDemand(() => import("./tools/importer/export.ts"));
const itemImporter = onDemand(() => import("./tools/importer/import-items.ts"));

/** `game.realmspire`, for macros and modules. Only a shortcut opens dialogs, and a refusal changes nothing. */
export const api = Object.freeze({
  // Tests and cards
  test: actions.test,
  spend: actions.spend,
  contest: actions.contest,
  rollAgain: actions.rollAgain,
  strike: actions.strike,
  powerStrike: actions.powerStrike,
  useItem: actions.useItem,
  useCommonAction: actions.useCommonAction,
  rollDamage: actions.rollDamage,
  answer: actions.answer,
  apply: actions.apply,
  undo: actions.undo,
  move: actions.move,
  save: actions.save,

  // Pools and conditions
  use: actions.usePool,
  ruleOnUse: actions.ruleOnUse,
  rest: actions.rest,
  mend: actions.mend,
  beginGameSession: actions.beginGameSession,
  damage: actions.damage,
  heal: actions.heal,
  setPool: actions.setPool,
  shiftPool: actions.shiftPool,
  setCondition: actions.setCondition,
  shiftCondition: actions.shiftCondition,
  refreshConditionIcons: syncAllDerivedStatuses,

  // Groups
  groupAction: actions.groupAction,
  journey: actions.journey,
  passDays: actions.passDays,
  groupTest: actions.groupTest,
  request: actions.request,
  rollForAbsent: actions.rollForAbsent,
  help: actions.help,
  offerBurn: actions.offerBurn,

  // Creation and advancement
  rollScores: actions.rollScores,
  rollLuckyNumbers: actions.rollLuckyNumbers,
  finishCreation: actions.finishCreation,
  awardXp: actions.awardXp,
  buy: actions.buy,
  refund: actions.refund,
  improve: actions.improve,

  // Items and money
  give: actions.give,
  giveMoney: actions.giveMoney,
  giveStacks: actions.giveStacks,
  takeAll: actions.takeAll,
  splitMoney: actions.splitMoney,
  undoTransfer: actions.undoTransfer,
  trade: actions.trade,
  sell: actions.sell,
  acquire: actions.acquire,
  pay: actions.pay,
  setCarry: actions.setCarry,
  pack: actions.pack,
  split: actions.split,
  merge: actions.merge,
  shiftQuantity: actions.shiftQuantity,
  discard: actions.discard,
  identify: actions.identify,
  undoIdentify: actions.undoIdentify,
  pileLoot: actions.pileLoot,
  readItems: itemImporter.readItems,
  openFinder: finder.openFinder,

  // NPCs
  setTier: actions.setTier,
  setCompanion: actions.setCompanion,
  forecast: forecasts.forecast,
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

  /** The world's house rules, items and NPCs as one text. */
  book: Object.freeze({ export: book.exportText, import: book.importText }),

  /** What a hotbar macro calls. It stands for a click on the sheet, so it opens dialogs and shows a refusal. */
  runShortcut: (shortcut: Shortcut, event?: Partial<MouseEvent>): Promise<void> =>
    attempt(() => hotbar.runShortcut(shortcut, event)),
});
