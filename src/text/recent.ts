/** Remembers the values of the keys that were last asked for. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly room: number) {}

  get(key: string, make: () => Value): Value {
    const value = this.values.get(key) ?? make();
    // A map keeps the order of insertion, so its first key is the one longest unused.
    this.values.delete(key);
    this.values.set(key, value);
    for (const old of this.values.keys()) {
      if (this.values.size <= this.room) break;
      this.values.delete(old);
    }
    return value;
  }
}
