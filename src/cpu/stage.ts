import type { Code } from "../ir/code";
import { feedsBack, lastingWrites, sharedMemories } from "../ir/effects";
import { lower } from "../ir/lower";
import type { Program } from "../language/program";
import type { Prints } from "../prints/collect";
import type { Report } from "../scene/results";
import type { Moment, Scene } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import { type Contents, FRESH, bindingsOf, contentsOf } from "./bindings";
import { Recorder } from "./evaluator/recorder";
import { Reference, referenceBackend } from "./evaluator/reference";
import type { Backend, Batch, Bindings, Shading } from "./shading";

/** All that one frame is made from. */
export interface Setting<Kind extends Scene = Scene> {
  readonly program: Program;
  readonly scene: Kind;
  readonly moment: Moment;
  readonly prints: Prints;
  /** What the frame starts from. */
  readonly start: Contents;
  readonly backend: Backend;
  /** Told of each invocation that is reported on. All that the frame runs before it has then run. */
  readonly onReport?: (occasion: Occasion, report: Report) => void;
}

/** All that it takes to run one invocation again, with its quad or workgroup. */
export interface Occasion {
  /** Its `start` is what memory held just before the batch. */
  readonly setting: Setting;
  readonly entry: string;
  readonly batch: Batch;
  readonly quad: number;
  readonly lane: number;
}

/** Whether what runs before an invocation must be run in order to report on it. */
export function needsLeadUp({ onReport }: Setting, code: Code): boolean {
  return onReport ? lastingWrites(code).length > 0 : feedsBack(code);
}

type OwnReport = Report & Required<Pick<Report, "hazards">>;

export const NO_PRINTS: Prints = { prints: [], assertions: [] };

/** A fresh frame. Unless told otherwise, it is shaded by the reference evaluator and prints nothing. */
export function plainSetting<Kind extends Scene>(
  program: Program,
  scene: Kind,
  moment: Moment,
  {
    prints = NO_PRINTS,
    backend = referenceBackend,
  }: Partial<Pick<Setting, "prints" | "backend">> = {},
): Setting<Kind> {
  return { program, scene, moment, prints, start: FRESH, backend };
}

/** The fragment or compute stage, which is the one that makes the picture. */
export function mainEntryOf(scene: Scene): string {
  return scene.kind === "draw" ? scene.fragment : scene.entry;
}

/** By scene, then by prints or else the scene again, then by entry point. */
const lowered = new WeakMap<Scene, WeakMap<object, Map<string, Code>>>();

/** The same object at every moment, so that a backend compiles it once. With prints it is observed. */
export function codeOf(program: Program, scene: Scene, entry: string, prints?: Prints): Code {
  const ofScene = cached(lowered, scene, () => new WeakMap());
  const byEntry = cached(ofScene, prints ?? scene, () => new Map());
  return cached(byEntry, entry, () => {
    const observed = prints && [...prints.prints, ...prints.assertions];
    return lower({ program, scene }, entryPoint(program, entry), observed);
  });
}

/** An entry point, ready to run at full speed. */
export interface Stage {
  readonly code: Code;
  readonly shading: Shading;
}

export function stageOf(setting: Setting, entry: string): Stage {
  return stageRunning(setting, codeOf(setting.program, setting.scene, entry));
}

/** For a variant of an entry point's code, which may take inputs of its own. */
export function stageRunning(
  { scene, moment, start, backend }: Setting,
  code: Code,
  addedInputs: Bindings["inputs"] = [],
): Stage {
  const bindings = bindingsOf(code, scene, moment, start);
  const inputs = [...bindings.inputs, ...addedInputs];
  return { code, shading: backend(code, { ...bindings, inputs }) };
}

/** An entry point that can report on one invocation. */
export class ObservedStage implements Stage {
  readonly code: Code;
  readonly shading: Reference;

  /** `written` is what this frame has written so far, and `hasStopped` whether it has stopped a loop. */
  constructor(
    private readonly setting: Setting,
    private readonly entry: string,
    private readonly written: Contents = new Map(),
    private readonly hasStopped = false,
  ) {
    const { program, scene, moment, prints, start } = setting;
    this.code = codeOf(program, scene, entry, prints);
    const bindings = bindingsOf(this.code, scene, moment, new Map([...start, ...written]));
    this.shading = new Reference(this.code, bindings);
  }

  /** Shades the batch, and reports on one lane of one quad. */
  report(batch: Batch, quad: number, lane: number): OwnReport {
    const { prints, assertions } = this.setting.prints;
    const { onReport } = this.setting;
    const occasion = onReport && this.occasionOf(batch, quad, lane);
    const recorders: Recorder[] = [];
    this.shading.shade(batch, (own, machine) => {
      if (own !== quad) return undefined;
      recorders.push(new Recorder(machine, lane, prints, assertions));
      return recorders[0];
    });
    const recorder = at(recorders, 0);
    const isKept = at(batch.masks, quad) & (1 << lane);
    const isAfterStop = this.hasStopped || this.shading.capped.size > recorder.cappedLoops.size;
    const report = {
      prints: recorder.hits,
      cappedLoops: inOrder(recorder.cappedLoops),
      hazards: recorder.hazards(isKept ? this.code.result : []),
      ...(isAfterStop && sharedMemories(this.code).length > 0 && { followsStop: true as const }),
    };
    if (occasion) onReport(occasion, report);
    return report;
  }

  private occasionOf(batch: Batch, quad: number, lane: number): Occasion {
    const { setting, entry, written, code, shading } = this;
    const start = new Map([...setting.start, ...written, ...contentsOf(code, shading)]);
    const unshaded = { ...batch, masks: batch.masks.slice() };
    return { setting: { ...setting, start }, entry, batch: unshaded, quad, lane };
  }
}

/** Of an invocation that never ran. */
export function emptyReport({ prints }: Prints): OwnReport {
  return { prints: prints.map(() => ({ values: [], dropped: 0 })), cappedLoops: [], hazards: [] };
}

/** The loops that are in any of these lists. */
export function inOrder(...loops: Iterable<number>[]): number[] {
  return [...new Set(loops.flatMap((some) => [...some]))].sort((a, b) => a - b);
}
