// What a user does, from inside the page, so that no time goes on talking to the browser.
const PATIENCE_MS = 60_000;
const WRITES = ["Actor", "Item", "ActiveEffect", "ChatMessage", "Setting"].flatMap((name) =>
  ["create", "update", "delete"].map((verb) => verb + name),
);

const isOurs = (app) => app.options.classes.includes("realmspire");
export const ourWindows = () => [...foundry.applications.instances.values()].filter(isOurs);
export const layOut = () => document.body.offsetHeight;

/** Waits until nothing more is being sent or received. */
export async function quiet() {
  for (let before = -1, now = await preview.roundTrip(); now !== before; now = await preview.roundTrip()) before = now;
}

function patiently(awaited, promises) {
  const { promise, reject } = Promise.withResolvers<never>();
  const timer = setTimeout(() => reject(new Error(`Waited in vain for ${awaited}. ${notices()}`)), PATIENCE_MS);
  return Promise.race([Promise.all(promises), promise]).finally(() => clearTimeout(timer));
}

/** Acts, and resolves to the first argument of the first of these hooks that `suits`. */
export async function until(hooks, act, suits = (_first) => true) {
  const { promise, resolve } = Promise.withResolvers<any>();
  const listener = (first) => (suits(first) ? resolve(first) : undefined);
  for (const hook of hooks) Hooks.on(hook, listener);
  try {
    return (await patiently(hooks.join(" or "), [promise, act()]))[0];
  } finally {
    for (const hook of hooks) Hooks.off(hook, listener);
  }
}

/** Takes the warnings and errors shown so far. */
export function notices() {
  const shown = preview.notices.splice(0).filter(({ type }) => type === "warning" || type === "error");
  return shown.map(({ message }) => message).join(" ");
}

export const written = (act) => until(WRITES, act);
export const posted = (act) => until(["createChatMessage"], act);
export const redrawn = (app, act) => until(["renderApplicationV2"], act, (drawn) => drawn === app);

export function opened(act) {
  const before = ourWindows();
  return until(["renderApplicationV2"], act, (app) => isOurs(app) && !before.includes(app));
}

export async function changed(element, act) {
  const { promise, resolve } = Promise.withResolvers();
  const observer = new MutationObserver(resolve);
  observer.observe(element, { subtree: true, childList: true, characterData: true, attributes: true });
  await patiently("a change on the page", [promise, act()]).finally(() => observer.disconnect());
}

export function find(root, selector, text = /^/) {
  const found = [...root.querySelectorAll(selector)].findLast((each) => text.test(each.textContent.trim()));
  if (!found) throw new Error(`There is no ${selector} that matches ${text}.`);
  return found;
}

/** Shift skips a dialog. */
export function click(control, shiftKey = true) {
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, shiftKey, detail: 1 }));
}

export function type(control, text) {
  control.value = text;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

export const action = (app, name, text?) => find(app.element, `[data-action=${name}]`, text);
export const sidebarButton = (text) => find(document, "#sidebar button", text);

export async function cardButton(text) {
  await quiet();
  await ui.chat.updateMessage(game.messages.contents.at(-1));
  return find(find(document, "#chat .chat-message"), "button", text);
}

export async function sheetOf(subject, tab?) {
  const { sheet } = subject;
  await quiet();
  if (!ourWindows().includes(sheet)) await opened(() => sheet.render({ force: true }));
  if (tab && sheet.tabGroups.primary !== tab)
    await redrawn(sheet, () => click(find(sheet.element, `[data-action=tab][data-tab=${tab}]`)));
  return sheet;
}

export function drop(subject, sheet) {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", JSON.stringify(subject.toDragData()));
  const event = new DragEvent("drop", { bubbles: true, cancelable: true, dataTransfer });
  find(sheet.element, "[data-carry=carried]").dispatchEvent(event);
}

export async function closeWindows() {
  for (const app of ourWindows()) await app.close();
}
