// Every tab of a GM hears each request, and Foundry tells nobody when one of them closes. So tabs that know of each other
// offer to serve, and the asker grants its request to the first offer. The tab that served last offers at once, which
// keeps all requests in one queue; the others wait a moment, in case it has gone. If it had only stalled,
// `changes/serving-tab.ts` keeps both from acting.
import { STANDBY_MS } from "../changes/serving-tab.ts";
import { emit, type Envelope } from "./envelope.ts";
import { thisTab } from "./own-writes.ts";

let hasTwin = false;
let leads = true;
/** How often another tab has said that it leads. */
let replies = 0;

const bids = new Map<string, { asker: User.Implementation; settle: (tab: string) => void }>();

export function greetOtherTabs(): void {
  if (game.user.isGM) emit({ kind: "hello", isReply: false });
}

export function meetOtherTab(isReply: boolean): void {
  hasTwin = true;
  if (!isReply) return emit({ kind: "hello", isReply: true });
  leads = false;
  replies++;
}

/** Asks whether the leading tab is still open, and takes its place if it is not. Resolves to whether this tab leads. */
export async function leadIfVacant(): Promise<boolean> {
  if (leads) return true;
  const before = replies;
  emit({ kind: "whoLeads" });
  await new Promise((resolve) => setTimeout(resolve, STANDBY_MS));
  return (leads ||= replies === before);
}

export function answerIfLeading(): void {
  if (leads) emit({ kind: "hello", isReply: true });
}

export function hasOtherTab(): boolean {
  return hasTwin;
}

export function isLeadingTab(): boolean {
  return leads;
}

/** Whether the asker grants its request to this tab. */
export function bidFor(id: string, asker: User.Implementation, send: (offer: Envelope) => void): Promise<boolean> {
  return new Promise((resolve) => {
    const offer = (): void => send({ kind: "offer", id, tab: thisTab() });
    const standby = leads ? undefined : setTimeout(offer, STANDBY_MS);
    const settle = (tab: string): void => {
      clearTimeout(standby);
      bids.delete(id);
      leads = tab === thisTab();
      resolve(leads);
    };
    bids.set(id, { asker, settle });
    if (leads) offer();
  });
}

export function settleBid({ id, tab }: Envelope & { kind: "grant" }, sender: User.Implementation): void {
  const bid = bids.get(id);
  if (bid?.asker === sender) bid.settle(tab);
}
