import { Reference } from "../cpu/evaluator/reference";
import type { Backend, Batch, Bindings, Painter, Shading, Valued } from "../cpu/shading";
import type { Code } from "../ir/code";
import type { LoopIndex } from "../scene/results";
import type { DrawScene } from "../scene/scene";
import { at } from "../text/lists";
import { Uncompilable } from "./assembler/encoding";
import { BatchModule } from "./batches";
import type { Instance } from "./instance";
import { PaintModule } from "./paint/painting";
import { Tenancy } from "./tenancy";

/** Shades with WebAssembly. Code that is too large for that is left to the reference evaluator. */
export const compiledBackend: Backend = (code, bindings) => new Compiled(code, bindings);

/** Null where compiling has failed. Code follows from a scene, so its loop limit never changes. */
type Cache<Module> = WeakMap<Code, Module | null>;

const batchModules: Cache<BatchModule> = new WeakMap();
const paintModules: Cache<PaintModule> = new WeakMap();

interface Running<Module> {
  readonly module: Module;
  readonly tenancy: Tenancy;
}

class Compiled implements Shading {
  readonly capped = new Set<LoopIndex>();
  private stops = 0;
  private batches?: Running<BatchModule> | Reference;

  constructor(
    private readonly code: Code,
    private readonly bindings: Bindings,
  ) {}

  /** Only the passes of loops that were stopped are counted. */
  get passes(): number {
    const { batches, stops, bindings } = this;
    return batches instanceof Reference ? batches.passes : stops * bindings.loopLimit;
  }

  wordsOf(memory: number): Uint32Array {
    const { batches } = this;
    if (!batches) return at(this.bindings.memories, memory);
    return (batches instanceof Reference ? batches : batches.tenancy).wordsOf(memory);
  }

  shade(batch: Batch): void {
    const batches = this.batchesFor(batch);
    if (batches instanceof Reference) {
      batches.capped.clear();
      batches.shade(batch);
      for (const loop of batches.capped) this.capped.add(loop);
      return;
    }
    const { module, tenancy } = batches;
    tenancy.occupy();
    module.load(batch, tenancy.end);
    module.run();
    module.unload(batch);
    this.stops += module.instance.moveCappedTo(this.capped);
  }

  repeat(batch: Batch): ((shifts: readonly number[]) => void) | undefined {
    const batches = this.batchesFor(batch);
    if (batches instanceof Reference) return undefined;
    const { module, tenancy } = batches;
    return (shifts) => {
      if (tenancy.occupy() || module.loaded.batch !== batch) module.load(batch, tenancy.end);
      module.run(shifts);
      this.stops += module.instance.moveCappedTo(this.capped);
    };
  }

  painter(scene: DrawScene, sampleMask: number | undefined, valued?: Valued): Painter | undefined {
    const running = this.start(
      paintModules,
      () => new PaintModule(this.code, scene, sampleMask, valued),
    );
    if (!running) return undefined;
    const { module, tenancy } = running;
    return (facets, area, canvas, spacing) => {
      tenancy.occupy();
      module.paint(facets, area, canvas, tenancy.end, spacing);
      this.stops += module.instance.moveCappedTo(this.capped);
    };
  }

  private batchesFor(batch: Batch): Running<BatchModule> | Reference {
    const { code, bindings } = this;
    const compile = (): BatchModule => new BatchModule(code, bindings.loopLimit);
    return (this.batches ??=
      this.start(batchModules, compile, (module) => module.bytesFor(batch)) ??
      new Reference(code, bindings));
  }

  private start<Module extends { readonly instance: Instance }>(
    cache: Cache<Module>,
    compile: () => Module,
    bytesWanted: (module: Module) => number = () => 0,
  ): Running<Module> | undefined {
    if (!cache.has(this.code)) cache.set(this.code, unlessTooLarge(compile) ?? null);
    const module = cache.get(this.code);
    if (!module) return undefined;
    return unlessTooLarge(() => {
      const tenancy = new Tenancy(module.instance, this.bindings);
      module.instance.growTo(tenancy.end + bytesWanted(module));
      return { module, tenancy };
    });
  }
}

function unlessTooLarge<Result>(make: () => Result): Result | undefined {
  try {
    return make();
  } catch (error) {
    if (error instanceof Uncompilable) return undefined;
    throw error;
  }
}
