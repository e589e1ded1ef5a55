import { attempt } from "../notices.ts";

export type Click<Owner> = (owner: Owner, control: HTMLElement, event: MouseEvent) => unknown;

/** The attributes that say what a control does and to what. They are the same after a redraw. */
const IDENTIFYING =
  /^(id|data-(action|choice|key|slot|step|type|kit|uuid|index|side|entry|row|skill|pool|attribute|(item|effect|message|combatant)-id))$/;

/** The actions that are under way, by their control's selector. */
const busy = new Set<string>();

/** A selector for each element from the control's window or card down to the control. It finds a redrawn control too. */
export function pathTo(control: HTMLElement): string[] {
  const path: string[] = [];
  for (let element: HTMLElement | null = control; element; element = element.parentElement) {
    const names = element.getAttributeNames().filter((name) => IDENTIFYING.test(name));
    const selector = names.map((name) => `[${name}="${CSS.escape(element.getAttribute(name) ?? "")}"]`).join("");
    if (element.matches(".rs-card")) path.unshift(".rs-card");
    else if (selector || element === control) path.unshift(element.localName + selector);
    if (element.id || element.dataset.messageId) break;
  }
  return path;
}

/**
 * Runs a click, and shows a refusal. Until the action ends the control is busy and further clicks do nothing, as does
 * the second half of a double click. A control marked `data-repeats`, such as a stepper, counts every click.
 */
export async function handleClick<Owner>(
  click: Click<Owner>,
  ...[owner, control, event]: Parameters<Click<Owner>>
): Promise<void> {
  const run = (): Promise<void> => attempt(() => click(owner, control, event));
  if ("repeats" in control.dataset) return run();
  if (event.detail <= 1) await runUnlessBusy(busyKey(control), control, run);
}

let lastPick = { selector: "", count: 0 };

/** Among `data-picks`, a click that comes back to a busy control from another is a change of mind, and so it counts. */
function busyKey(control: HTMLElement): string {
  const selector = pathTo(control).join(" ");
  if (!control.closest("[data-picks]")) return selector;
  if (selector !== lastPick.selector) lastPick = { selector, count: lastPick.count + 1 };
  return `${selector} ${lastPick.count}`;
}

/** Runs a task unless one with the same key is under way, and marks its control as busy meanwhile. */
export async function runUnlessBusy(key: string, control: HTMLElement | null, task: () => unknown): Promise<void> {
  if (busy.has(key)) return;
  busy.add(key);
  const unmark = control && markBusy(control);
  try {
    await task();
  } finally {
    busy.delete(key);
    unmark?.();
  }
}

/** Foundry replaces a card, the tracker or the hotbar whenever it changes, so the mark follows the control. */
function markBusy(control: HTMLElement): () => void {
  const page = control.ownerDocument;
  const selector = pathTo(control).join(" ");
  const marked = new Set<HTMLElement>();
  const mark = (): void => {
    for (const each of page.querySelectorAll<HTMLElement>(selector)) {
      if (marked.has(each) || pathTo(each).join(" ") !== selector) continue;
      marked.add(each);
      each.setAttribute("aria-busy", "true");
    }
  };
  const observer = new MutationObserver(mark);
  observer.observe(page.body, { childList: true, subtree: true });
  mark();
  return () => {
    observer.disconnect();
    for (const each of marked) each.removeAttribute("aria-busy");
  };
}

/** Plain functions as a window's `actions`. */
export function actions<App>(
  clicks: Record<string, Click<App>>,
): Record<string, (event: MouseEvent, control: HTMLElement) => Promise<void>> {
  return Object.fromEntries(
    Object.entries(clicks).map(([name, click]) => [
      name,
      function (this: unknown, event: MouseEvent, control: HTMLElement): Promise<void> {
        return handleClick(click, this as App, control, event);
      },
    ]),
  );
}

/** A `data-*` value of the control, or of the nearest row around it that has one. */
export function dataOf(control: HTMLElement, name: string): string {
  for (let element: HTMLElement | null = control; element; element = element.parentElement) {
    const value = element.dataset[name];
    if (value !== undefined) return value;
  }
  return "";
}

export function indexAt(control: HTMLElement, name: string): number {
  return Number(dataOf(control, name));
}

const turns = new Map<string, Promise<unknown>>();

/** Runs a task once the earlier ones with its key have ended, so that on a slow line it finds what they have stored. */
export async function inTurn<Result>(key: string, task: () => Result | Promise<Result>): Promise<Result> {
  const result = Promise.resolve(turns.get(key)?.then(task, task) ?? task());
  turns.set(key, result);
  try {
    return await result;
  } finally {
    if (turns.get(key) === result) turns.delete(key);
  }
}
