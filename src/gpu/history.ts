import type { Memory } from "./memory";

/** Every writable buffer and texture, by name. */
export type Snapshot = ReadonlyMap<string, Memory>;

interface Step {
  readonly step: number;
  /** Absent if it started afresh. */
  readonly start?: Snapshot;
}

/** What the last frames of a scene that keeps started from, as `Moment.step` describes. */
export class History {
  private last: Step | undefined;
  /** While a frame is being drawn, the one before it is on show, and may yet be asked about. */
  private previous: Step | undefined;
  private left: Snapshot | undefined;

  /** Undefined for a fresh start. */
  startOf(step: number, isFrame: boolean): Snapshot | undefined {
    const { last, previous } = this;
    if (!last || step === 0) return undefined;
    if (step === last.step) return last.start;
    if (!isFrame && step === previous?.step) return previous.start;
    return step > last.step ? this.left : undefined;
  }

  add(step: number, start: Snapshot | undefined, left: Snapshot): void {
    const before = this.snapshots();
    if (step !== this.last?.step) this.previous = start && this.last;
    [this.last, this.left] = [{ step, start }, left];
    const after = this.snapshots();
    release(before.filter((snapshot) => !after.includes(snapshot)));
  }

  destroy(): void {
    release(this.snapshots());
  }

  private snapshots(): Snapshot[] {
    return [this.previous?.start, this.last?.start, this.left].filter((own) => own !== undefined);
  }
}

function release(snapshots: readonly Snapshot[]): void {
  for (const memory of snapshots.flatMap((snapshot) => [...snapshot.values()])) memory.destroy();
}
