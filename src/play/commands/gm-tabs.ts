// Every tab of a GM hears each request, and Foundry tells nobody when one of them closes. So tabs that know of each other
// offer to serve, and the asker grants its request to the first offer. The tab that served last offers at once, which
// keeps all requests in one queue; the others wait a moment, in case it has gone.
import { emit, type Envelope } from "./envelope.ts";
import { thisTab } from "./own-writes.ts";

const STANDBY_MS = 1000;

let hasTwin = false;
let leads = true;

const bids = new Map<string, { asker: User.Implementation; settle: (tab: string) => void }>();

export function greetOtherTabs(): void {
  if (game.user.isGM) emit({ kind: "hello", isReply: false });
}

export function meetOtherTab(isReply: boolean): void {
  hasTwin = true;
  if (isReply) leads = false;
  else emit({ kind: "hello", isReply: true });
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
