import { type Contents, FRESH } from "./bindings";

/** What a frame starts from. Within one history, the same serial means the same contents. */
export interface Start {
  readonly serial: number;
  readonly contents: Contents;
}

const AFRESH: Start = { serial: 0, contents: FRESH };

/** Carries buffers and storage textures from frame to frame, as `Moment.step` describes. */
export class History {
  private last?: { readonly step: number; readonly start: Start; readonly left: Start };
  private serial = 0;

  startOf(step = 0): Start {
    const { last } = this;
    if (!last || step === 0 || step < last.step) return AFRESH;
    return step === last.step ? last.start : last.left;
  }

  /** Only a frame that ran to its end counts. */
  record(step: number | undefined, start: Start, contents: Contents): void {
    this.last = { step: step ?? 0, start, left: { serial: ++this.serial, contents } };
  }
}
