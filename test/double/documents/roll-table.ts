// Sources: the types' client/documents/roll-table.d.mts and table-result.d.mts, and Foundry's article on roll tables.
import * as fields from "../data/fields.ts";
import type { Source } from "../protocol.ts";
import { globals } from "../session.ts";
import { notModelled } from "../strict.ts";
import { ClientDocument } from "./client-document.ts";
import { metadata } from "./document.ts";
import { common, defineReference, filed, findFolder, flag, image, number, stats, text } from "./schema.ts";

export class RollTable extends ClientDocument {
  static override get metadata() {
    return metadata("RollTable");
  }

  static override defineSchema() {
    return { ...common("RollTable"), ...filed(), img: image(), formula: text(), replacement: flag(true) };
  }

  /** Every result whose range has the total comes up, unless it has been drawn. */
  getResultsForRoll(total: number): any[] {
    return this.results.filter(({ drawn, range: [low, high] }) => !drawn && total >= low && total <= high);
  }

  /** It rolls until something comes up. A result that is another table stands for a roll on that table. */
  async roll(): Promise<Source> {
    if (!this.formula) notModelled("A roll table with no formula");
    const roll = () => new globals.Roll(this.formula).evaluate();
    let thrown = await roll();
    if (this.results.contents.every(({ drawn }) => drawn)) return { roll: thrown, results: [] };
    while (this.getResultsForRoll(thrown.total).length === 0) thrown = await roll();
    const results: any[] = [];
    for (const result of this.getResultsForRoll(thrown.total)) {
      const inner = result.type === "document" && (await globals.foundry.utils.fromUuid(result.documentUuid));
      results.push(...(inner instanceof RollTable ? (await inner.roll()).results : [result]));
    }
    return { roll: thrown, results };
  }

  /** Without replacement each result comes up once, but not in a compendium (Foundry's issue 10603). */
  async drawMany(count: number, { displayChat = true }: Source = {}): Promise<Source> {
    if (displayChat) notModelled("A roll table's chat card");
    const results: any[] = [];
    for (let draw = 0; draw < count; draw++) {
      const drawn = (await this.roll()).results;
      results.push(...drawn);
      for (const result of drawn) if (!result.parent.replacement && !result.pack) await result.update({ drawn: true });
    }
    return { results };
  }
}

defineReference(RollTable, "folder", findFolder);

export class TableResult extends ClientDocument {
  static override get metadata() {
    return metadata("TableResult");
  }

  static override defineSchema() {
    return {
      ...common("TableResult"),
      ...stats(),
      type: new fields.StringField({ required: true, choices: ["text", "document"], initial: "text" }),
      name: text(),
      description: new fields.HTMLField(),
      documentUuid: new fields.DocumentUUIDField(),
      weight: number(1),
      range: new fields.ArrayField(number(1)),
      drawn: flag(),
    };
  }
}
