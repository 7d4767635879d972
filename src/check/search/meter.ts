/** Measures one kind of work, so that the search can take the cheaper way. */
export class Meter {
  milliseconds = 0;
  private units = 0;

  /** The guess holds until enough has been measured for a coarse clock to tell. */
  constructor(private readonly guess: number) {}

  get each(): number {
    return (this.milliseconds + 1) / (this.units + 1 / this.guess);
  }

  time<Result>(units: number, work: () => Result): Result {
    const start = Date.now();
    const result = work();
    this.milliseconds += Date.now() - start;
    this.units += units;
    return result;
  }
}
