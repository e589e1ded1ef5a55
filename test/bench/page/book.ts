import { action, changed, click, closeWindows, find, opened, sidebarButton, written } from "./hands.ts";
import { someItemTable } from "./inputs.ts";

const api = game.realmspire;

async function withoutItems() {
  await Item.deleteDocuments(game.items.map(({ id }) => id));
  await game.settings.set("realmspire", "importedBooks", {});
  await ui.items.render();
}

/** Leaves 2,000 items in the world, and gives their book. */
async function someBook() {
  await withoutItems();
  const { items } = await api.readItems(someItemTable(2000));
  const described = items.map((item) => ({ ...item, "system.description": `<p>A <em>fine</em> ${item.name}.</p>` }));
  await Item.createDocuments(described);
  return api.book.export();
}

async function opening(text) {
  await closeWindows();
  const app = await opened(() => click(sidebarButton(/^Book$/)));
  const input = find(app.element, "[type=file]");
  const transfer = new DataTransfer();
  transfer.items.add(new File([text], "book.json"));
  input.files = transfer.files;
  return { app, open: () => changed(app.element, () => input.dispatchEvent(new Event("change", { bubbles: true }))) };
}

export const BOOK = {
  "Export a book of 2,000 items": {
    async macro() {
      await someBook();
      return () => api.book.export();
    },
  },
  "Compare a book of 2,000 items that the world has": {
    async macro() {
      const text = await someBook();
      await api.book.import(text);
      return () => api.book.import(text);
    },
    click: async () => (await opening(await someBook())).open,
  },
  "Import a book of 2,000 new items": {
    async macro() {
      const text = await someBook();
      await withoutItems();
      return () => api.book.import(text);
    },
    async click() {
      const text = await someBook();
      await withoutItems();
      const { app, open } = await opening(text);
      await open();
      const closed = new Promise((resolve) => app.addEventListener("close", resolve));
      return () => Promise.all([closed, written(() => click(action(app, "importBook")))]);
    },
  },
};
