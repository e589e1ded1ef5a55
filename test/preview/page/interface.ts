import { element } from "../../double/applications/html.ts";
import { ChatLog } from "./chat-log.ts";
import { CombatTracker } from "./combat-tracker.ts";
import { CompendiumDirectory } from "./compendia.ts";
import { ActorDirectory, ItemDirectory, JournalDirectory } from "./directories.ts";
import { Hotbar } from "./hotbar.ts";
import { JournalEntrySheet } from "./journal-sheet.ts";
import { SceneTokens } from "./scene.ts";
import { Settings } from "./settings.ts";
import { readSwitch, setSwitch, SWITCHES } from "./switches.ts";
import { iconButton, options } from "./widgets.ts";

const TABS = [
  { id: "chat", label: "Chat", glyph: "fa-comments", Tab: ChatLog },
  { id: "combat", label: "Combat", glyph: "fa-shield-halved", Tab: CombatTracker },
  { id: "actors", label: "Actors", glyph: "fa-user", Tab: ActorDirectory },
  { id: "items", label: "Items", glyph: "fa-suitcase", Tab: ItemDirectory },
  { id: "journal", label: "Journal", glyph: "fa-book-open", Tab: JournalDirectory },
  { id: "compendium", label: "Compendia", glyph: "fa-book-atlas", Tab: CompendiumDirectory },
  { id: "settings", label: "Settings", glyph: "fa-gears", Tab: Settings },
];

export async function drawInterface(): Promise<void> {
  foundry.applications.apps.DocumentSheetConfig.registerSheet(JournalEntry, "core", JournalEntrySheet, {
    makeDefault: true,
  });
  const slots = ["scene", "hotbar"].map((id) => element("div", { id }));
  document.body.prepend(element("main", { id: "interface" }, topBar(), slots, sidebar()));
  showTab("chat");
  const tabs = TABS.map(({ id, Tab }) => (ui[id] = new Tab({ id, classes: ["sidebar-tab"] })));
  ui.hotbar = new Hotbar({ id: "hotbar" });
  await Promise.all(
    [...tabs, ui.hotbar, new SceneTokens({ id: "scene" })].map((panel) => panel.render({ force: true })),
  );
}

function topBar() {
  const switches = Object.entries(SWITCHES).map(([name, { label, choices }]) => {
    const onchange = (event) => setSwitch(name, event.target.value);
    return element(
      "label",
      {},
      label,
      element("select", { "aria-label": label, onchange }, options(choices, readSwitch(name as any))),
    );
  });
  const notice = element("p", {}, "A development preview on a test double. This is not Foundry VTT.");
  return element("header", { id: "preview-bar" }, element("h1", {}, game.system.title), notice, switches);
}

function sidebar() {
  const tabs = TABS.map(({ id, label, glyph }) =>
    iconButton(label, glyph, () => showTab(id), { role: "tab", id: `${id}-tab` }),
  );
  const panels = TABS.map(({ id, label }) =>
    element("div", { role: "tabpanel", id: `${id}-panel`, "aria-label": label }, element("div", { id })),
  );
  return element("aside", { id: "sidebar" }, element("div", { role: "tablist" }, tabs), panels);
}

function showTab(shown: string): void {
  for (const { id } of TABS) {
    document.getElementById(`${id}-tab`)!.ariaSelected = String(id === shown);
    document.getElementById(`${id}-panel`)!.hidden = id !== shown;
  }
  if (shown === "chat") ui.chat?.scrollBottom();
}
