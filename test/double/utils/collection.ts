type Visitor<Result> = (entry: any, index: number) => Result;

/** Unlike a Map, it iterates over its values. */
export class Collection extends Map<string, any> {
  override [Symbol.iterator]() {
    return this.values();
  }

  get contents(): any[] {
    return [...this.values()];
  }

  override get(key: string, { strict = false } = {}): any {
    const entry = super.get(key);
    if (strict && entry === undefined) throw new Error(`The key ${key} does not exist in the collection.`);
    return entry;
  }

  getName(name: string, { strict = false } = {}): any {
    const entry = this.find((candidate) => candidate.name === name);
    if (strict && entry === undefined) throw new Error(`An entry with name ${name} does not exist in the collection.`);
    return entry;
  }

  find(condition: Visitor<unknown>): any {
    let index = 0;
    for (const entry of this.values()) if (condition(entry, index++)) return entry;
    return undefined;
  }

  filter(condition: Visitor<unknown>): any[] {
    return this.contents.filter(condition);
  }

  override forEach(visit: (entry: any, ...rest: any[]) => void): void {
    for (const entry of this.values()) visit(entry);
  }

  map<Result>(transform: Visitor<Result>): Result[] {
    return this.contents.map(transform);
  }

  reduce<Result>(reducer: (sum: Result, entry: any, index: number) => Result, initial: Result): Result {
    return this.contents.reduce(reducer, initial);
  }

  some(condition: Visitor<unknown>): boolean {
    return this.find(condition) !== undefined;
  }

  toJSON(): any[] {
    return this.map((entry) => entry.toJSON?.() ?? entry);
  }
}
