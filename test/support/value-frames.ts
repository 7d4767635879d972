import { expect } from "vitest";
import { CpuRenderer } from "../../src/cpu/renderer";
import type { Backend } from "../../src/cpu/shading";
import { finish } from "../../src/cpu/work";
import type { PixelReport } from "../../src/scene/results";
import type { Moment, Pixel } from "../../src/scene/scene";
import {
  NOTHING_DRAWN,
  type ValueFrame,
  type ValueRequest,
  planValue,
  valueAt,
  valueParts,
} from "../../src/scene/value-frame";
import type { Shader } from "../../src/shader/prepare";
import { stagedPrints } from "../../src/shader/staged";
import { times } from "../../src/text/lists";
import { compiledBackend } from "../../src/wasm/backend";

export interface ValueEngine {
  probe(pixel: Pixel): PixelReport | Promise<PixelReport>;
  valueFrame(request: ValueRequest): ValueFrame | Promise<ValueFrame>;
}

export function cpuValues(shader: Shader, moment: Moment, backend: Backend = compiledBackend) {
  const { program, scene, prints } = shader;
  const renderer = new CpuRenderer(program, scene, moment, shader, { backend });
  const plan = (request) => planValue(scene, stagedPrints(program, scene, prints), request);
  return {
    probe: (pixel: Pixel) => renderer.probe(pixel),
    valueFrame: (request: ValueRequest, bands?) => finish(renderer.valuing(plan(request), bands)),
  };
}

/**
 * Every part of every print, at each of these hits, must be at every pixel what a probe finds there.
 * Gives how many pixels were of each kind, so that a test can tell that it compared something.
 */
export async function expectFramesAsProbed(
  { prints, scene }: Shader,
  { width, height }: Moment,
  engine: ValueEngine,
  hits: readonly ValueRequest["hit"][] = ["first", "last", 2],
) {
  const pixels = times(width * height, (index): Pixel => [
    index % width,
    Math.floor(index / width),
  ]);
  const reports: PixelReport[] = [];
  for (const pixel of pixels) reports.push(await engine.probe(pixel));
  const hasRun = (report: PixelReport) =>
    scene.kind === "compute" ? report.writer : !scene.geometry || report.coverage;
  const seen = { values: 0, "not reached": 0, "not drawn": 0 };

  for (const [print, { type, expression, line }] of prints.entries()) {
    for (const [part, { start, size, path }] of valueParts(type).entries()) {
      for (const hit of hits) {
        const frame = await engine.valueFrame({ print, hit, part });
        const wanted = reports.map((report) => {
          if (!hasRun(report)) return [NOTHING_DRAWN, "not drawn"];
          const { values } = report.prints[print];
          const value = values.at(hit === "first" ? 0 : hit === "last" ? -1 : hit);
          return [values.length, value?.slice(start, start + size) ?? "not reached"];
        });
        const found = pixels.map((pixel, index) => [frame.counts[index], valueAt(frame, pixel)]);
        expect(found, `${expression}${path} on line ${line}, hit ${hit}`).toEqual(wanted);
        for (const [, value] of found) seen[typeof value === "string" ? value : "values"]++;
        for (const loop of reports.flatMap(({ cappedLoops }) => cappedLoops))
          expect(frame.cappedLoops).toContain(loop);
      }
    }
  }
  return seen;
}

const fragment = (body: string, before = ""): string =>
  `${before}\n@fragment fn main(@builtin(position) p: vec4f) -> @location(0) vec4f {\n${body}\n}`;

/** Three triangles over one another, of which the second drawn is the nearest. */
const layered = (body: string, result = "@location(0) vec4f", before = ""): string => `${before}
  // @set scene:vertices = 9
  struct Varyings { @builtin(position) p: vec4f, @location(0) @interpolate(flat) layer: u32 }
  @vertex fn place(@builtin(vertex_index) index: u32) -> Varyings {
    let corner = array(vec2f(-0.9, -0.8), vec2f(0.6, -0.7), vec2f(-0.3, 0.9))[index % 3];
    let layer = index / 3;
    return Varyings(vec4f(corner + f32(layer) * 0.2, array(0.5, 0.25, 1.0)[layer], 1), layer);
  }
  @fragment fn main(in: Varyings) -> ${result} {
    let layer = in.layer; // @print
    ${body}
  }`;

