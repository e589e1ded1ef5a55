/** A list or toolbar marked `data-arrows` is one tab stop. Fields that need the arrows themselves stay stops of their own. */
const GROUP = "[data-arrows]";
const MEMBER = ":is(button, input[type=checkbox], summary, [tabindex]):not(:disabled, .rs-prose *, .rs-menu *)";
const ROW = "li, tr";
const OPENINGS = ["[aria-current]", "[aria-haspopup]", ".rs-card-buttons .rs-primary", ".rs-card-buttons button"];

const lastUsed = new WeakMap<Element, HTMLElement>();

function membersOf(group: Element): HTMLElement[] {
  return [...group.querySelectorAll<HTMLElement>(MEMBER)].filter(
    (member) => member.closest(GROUP) === group && member.checkVisibility({ visibilityProperty: true }),
  );
}

/** Where the keyboard enters a group: where it left, or else at the likeliest choice. */
export function stopOf(group: Element, members = membersOf(group)): HTMLElement | undefined {
  const likely = [lastUsed.get(group), ...OPENINGS.map((opening) => group.querySelector<HTMLElement>(opening))];
  // A stepper changes a number at a touch, so it is never the way in.
  const first = members.find((member) => !member.dataset.step);
  return likely.find((member) => member && members.includes(member)) ?? first ?? members[0];
}

/** Done as Tab goes down, so that drawing a list costs nothing and a redraw cannot undo it. */
export function leaveOneStopEach(focused: HTMLElement): void {
  const current = focused.closest(GROUP);
  if (current && focused.matches(MEMBER)) lastUsed.set(current, focused);
  for (const group of focused.ownerDocument.querySelectorAll(GROUP)) {
    const members = membersOf(group);
    const stop = stopOf(group, members);
    for (const member of members) {
      const index = member === stop ? 0 : -1;
      if (member.tabIndex !== index) member.tabIndex = index;
    }
  }
}

/** Left and Right visit every member. Up and Down go from row to row, and keep to the same kind of control. */
export function memberFor(key: string, focused: HTMLElement): HTMLElement | undefined {
  const group = focused.closest(GROUP);
  if (!group || !/^(Arrow|Home|End)/.test(key) || !focused.matches(MEMBER)) return undefined;
  const members = membersOf(group);
  const index = members.indexOf(focused);
  if (index < 0) return stopOf(group, members);
  if (key === "Home" || key === "End") return members.at(key === "Home" ? 0 : -1);

  const ahead = /Down|Right/.test(key) ? members.slice(index + 1) : members.slice(0, index).toReversed();
  if (/Left|Right/.test(key)) return ahead[0] ?? focused;
  const rowOf = (member: HTMLElement): Element => {
    const row = member.closest(ROW);
    return row && group.contains(row) ? row : member;
  };
  const next = ahead.find((member) => rowOf(member) !== rowOf(focused));
  if (!next) return focused;
  const row = members.filter((member) => rowOf(member) === rowOf(next));
  const { action, step } = focused.dataset;
  return row.find(({ dataset }) => dataset.action === action && dataset.step === step) ?? row[0];
}
