export class Semaphore {
  readonly max: number;
  readonly #waiting: (() => Promise<void>)[] = [];
  #active = 0;

  constructor(max = 1) {
    this.max = max;
  }

  get active(): number {
    return this.#active;
  }

  get remaining(): number {
    return this.#waiting.length;
  }

  add(task: (...args: any[]) => unknown, ...args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.push(() => (async () => task(...args))().then(resolve, reject));
      void this.#next();
    });
  }

  async #next(): Promise<void> {
    if (this.#active >= this.max || this.#waiting.length === 0) return;
    this.#active++;
    await this.#waiting.shift()!();
    this.#active--;
    void this.#next();
  }
}
