import { EACH_LANE } from "../cpu/shading";
import type { Code, Routine, Slot } from "../ir/code";
import { at } from "../text/lists";
import type { FunctionWriter } from "./assembler/function";
import { ModuleWriter, laneWord } from "./assembler/module";
import { Layout } from "./layout";
import { flatten } from "./passes/flatten";
import { pruned } from "./passes/prune";
import { type FlatCode, anyStep } from "./passes/steps";
import { isBarrier } from "./writers/barriers";
import { BodyWriter, type Quad } from "./writers/body";
import { GuardState } from "./writers/guards";

/**
 * One entry point on its way to being a module. It exports `setup`, to be called whenever inputs
 * change, and a driver adds the function that runs it over many quads.
 */
export class Compilation {
  readonly module = new ModuleWriter();
  readonly layout: Layout;
  readonly guards: GuardState;
  readonly flat: FlatCode;
  readonly hasMutes: boolean;
  /** Only with barriers: the word in a quad's frame that is nonzero while it waits at one. */
  readonly stoppedAt?: number;

  /** Only these of the code's slots are worked out as results. */
  constructor(
    readonly code: Code,
    results: readonly Slot[],
    loopLimit: number,
  ) {
    const { module } = this;
    const flat = (this.flat = pruned(flatten(code, results)));
    this.layout = new Layout(module, code);
    this.guards = new GuardState(module, code.loopCount, loopLimit);
    this.hasMutes = anyStep(
      [flat.main, ...flat.routines.values()].flat(),
      ({ kind }) => kind === "mute",
    );
    if (anyStep(flat.main, isBarrier)) this.stoppedAt = module.reserve(4);
    for (const [slot, value] of code.constants) {
      const word = laneWord(value, at(code.scalars, slot));
      module.initialize(
        this.layout.slot(slot),
        EACH_LANE.map(() => word),
      );
    }
    module.define("setup", { parameters: [], results: [] }, (writer) => {
      new BodyWriter(this, writer, flat.setup, module.splat(1, "bool")).write();
    });
  }

  /** Writes one run of the entry point. */
  runQuad(writer: FunctionWriter, quad: Quad): void {
    const entering = this.code.derivatives.length > 0 ? this.module.splat(1, "bool") : quad.lanes;
    writer.scope(() => {
      writer.block((end) => {
        new BodyWriter(this, writer, this.flat.main, entering, { quad, end }).write();
      });
    });
  }

  functionFor(routine: Routine): number {
    return this.module.define(routine, { parameters: ["v128"], results: [] }, (writer) => {
      const steps = this.flat.routines.get(routine) ?? [];
      const body = new BodyWriter(this, writer, steps, at(writer.parameters, 0).get);
      body.guards.restore();
      body.write();
      body.guards.save();
    });
  }
}
