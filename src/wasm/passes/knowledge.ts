import type { Value } from "./steps";

/** Values that are at hand on every path to here: a variable's, by slot, or an operation's, by text. */
export class Knowledge {
  private readonly values = new Map<number | string, Value>();
  private readonly changed: (number | string)[] = [];

  get(key: number | string): Value | undefined {
    return this.values.get(key);
  }

  set(key: number | string, value: Value): void {
    this.values.set(key, value);
    this.changed.push(key);
  }

  forget(keys: Iterable<number | string>): void {
    for (const key of keys) this.values.delete(key);
  }

  /** Gives a function that forgets all that is learnt from now on. */
  mark(): () => void {
    const start = this.changed.length;
    return () => {
      this.forget(this.changed.splice(start));
    };
  }
}
