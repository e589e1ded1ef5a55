import { CreatureSheet } from "../../../apps/sheets/actor/creature-sheet.ts";
import { requireSaved } from "../../../play/base/checks.ts";
import { GAMES } from "../../../rules/games/index.ts";
import { flawsIn, flawsOf, soon, type Check, type Checks } from "../check.ts";
import { drawnCard, sampleCard } from "../sample-card.ts";
import type { Scratch } from "../scratch.ts";
import { ourTypes } from "./package.ts";

type Subject = Parameters<Scratch["sheet"]>[0];

/** Draws a sheet, then each of its tabs, then its edit mode. */
function sheetFlaws(scratch: Scratch, name: string, subject: Subject): Promise<string[]> {
  return flawsOf(name, async () => {
    const sheet = await scratch.sheet(subject);
    const look = (page: string): string[] => flawsIn(page, sheet.element.querySelector(".window-content"));
    const flaws = look(name);
    if (sheet instanceof CreatureSheet) {
      const buttons = sheet.element.querySelectorAll<HTMLElement>("[data-action=tab]");
      for (const tab of [...buttons].map(({ dataset }) => dataset.tab ?? "")) {
        sheet.changeTab(tab, "primary");
        await sheet.render();
        flaws.push(...look(`${name}.${tab}`));
      }
      sheet.element.querySelector<HTMLElement>("[data-action=toggleEditing]")?.click();
      await soon(() => !sheet.element.querySelector("[data-action=toggleEditing][aria-pressed=false]"));
      flaws.push(...look(`${name}.edit`));
    }
    await scratch.closeSheets();
    return flaws;
  });
}

function sheetsOf(ruleset: string): Check {
  return {
    expected: { flaws: [] },
    async observe(scratch) {
      const { name } = scratch;
      const items = ourTypes("Item").map((type) => ({ name, type, effects: [{ name }] }));
      const flaws: string[] = [];
      for (const type of ourTypes("Actor")) {
        const actor = await scratch.actor({ type, items, system: { ruleset } });
        if (actor.isCreature() && actor.system.creating) {
          flaws.push(...(await sheetFlaws(scratch, `${type}.creation`, actor)));
          await actor.update({ system: { creating: false } });
        }
        flaws.push(...(await sheetFlaws(scratch, type, actor)));
        if (type !== "character") continue;
        for (const item of actor.items) flaws.push(...(await sheetFlaws(scratch, item.type, item)));
        flaws.push(
          ...(await sheetFlaws(scratch, "effect", requireSaved(actor.items.contents[0]?.effects.contents[0]))),
        );
      }
      return { flaws };
    },
  };
}

function cardsOf(ruleset: string): Check {
  return {
    expected: { flaws: [] },
    async observe(scratch) {
      const actor = await scratch.creature({ system: { ruleset } });
      const flaws: string[] = [];
      for (const type of ourTypes("ChatMessage")) {
        const draw = async (): Promise<string[]> =>
          flawsIn(type, await drawnCard({ ...(await sampleCard(actor)), type }));
        flaws.push(...(await flawsOf(type, draw)));
      }
      return { flaws };
    },
  };
}

/** Keyed as `sheets.<game>` and `cards.<game>`. */
export const DRAWING_CHECKS: Checks = Object.fromEntries(
  Object.keys(GAMES).flatMap((id) => [
    [`sheets.${id}`, sheetsOf(id)],
    [`cards.${id}`, cardsOf(id)],
  ]),
);
