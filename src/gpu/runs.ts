import { Captured, type Question, captureHeader } from "../instrument/capture";
import type { Instrumented } from "../instrument/instrumented";
import type { Role } from "../instrument/roles";
import type { PixelReport, Report } from "../scene/results";
import type { Moment, Pixel } from "../scene/scene";
import { checked } from "./checked";
import { submit } from "./memory";
import { Staging } from "./read-back";
import { Resources } from "./resources";
import type { Valuing } from "./value-runs";

/** The roles that are compiled with the shader. A probe's pipeline can draw frames too, with exact guards. */
export const READY_ROLES = ["frame", "probe"] as const satisfies Role[];
export type ReadyRole = (typeof READY_ROLES)[number];

export type Commands = (encoder: GPUCommandEncoder, role: ReadyRole) => void;

interface Run {
  readonly role: ReadyRole;
  readonly runaways: number;
  readonly isShown?: boolean;
  readonly question?: Question;
}

/** What differs between drawing and dispatching. */
export interface Pipeline {
  /** The commands of a whole frame. Its picture is wanted only if there is a texture for it. */
  frame(moment: Moment, picture?: GPUTexture): Commands;
  probe(moment: Moment, pixel: Pixel): Promise<PixelReport>;
  /** Compiles the main stage for values. */
  valuing(): Promise<Valuing>;
  /** Commands that draw nothing, but make a driver finish compiling. */
  rehearsal?(moment: Moment): Commands;
  destroy?(): void;
}

/** Runs the main stage, each time from the state that the moment starts with. */
export class Runs {
  readonly resources: Resources;
  readonly capture: GPUBuffer;
  private readonly staging: Staging;
  /** Once quick guards have fallen short, frames are drawn with exact ones. */
  private frameRole: ReadyRole = "frame";
  /** Set while the capture buffer has the header of a frame of this size that tells nothing. */
  private quietSize: string | undefined;
  /** The last whole frame, and whether the buffers are still as it left them. */
  private last: { moment: string; runaways: number; isHeld: boolean } | undefined;

  constructor(
    readonly device: GPUDevice,
    readonly instrumented: Instrumented,
  ) {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    const size = instrumented.capture.length * 4;
    this.resources = new Resources(device, instrumented.scene);
    this.staging = new Staging(device);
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
    const draw = (runaways: number): Promise<Captured> =>
      this.run(moment, commands, { role: this.frameRole, isShown, runaways });
    let captured = await draw(0);
    if (captured.hasOverrun) {
      this.frameRole = "probe";
      captured = await draw(0);
    }
    const { runaways } = captured;
    // What ran before a runaway loop was known gave it more passes, and would show as blocks.
    if (runaways) await draw(runaways);
    if (isShown) this.resources.keep(moment);
    this.last = { moment: JSON.stringify(moment), runaways, isHeld: true };
    return captured;
  }

  /** The commands are submitted before this returns. */
  ask(moment: Moment, question: Question, commands: Commands): Promise<Captured> {
    const runaways = this.last?.moment === JSON.stringify(moment) ? this.last.runaways : 0;
    return this.run(moment, commands, { role: "probe", runaways, question });
  }

  /** Whether the buffers are as this moment's frame leaves them. */
  holds(moment: Moment): boolean {
    return this.last?.isHeld === true && this.last.moment === JSON.stringify(moment);
  }

  /** Submits commands that find the resources as the moment's frame does. */
  submit<T>(moment: Moment, commands: (encoder: GPUCommandEncoder) => T, isShown = false): T {
    if (this.last) this.last.isHeld = false;
    return submit(this.device, (encoder) => {
      this.resources.reset(encoder, moment, isShown);
      return commands(encoder);
    });
  }

  destroy(): void {
    this.resources.destroy();
    this.capture.destroy();
    this.staging.destroy();
  }

  private run(moment: Moment, commands: Commands, run: Run): Promise<Captured> {
    const { device, capture, instrumented } = this;
    const { role, runaways, isShown, question } = run;
    const header = captureHeader(instrumented.capture, moment, runaways, question);
    const logs = question?.chosen !== undefined;
    // A frame with no guards has nothing to tell.
    const { main, passes = [main] } = instrumented;
    const tells = question !== undefined || passes.some(({ guarding }) => guarding !== "none");
    const decode = (bytes: ArrayBuffer): Captured =>
      new Captured(instrumented.capture, new Uint32Array(bytes));
    const record = (encoder: GPUCommandEncoder): (() => Promise<Captured>) => {
      if (logs) encoder.clearBuffer(capture, header.byteLength);
      commands(encoder, role);
      if (!tells) return () => device.queue.onSubmittedWorkDone().then(() => decode(header));
      return this.staging.copy(
        encoder,
        capture,
        [0, logs ? capture.size : header.byteLength],
        decode,
      );
    };
    // All that such a frame reads of the header is the picture's size.
    const size = `${moment.width} ${moment.height}`;
    const isWritten = !tells && this.quietSize === size;
    this.quietSize = tells ? undefined : size;
    return checked(device, () => {
      if (!isWritten) device.queue.writeBuffer(capture, 0, header);
      return this.submit(moment, record, isShown)();
    });
  }
}
