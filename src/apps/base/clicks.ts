import { attempt } from "../notices.ts";

export type Click<Owner> = (owner: Owner, control: HTMLElement, event: MouseEvent) => unknown;

/** The second click of a double click does nothing, except on a control marked `data-repeats`, such as a stepper. */
export async function handleClick<Owner>(
  click: Click<Owner>,
  ...[owner, control, event]: Parameters<Click<Owner>>
): Promise<void> {
  if (event.detail > 1 && !("repeats" in control.dataset)) return;
  await attempt(() => click(owner, control, event));
}

/** Plain functions as a window's `actions`. */
export function actions<App>(
  clicks: Record<string, Click<App>>,
): Record<string, foundry.applications.api.ApplicationV2.ClickAction> {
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
