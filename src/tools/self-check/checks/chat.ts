import { leaveOnlyTotal } from "../../../apps/chat/initiative.ts";
import { audienceFor, VISIBILITIES } from "../../../compat/visibility.ts";
import { throwTest } from "../../../dice/rolls.ts";
import type { TestRoll } from "../../../dice/test-roll.ts";
import { planTest } from "../../../play/cards/questions.ts";
import { GAMES } from "../../../rules/games/index.ts";
import { firstKey, type Checks } from "../check.ts";
import { drawnCard, sampleCard } from "../sample-card.ts";

export const CHAT_CHECKS: Checks = {
  rolls: {
    expected: { changed: [] },
    async observe(scratch) {
      const changed: string[] = [];
      for (const ruleset of Object.keys(GAMES)) {
        const actor = await scratch.creature({ system: { ruleset } });
        const { setup } = planTest(actor, { attribute: firstKey(actor.system.attributes) });
        // An automatic failure has no dice: its formula is "0".
        for (const modifiers of [[], [{ id: "trial", value: "fail" as const }]]) {
          const roll = await throwTest(actor.system.creature.ruleset.mechanic, { ...setup, modifiers });
          const stored = JSON.parse(JSON.stringify(new ChatMessage.implementation({ rolls: [roll] }))) as object;
          const [again] = new ChatMessage.implementation(stored).rolls as TestRoll[];
          const isSame = again?.constructor === roll.constructor && again.total === roll.outcome.total;
          if (!isSame) changed.push(`${ruleset} ${roll.formula}`);
        }
      }
      return { changed };
    },
  },

  audiences: {
    expected: { public: "all", gm: "gms", blind: "gms blind", self: "self" },
    observe() {
      const gms = game.users.filter(({ isGM }) => isGM).map(({ id }) => id);
      const describe = (visibility: (typeof VISIBILITIES)[number]): string => {
        const { whisper, blind } = audienceFor(visibility);
        const [name, wanted] = visibility === "self" ? ["self", [game.user.id]] : ["gms", gms];
        const isWanted = whisper.toSorted().join() === wanted.toSorted().join();
        return `${whisper.length === 0 ? "all" : isWanted ? name : "others"}${blind ? " blind" : ""}`;
      };
      return Object.fromEntries(VISIBILITIES.map((visibility) => [visibility, describe(visibility)]));
    },
  },

  // This user takes each part in turn: a GM has no special right to a whisper.
  hiddenRolls: {
    expected: { recipient: true, author: true, blindAuthor: false, bystander: false },
    async observe(scratch) {
      const card = { ...(await sampleCard(await scratch.creature())), type: "test" };
      const shows = async (audience: object): Promise<boolean> => (await drawnCard({ ...card, ...audience })) !== null;
      const whisper = [foundry.utils.randomID()];
      const other = game.users.find(({ isSelf }) => !isSelf);
      return {
        recipient: await shows({ whisper: [game.user.id], blind: true }),
        author: await shows({ whisper }),
        blindAuthor: await shows({ whisper, blind: true }),
        bystander: await shows({ whisper, author: other?.id ?? foundry.utils.randomID() }),
      };
    },
  },

  initiativeCard: {
    expected: { bonus: false, total: true },
    async observe() {
      const rolls = [await new Roll("1d1 + 730").evaluate()];
      const frame = await new ChatMessage.implementation({ _id: foundry.utils.randomID(), rolls }).renderHTML();
      leaveOnlyTotal(frame);
      return { bonus: frame.textContent.includes("730"), total: frame.textContent.includes("731") };
    },
  },

  // This listener is added last, as a module's would be.
  cardHooks: {
    expected: { seen: [true] },
    async observe() {
      const seen: boolean[] = [];
      const id = Hooks.on("renderChatMessageHTML", (message, frame) => {
        if (!game.messages.has(message.id ?? "")) seen.push(frame.querySelector(".rs-card") !== null);
      });
      await drawnCard({ type: "welcome" }).finally(() => Hooks.off("renderChatMessageHTML", id));
      return { seen };
    },
  },

  storedCards: {
    expected: { idKept: true, type: "welcome" },
    async observe(scratch) {
      const _id = foundry.utils.randomID();
      const { id, type } = await scratch.whisper({ _id, type: "welcome" });
      return { idKept: id === _id, type };
    },
  },

  links: {
    expected: { commands: ["damage", "heal"] },
    async observe() {
      const { TextEditor } = foundry.applications.ux;
      const html = await TextEditor.implementation.enrichHTML("<p>[[/damage 1d6]] [[/heal 1d4]]</p>");
      const page = new DOMParser().parseFromString(html, "text/html");
      const links = page.querySelectorAll("enriched-content [data-command]");
      return { commands: [...links].map((link) => link.getAttribute("data-command")) };
    },
  },

  // The hotbar passes a macro no event. It finds the browser's, if it starts before the click has ended.
  macros: {
    expected: { shiftKey: true },
    async observe({ name }) {
      const macro = new Macro.implementation({ name, type: "script", command: "return event?.shiftKey;" });
      const slot = new EventTarget();
      const answer = new Promise((resolve) => slot.addEventListener("click", () => resolve(macro.execute())));
      slot.dispatchEvent(new MouseEvent("click", { shiftKey: true }));
      return { shiftKey: await answer };
    },
  },
};
