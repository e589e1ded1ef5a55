export interface Trips {
  /** Trips until the first write has reached every client. Null if nothing was written. */
  shown: number | null;
  /** Trips until the last one has. */
  written: number | null;
  /** Each write as "2 update Actor", for finding out where the trips go. */
  writes: string[];
}

/**
 * Counts the trips to the server that are made one after another. A trip is from a client, through the server, to a
 * client. A message is taken to depend on all that its sender had heard, so the count is never too low.
 */
export class TripCounter {
  readonly #sent: { client: object; index: number; trip: number }[] = [];
  readonly #writes: { trip: number; what: string }[] = [];
  #trip = 0;

  /** The server takes up a message, which its client sent after hearing this many of the server's. */
  begin(client: object, heard: number): void {
    const causes = this.#sent.filter((message) => message.client === client && message.index < heard);
    this.#trip = 1 + causes.reduce((most, { trip }) => Math.max(most, trip), 0);
  }

  sent(client: object, index: number): void {
    this.#sent.push({ client, index, trip: this.#trip });
  }

  wrote(what: string): void {
    this.#writes.push({ trip: this.#trip, what });
  }

  get trips(): Trips {
    const trips = this.#writes.map(({ trip }) => trip);
    return {
      shown: trips[0] ?? null,
      written: trips.length > 0 ? Math.max(...trips) : null,
      writes: this.#writes.map(({ trip, what }) => `${trip} ${what}`),
    };
  }
}
