import {
  action,
  cardButton,
  click,
  closeWindows,
  find,
  opened,
  ourWindows,
  posted,
  redrawn,
  sidebarButton,
  type,
  until,
  written,
} from "./hands.ts";
import { between, someItemTable, someStatBlocks } from "./inputs.ts";

const api = game.realmspire;

async function tool(label) {
  await closeWindows();
  return opened(() => click(sidebarButton(label)));
}

/** Opens the dialog of a command for every token on the GM screen. */
export async function order(key) {
  let screen = ourWindows().find(({ id }) => id === "realmspire-gm-screen");
  screen ??= await tool(/GM screen/);
  const everyone = find(screen.element, "thead [type=checkbox]");
  if (!everyone.checked) await redrawn(screen, () => everyone.click());
  const prompt = await opened(() => click(find(screen.element, `[data-action=command][data-choice=${key}]`), false));
  const amount = prompt.element.querySelector("[name=amount]");
  if (amount) await redrawn(prompt, () => type(amount, between(8, 12)));
  return { screen, confirm: () => posted(() => prompt.form.requestSubmit()) };
}

async function pasting({ crowd }) {
  const text = someStatBlocks(crowd);
  const importer = await tool(/Paste NPCs/);
  return { importer, paste: () => redrawn(importer, () => type(find(importer.element, "textarea"), text)) };
}

/** Without the last run's items, so that every run creates as many. */
async function freshItemTable() {
  await Item.deleteDocuments(game.items.map(({ id }) => id));
  await ui.items.render();
  return someItemTable(2000);
}

let changes = 0;
const request = ({ foes }) => api.request(foes, { skill: "athletics" });
const otherFormula = () => `${between(2, 9)} * END + ${++changes}`;

export const GM_TOOLS = {
  "Import stat blocks": {
    macro({ crowd }) {
      const text = someStatBlocks(crowd);
      return async () => Actor.createDocuments((await api.readStatBlocks(text)).actors);
    },
    async click(table) {
      const { importer, paste } = await pasting(table);
      await paste();
      return () => written(() => click(action(importer, "save")));
    },
  },
  "Preview stat blocks, after a pause for typing": { click: async (table) => (await pasting(table)).paste },
  "Answer a doubt about 2,000 pasted items": {
    async click() {
      const text = (await freshItemTable()).replaceAll("\t1/2\t", "\t3 lb.\t");
      const importer = await tool(/Paste Items/);
      await redrawn(importer, () => type(find(importer.element, "textarea"), text));
      const rate = find(importer.element, "[name='bulk:lb']");
      rate.value = `${++changes}`;
      return () => redrawn(importer, () => rate.dispatchEvent(new Event("change", { bubbles: true })));
    },
  },
  "Paste 2,000 items": {
    async macro() {
      const text = await freshItemTable();
      return async () => Item.createDocuments((await api.readItems(text)).items);
    },
    async click() {
      const text = await freshItemTable();
      const importer = await tool(/Paste Items/);
      await redrawn(importer, () => type(find(importer.element, "textarea"), text));
      return () => written(() => click(action(importer, "save")));
    },
  },
  "Quick NPC": {
    macro:
      ({ crowd }) =>
      () =>
        api.quickNpcs({ role: "brute", powerRank: 3, count: crowd }),
    async click({ crowd }) {
      const prompt = await tool(/Quick NPC/);
      await redrawn(prompt, () => type(find(prompt.element, "[name=count]"), crowd));
      return () => written(() => click(action(prompt, "chooseRole", /Brute/)));
    },
  },
  "GM screen: damage for all": {
    macro:
      ({ foes }) =>
      () =>
        api.groupAction(foes, "damage", { amount: between(8, 12) }),
    click: async () => (await order("damage")).confirm,
  },
  "A journey of 3 days": {
    macro:
      ({ foes }) =>
      () =>
        api.journey(foes, { days: 3, points: 1 }),
    click: async () => (await order("journey")).confirm,
  },
  "Request a roll": {
    macro: (table) => () => request(table),
    click: async () => (await order("request")).confirm,
  },
  "Roll for the rest": {
    async macro(table) {
      const card = await request(table);
      return () => api.rollForAbsent(card);
    },
    async click(table) {
      await request(table);
      const control = await cardButton(/Roll for the rest/);
      return () => written(() => click(control));
    },
  },
  "Change a house rule": {
    macro: () => () => api.houseRules.set({ "pools/health/formula": otherFormula() }),
    async click() {
      const rules = await tool(/House Rules/);
      const control = find(rules.element, "[data-path='pools/health/formula'] input");
      await redrawn(rules, () => type(control, otherFormula()));
      return () =>
        until(["realmspire.rulesChanged"], () => control.dispatchEvent(new Event("change", { bubbles: true })));
    },
  },
};
