import { ActorViewSheet } from "../base/view-sheet.ts";

/** The sheet of any actor that holds items. */
export abstract class InventorySheet extends ActorViewSheet {}
