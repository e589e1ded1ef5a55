import { action, click, closeWindows, opened, sheetOf, sidebarButton } from "./hands.ts";

const sheet = (subjectOf) => (table) => () => subjectOf(table).sheet.render({ force: true });
const tool = (label) => () => () => click(sidebarButton(label));
const dialog =
  (name, tab) =>
  async ({ foes }) => {
    const control = action(await sheetOf(foes[0], tab), name);
    return () => click(control, false);
  };

/** Each prepares, and returns what opens the window. */
const OPENERS = {
  "a character sheet": sheet(({ hero }) => hero),
  "an NPC sheet": sheet(({ npc }) => npc),
  "a loot sheet": sheet(({ chest }) => chest),
  "an item sheet": sheet(({ hero }) => hero.items.getName("Longsword")),
  "an effect sheet": sheet(({ hero }) => hero.effects.getName("Blessed")),
  "the test dialog": dialog("testAttribute", "play"),
  "a question": dialog("giveMoney", "inventory"),
  "Copy as text": dialog("copyAsText", "play"),
  "the finder": tool(/Find Items/),
  "the GM screen": tool(/GM screen/),
  "Quick NPC": tool(/Quick NPC/),
  "Paste NPCs": tool(/Paste NPCs/),
  "Paste Items": tool(/Paste Items/),
  "House Rules": tool(/House Rules/),
  "the self-check": tool(/self-check/i),
};

export const WINDOWS = Object.fromEntries(
  Object.entries(OPENERS).map(([name, opener]) => {
    const prepare = async (table) => {
      await closeWindows();
      const open = await opener(table);
      return () => opened(open);
    };
    return [`Open ${name}`, { click: prepare }];
  }),
);

/** Resolves to the number of windows. */
export async function openAndCloseAll(table, rounds) {
  for (const opener of Object.values(OPENERS)) {
    const open = await opener(table);
    for (let round = 0; round < rounds; round++) {
      await (await opened(open)).close();
      // The button stays busy until the action that opened the window has ended.
      await new Promise((resolve) => setTimeout(resolve));
    }
    await closeWindows();
  }
  return Object.keys(OPENERS).length;
}
