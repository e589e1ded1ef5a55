import { finder } from "./apps/finder/open.ts";
import { runShortcut, type Shortcut } from "./apps/hotbar/hotbar.ts";
import { attempt } from "./apps/notices.ts";
import { onDemand } from "./on-demand.ts";
import { useCommonAction } from "./play/actions/common-action.ts";
import { setCondition } from "./play/actions/condition-value.ts";
import { contest, rollAgain } from "./play/actions/contest.ts";
import { usePool } from "./play/actions/game-uses.ts";
import { move } from "./play/actions/move.ts";
import { damage, heal, setPool, shiftPool } from "./play/actions/pools.ts";
import { beginGameSession, mend, rest } from "./play/actions/rest.ts";
import { rollDamage } from "./play/actions/roll-damage.ts";
import { ruleOnUse } from "./play/actions/rule-on-use.ts";
import { save } from "./play/actions/save.ts";
import { strike } from "./play/actions/strike.ts";
import { test } from "./play/actions/test.ts";
import { useItem } from "./play/actions/use-item.ts";
import { answer } from "./play/cards/answer.ts";
import { apply } from "./play/cards/apply.ts";
import { powerStrike, spend } from "./play/cards/spend.ts";
import { syncAllDerivedStatuses } from "./play/changes/derived-statuses.ts";
import { buy, refund } from "./play/character/advance.ts";
import { awardXp } from "./play/character/awards.ts";
import { setCompanion } from "./play/character/companion.ts";
import { rollLuckyNumbers, rollScores } from "./play/character/creation-rolls.ts";
import { finishCreation } from "./play/character/creation.ts";
import { improve } from "./play/character/improve.ts";
import { setTier } from "./play/character/tier.ts";
import { groupAction } from "./play/group/group-action.ts";
import { help } from "./play/group/help.ts";
import { journey } from "./play/group/journey.ts";
import { offerBurn } from "./play/group/offer.ts";
import { groupTest, request, rollForAbsent } from "./play/group/request.ts";
import { passDays } from "./play/group/town.ts";
import {
  acquire,
  discard,
  give,
  giveMoney,
  giveStacks,
  merge,
  pack,
  pay,
  pileLoot,
  setCarry,
  shiftQuantity,
  split,
  splitMoney,
  takeAll,
  undoTransfer,
} from "./play/inventory/actions.ts";
import { identify, undoIdentify } from "./play/inventory/identify.ts";
import { sell, trade } from "./play/inventory/trade.ts";
import { undo } from "./play/undo/undo.ts";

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
  test,
  spend,
  contest,
  rollAgain,
  strike,
  powerStrike,
  useItem,
  useCommonAction,
  rollDamage,
  answer,
  apply,
  undo,
  move,
  save,

  // Pools and conditions
  use: usePool,
  ruleOnUse,
  rest,
  mend,
  beginGameSession,
  damage,
  heal,
  setPool,
  shiftPool,
  setCondition,
  refreshConditionIcons: syncAllDerivedStatuses,

  // Groups
  groupAction,
  journey,
  passDays,
  groupTest,
  request,
  rollForAbsent,
  help,
  offerBurn,

  // Creation and advancement
  rollScores,
  rollLuckyNumbers,
  finishCreation,
  awardXp,
  buy,
  refund,
  improve,

  // Items and money
  give,
  giveMoney,
  giveStacks,
  takeAll,
  splitMoney,
  undoTransfer,
  trade,
  sell,
  acquire,
  pay,
  setCarry,
  pack,
  split,
  merge,
  shiftQuantity,
  discard,
  identify,
  undoIdentify,
  pileLoot,
  readItems: itemImporter.readItems,
  openFinder: finder.openFinder,

  // NPCs
  setTier,
  setCompanion,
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
    attempt(() => runShortcut(shortcut, event)),
});
