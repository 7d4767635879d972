import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { encode } from "fast-png";
import { CpuRenderer } from "../../src/cpu/renderer";
import { gather } from "../../src/shader/gather";
import { type Shader, type ShaderRequest, prepare } from "../../src/shader/prepare";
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

const RUNS = 4;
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
type Costs = Record<(typeof COLUMNS)[number] | "memory", number>;

/** What each stage costs at ten times the size, over what it costs at the usual one. `GROWTH` picks rows. */
export async function growthRows(): Promise<string[][]> {
  const rows = [["ten times as many", "from", ...COLUMNS, "memory"]];
  for (const [name, usual, make] of INPUTS.filter(([own]) => own.match(process.env.GROWTH ?? ""))) {
    const [small, large] = [make(usual), make(10 * usual)];
    const runs: Costs[][] = [];
    for (let run = 0; run < RUNS; run++) runs.push([await costsOf(small), await costsOf(large)]);
    const cells = [...COLUMNS, "memory" as const].map((column) => {
      const [before, after] = [0, 1].map((size) =>
        Math.min(...runs.map((run) => run[size][column])),
      );
      return after < (column === "memory" ? 1 << 20 : LEAST_MILLISECONDS)
        ? "-"
        : ratio(after, before);
    });
    rows.push([name, usual.toLocaleString("en-US"), ...cells]);
  }
  return rows;
}

let edits = 0;

async function costsOf({ texts, images = {}, side }: Sample): Promise<Costs> {
  // Each run has a text and an image that nothing has remembered.
  const padding = " ".repeat(++edits);
  const request: ShaderRequest = {
    file: "main.wgsl",
    text: texts["main.wgsl"] + padding,
    files: filesOf(images),
  };
  const reader = { read: (path: string) => texts[path] && texts[path] + padding, list: () => [] };
  const moment = side ? { width: side, height: side, time: 0 } : TINY;
  let shader: Shader;
  const works = {
    edit() {
      const gathered = gather(request, reader);
      shader = prepare(gathered.request, gathered.source).shader;
      return STAGES.instrument(shader);
    },
    frame: () =>
      new CpuRenderer(shader.program, shader.scene, moment, undefined, {
        backend: compiledBackend,
      }).render(),
    check: () => STAGES.check(shader, Infinity),
  };

  const costs = {} as Costs;
  const results: unknown[] = [];
  const before = heldBytes();
  for (const column of COLUMNS) {
    const work = works[column] ?? (() => STAGES[column](shader));
    costs[column] = (await bestTimes(1, async () => results.push(await work()))).cpu;
  }
  costs.memory = heldBytes() - before;
  results.length = 0;
  return costs;
}

function heldBytes(): number {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc(); gc()");
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
