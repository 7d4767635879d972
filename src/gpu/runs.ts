import { Captured, type Question, captureHeader } from "../instrument/capture";
import type { Instrumented } from "../instrument/instrumented";
import type { PixelReport, Report } from "../scene/results";
import type { Moment, Pixel } from "../scene/scene";
import { checked } from "./checked";
import { submit } from "./memory";
import { readBuffer } from "./read-back";
import { Resources } from "./resources";

export type Commands = (encoder: GPUCommandEncoder) => void;

/** What differs between drawing and dispatching. */
export interface Pipeline {
  /** The commands of a whole frame. Its picture is wanted only if there is a texture for it. */
  frame(moment: Moment, picture?: GPUTexture): Commands;
  probe(moment: Moment, pixel: Pixel): Promise<PixelReport>;
  destroy?(): void;
}

/** Runs the main stage, each time from the state that the moment starts with. */
export class Runs {
  readonly resources: Resources;
  readonly capture: GPUBuffer;
  /** The last whole frame, and whether the buffers are still as it left them. */
  private last: { moment: string; runaways: number; isHeld: boolean } | undefined;

  constructor(
    readonly device: GPUDevice,
    readonly instrumented: Instrumented,
  ) {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const size = instrumented.capture.length * 4;
    this.resources = new Resources(device, instrumented.scene);
    this.capture = device.createBuffer({
      label: "capture",
      size,
      usage: STORAGE | COPY_SRC | COPY_DST,
    });
  }

  /** Of an invocation that never ran. */
  get emptyReport(): Report {
    const prints = this.instrumented.prints.map(() => ({ values: [], dropped: 0 }));
    return { prints, cappedLoops: [] };
  }

  /** Only a frame that is `shown` counts as a step of a scene that keeps. */
  async frame(moment: Moment, commands: Commands, isShown: boolean): Promise<Captured> {
    const captured = await this.run(moment, commands, isShown, 0);
    const { runaways } = captured;
    // What ran before a runaway loop was known gave it more passes, and would show as blocks.
    if (runaways) await this.run(moment, commands, isShown, runaways);
    if (isShown) this.resources.keep(moment);
    this.last = { moment: JSON.stringify(moment), runaways, isHeld: true };
    return captured;
  }

  /** The commands are submitted before this returns. */
  ask(moment: Moment, question: Question, commands: Commands): Promise<Captured> {
    const runaways = this.last?.moment === JSON.stringify(moment) ? this.last.runaways : 0;
    return this.run(moment, commands, false, runaways, question);
  }

  /** Whether the buffers are as this moment's frame leaves them. */
  holds(moment: Moment): boolean {
    return this.last?.isHeld === true && this.last.moment === JSON.stringify(moment);
  }

  /** Submits commands that find the resources as the moment's frame does. */
  submit(moment: Moment, commands: Commands, isShown = false): void {
    if (this.last) this.last.isHeld = false;
    submit(this.device, (encoder) => {
      this.resources.reset(encoder, moment, isShown);
      commands(encoder);
    });
  }

  destroy(): void {
    this.resources.destroy();
    this.capture.destroy();
  }

  private async run(
    moment: Moment,
    commands: Commands,
    isShown: boolean,
    runaways: number,
    question?: Question,
  ): Promise<Captured> {
    const { device, capture } = this;
    const layout = this.instrumented.capture;
    const header = captureHeader(layout, moment, runaways, question);
    const logs = question?.chosen !== undefined;
    const cleared: Commands = (encoder) => {
      if (logs) encoder.clearBuffer(capture, header.byteLength);
      commands(encoder);
    };
    const bytes = await checked(device, () => {
      device.queue.writeBuffer(capture, 0, header);
      this.submit(moment, cleared, isShown);
      return readBuffer(device, capture, logs ? capture.size : header.byteLength);
    });
    return new Captured(layout, new Uint32Array(bytes));
  }
}
