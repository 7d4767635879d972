import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { encode } from "fast-png";
import { CpuRenderer } from "../../src/cpu/renderer";
import { gather } from "../../src/shader/gather";
import { type Shader, prepare } from "../../src/shader/prepare";
import { times } from "../../src/text/lists";
import { compiledBackend } from "../../src/wasm/backend";
import { STAGES, TINY } from "../support/every-stage";
import { filesOf } from "../support/files";
import { SHAPES, around } from "../support/large-shaders";
import type { Texts } from "../support/linked";
import { bestTimes, ratio } from "./timing";

interface Sample {
  readonly texts: Texts;
  readonly images?: Record<string, Uint8Array>;
  readonly side?: number;
}

const FACTOR = 10;
const RUNS = 3;
/** Below this, a ratio is of fixed costs and noise. */
const LEAST_MILLISECONDS = 3;

const of =
  (shape: keyof typeof SHAPES) =>
  (size: number): Sample => ({ texts: SHAPES[shape](size) });
const sideOf = (area: number): number => Math.round(Math.sqrt(area));

function textured(texels: number): Sample {
  const [width, height] = [sideOf(texels), sideOf(texels)];
  const data = new Uint8Array(4 * width * height).map((_, index) => index % 251);
  const image = '@group(0) @binding(0) var t: texture_2d<f32>; // @set t = "a.png"';
  return {
    texts: around("let v = textureLoad(t, vec2(i32(x)), 0).r;", image),
    images: { "a.png": encode({ width, height, data }) },
  };
}

const INPUTS: [name: string, usual: number, make: (size: number) => Sample][] = [
  ["lines of comment", 700, of("comments")],
  ["functions", 200, of("functions")],
  ["lines in one function", 400, of("lets")],
  ["branches", 200, of("branches")],
  ["loops", 100, of("loops")],
  ["prints", 100, of("printsInFunctions")],
  ["assertions", 100, of("assertions")],
  ["uniforms, each set", 200, of("uniforms")],
  ["imported files", 50, of("imports")],
  ["imported functions", 200, of("importedFunctions")],
  ["included files", 50, of("includes")],
  ["`@if` blocks", 200, of("conditionalBlocks")],
  ["`#ifdef`s", 200, of("shaderDefs")],
  ["numbers in a constant", 2000, of("constantTable")],
  ["numbers in a variable", 2000, of("localArray")],
  ["numbers in a buffer", 200_000, of("storageArray")],
  ["hits of a print", 400, of("hits")],
  ["texels", 512 * 512, textured],
  ["pixels", 512 * 512, (pixels) => ({ texts: SHAPES.branches(20), side: sideOf(pixels) })],
];

const COLUMNS = ["edit", "probe", "frame", "proof", "check", "export", "trace"] as const;
type Column = (typeof COLUMNS)[number];
type Costs = Record<Column | "memory", number>;

/** What each stage costs at ten times the size, over what it costs at the usual one. `GROWTH` picks rows. */
export async function growthRows(): Promise<string[][]> {
  const rows = [["ten times as many", "from", ...COLUMNS, "memory"]];
  for (const [name, usual, make] of INPUTS.filter(([own]) => own.match(process.env.GROWTH ?? ""))) {
    const [small, large] = [make(usual), make(FACTOR * usual)];
    const runs: Costs[][] = [];
    for (let run = 0; run < RUNS; run++)
      runs.push([await costsOf(small, FACTOR), await costsOf(large, 1)]);
    const cells = [...COLUMNS, "memory" as const].map((column) => {
      const [before, after] = [0, 1].map((size) => median(runs.map((run) => run[size][column])));
      return after < (column === "memory" ? 1 << 20 : LEAST_MILLISECONDS)
        ? "-"
        : ratio(after, before);
    });
    rows.push([name, usual.toLocaleString("en-US"), ...cells]);
  }
  return rows;
}

let edits = 0;

/** The usual size is run ten times, so that both sizes give the collector and the JIT as much to do. */
async function costsOf(sample: Sample, count: number): Promise<Costs> {
  const costs = {} as Costs;
  const subjects = times(count, () => new Subject(sample));
  for (const column of COLUMNS) {
    const { cpu } = await bestTimes(1, async () => {
      for (const subject of subjects) await subject.run(column);
    });
    costs[column] = cpu / count;
  }
  const held = heldBytes();
  subjects.length = 0;
  await setImmediate();
  return { ...costs, memory: (held - heldBytes()) / count };
}

/** One shader, which keeps what each stage makes of it. */
class Subject {
  /** Each has texts and images that nothing has remembered. */
  private readonly padding = " ".repeat(++edits);
  private readonly results: unknown[] = [];
  private shader: Shader;

  constructor(private readonly sample: Sample) {}

  async run(column: Column): Promise<void> {
    this.results.push(await this.work(column));
  }

  private work(column: Column): unknown {
    const {
      shader,
      sample: { side },
    } = this;
    if (column === "edit") return STAGES.instrument((this.shader = this.prepared()));
    if (column === "check") return STAGES.check(shader, Infinity);
    if (column !== "frame") return STAGES[column](shader);
    const moment = side ? { width: side, height: side, time: 0 } : TINY;
    const renderer = new CpuRenderer(shader.program, shader.scene, moment, undefined, {
      backend: compiledBackend,
    });
    return [renderer, renderer.render()];
  }

  private prepared(): Shader {
    const { texts, images = {} } = this.sample;
    const read = (path: string) => texts[path] && texts[path] + this.padding;
    const { request, source } = gather(
      { file: "main.wgsl", text: read("main.wgsl"), files: filesOf(images) },
      { read, list: () => [] },
    );
    return prepare(request, source).shader;
  }
}

function heldBytes(): number {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc(); gc()");
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1];
}
