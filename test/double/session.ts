import type { Connection, Generation, Operation, Source } from "./protocol.ts";

/** What one client keeps to itself. None of it is part of Foundry's API. */
export const session = {
  generation: 13 as Generation,
  manifest: {} as Source,
  connection: undefined as unknown as Connection,
  documentsReady: false,
  /** Whether every document has been prepared once. */
  isWorldLoaded: false,
  /** Under Vitest, timers outlive their client. */
  isPageGone: false,
  /** How many documents are being prepared right now. */
  preparing: 0,
  renderMessage: undefined as unknown as (message: any, options?: Source) => Promise<HTMLElement>,
  onError(error: Error): void {
    // Bad input is the user's doing, and has been shown as a notification.
    if (error.name === "DataModelValidationError") console.error(error);
    else reportError(error);
  },
};

/** The globals, without the Foundry types, which describe much that the double lacks. */
export const globals = globalThis as any;

export const pending = new Map<number, { resolve(result: any[]): void; reject(error: Error): void }>();
let lastId = 0;

/** Sends a message that the server answers. */
export function request(message: Source): Promise<any[]> {
  return new Promise((resolve, reject) => {
    pending.set(++lastId, { resolve, reject });
    session.connection.send({ ...message, id: lastId });
  });
}

export const write = (operation: Operation): Promise<any[]> => request({ type: "write", operation });
