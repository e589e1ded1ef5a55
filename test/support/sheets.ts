import { expect } from "vitest";

/** Opens a document's sheet and gives its element. */
export async function open({ sheet }, tab?: string) {
  await sheet.render(true);
  if (tab) sheet.changeTab(tab, "primary");
  await sheet.render();
  return sheet.element;
}

export function click(control, init = {}) {
  control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, ...init }));
}

export function type(root, name: string, text: string) {
  const input = root.querySelector(`[name="${name}"]`);
  input.focus();
  input.value = text;
  for (const event of ["input", "change"]) input.dispatchEvent(new Event(event, { bubbles: true }));
  return input;
}

export const notice = () => document.querySelector("#notifications li")?.textContent;
export const prompt = () => document.querySelector<any>(".rs-prompt");

export async function answer(action: "ok" | "cancel" = "ok") {
  await expect.poll(prompt).toBeTruthy();
  const asked = prompt();
  if (action === "ok") (asked.querySelector("form") ?? asked).requestSubmit(asked.querySelector(".rs-primary"));
  else click(asked.querySelector("[data-action=dismiss]"));
  await expect.poll(() => asked.isConnected).toBe(false);
}
