export function listenForSkillDrags(_root: HTMLElement, _actor: Actor.Implementation): void {}
