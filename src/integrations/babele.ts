declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "babele.init": (babele: { registerMapping?: (mapping: object) => void }) => void;
    }
  }
}

/** Babele looks for descriptions where dnd5e keeps them. Its older releases cannot be told otherwise. */
export function registerBabele(): void {
  Hooks.once("babele.init", (babele) => {
    babele.registerMapping?.({
      Item: { description: "system.description" },
      Actor: { description: "system.biography", publicNotes: "system.publicNotes" },
    });
  });
}
