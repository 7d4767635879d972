/** One state for the whole page, so that all that is shown together comes from the same instant. */
export class Store<State extends object> {
  private readonly watchers: (() => void)[] = [];
  private isFlushDue = false;

  constructor(private current: State) {}

  get state(): State {
    return this.current;
  }

  /** Watchers hear of it in a microtask, which is before the browser next paints. */
  update(changes: Partial<State>): void {
    this.current = { ...this.current, ...changes };
    this.scheduleFlush();
  }

  /** Runs `effect` at first, and then whenever one of the selected values is another. */
  watch<const Values extends readonly unknown[]>(
    select: (state: State) => Values,
    effect: NoInfer<(...values: Values) => void>,
  ): void {
    let last: Values | undefined;
    this.watchers.push(() => {
      const values = select(this.current);
      if (last?.every((value, index) => Object.is(value, values[index]))) return;
      last = values;
      effect(...values);
    });
    this.scheduleFlush();
  }

  private scheduleFlush(): void {
    if (this.isFlushDue) return;
    this.isFlushDue = true;
    queueMicrotask(() => {
      this.isFlushDue = false;
      for (const watcher of this.watchers) {
        // One part's fault must not leave the others showing an older state.
        try {
          watcher();
        } catch (error) {
          reportError(error);
        }
      }
    });
  }
}