const PICTURE = "@group(0) @binding(0) var picture: texture_storage_2d<rgba8unorm, write>;";

/** Each has the kinds of pixel that it lists, beside those with values. */
export const VALUE_CASES: Record<string, { text: string; has: string[]; request?: object }> = {
  "every kind of scalar, and parts of larger values": {
    has: [],
    text: fragment(
      `let big = 0xfffffff0u + u32(p.x); // @print
       let signed = vec3i(-2147483647 - 1, 16777217, -1) + i32(p.y); // @print
       let odd = bitcast<vec4f>(vec4u(0x7fc00000, 0xff800000, 0x80000000, 0x7f800000) | vec4u(u32(p.z))); // @print
       let flags = p.xy > vec2f(3, 2); // @print
       let turn = mat2x3f(p.xyz, p.yxw); // @print
       let all = array(Lamp(p.x > 4, p.xy), Lamp(true, -p.yx)); // @print
       let parts = modf(p.x); // @print
       return p;`,
      "struct Lamp { is_on: bool, place: vec2f }",
    ),
  },
  "loops, helpers and calls that only a print makes": {
    has: ["not reached"],
    text: fragment(
      `var sum = 0;
       for (var k = 0; k < i32(p.x) - 1; k++) {
         sum += twice(k + i32(p.y)); // @print sum, twice(100)
       }
       return vec4f(f32(sum));`,
      `const SCALE = 3; // @print
       fn twice(n: i32) -> i32 {
         let doubled = n * 2; // @print
         return doubled;
       }`,
    ),
  },
  "prints before and after a discard": {
    has: ["not reached"],
    text: fragment(
      `let before = dpdx(p.x * p.y); // @print
       for (var k = 0; k < 4; k++) {
         let inside = k; // @print
         drop(p.x < f32(k * 2));
       }
       let after = p.y; // @print
       return p;`,
      "fn drop(is_dropped: bool) { if is_dropped { discard; } }",
    ),
  },
  "a loop that is stopped": {
    has: ["not reached"],
    request: { loopLimit: 5 },
    text: fragment(`var n = 0;
      while f32(n) < p.x - 1 {
        n++; // @print n
      }
      return p;`),
  },
  "overlapping triangles": { has: ["not drawn"], text: layered("return in.p;") },
  "overlapping triangles that discard": {
    has: ["not drawn", "not reached"],
    text: layered(`if u32(in.p.x) % 3 == 0 || (u32(in.p.y) % 2 == 0 && layer < 2) { discard; }
      let kept = layer + 10; // @print
      return in.p;`),
  },
  "overlapping triangles that give their own depth and mask": {
    has: ["not drawn"],
    text: layered(
      "return Out(in.p, fract(f32(layer) * 0.3 + in.p.x * 0.25), u32(in.p.y) % 3);",
      "Out",
      "struct Out { @location(0) color: vec4f, @builtin(frag_depth) depth: f32, @builtin(sample_mask) mask: u32 }",
    ),
  },
  "invocations that store several texels, or none": {
    has: ["not drawn"],
    text: `${PICTURE}
      // @set scene:dispatch = 2, 2, 1
      var<workgroup> first: u32;
      @compute @workgroup_size(2, 2) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) local: u32) {
        if local == 0 { first = id.x + 7; }
        workgroupBarrier();
        for (var k = 0u; k < id.y; k++) {
          textureStore(picture, vec2u(id.x * 3 + k, id.y), vec4f(1));
          let made = vec3u(id.x, first, k); // @print
        }
      }`,
  },
  "passes that store over one another": {
    has: ["not reached"],
    text: `${PICTURE}
      // @set scene:passes = all
      @compute @workgroup_size(4, 4) fn ground(@builtin(global_invocation_id) id: vec3u) {
        let below = id.xy; // @print
        textureStore(picture, id.xy, vec4f(0));
      }
      @compute @workgroup_size(4, 4) fn stripes(@builtin(global_invocation_id) id: vec3u) {
        let above = f32(id.x) / 4; // @print
        if id.x % 2 == 0 { textureStore(picture, id.xy, vec4f(1)); }
      }`,
  },
};
