import { describe, expect, test } from "vitest";
import { MOMENT, compareEngines } from "../support/compare-engines";

const { gaps, using, expectSameBuffers } = compareEngines();

/** Where two surfaces cross, or an edge is clipped, rounding decides a few pixels. */
async function expectSamePicture(text: string, strays = 1): Promise<void> {
  expect((await gaps(text)).filter((gap) => !(gap < 2 / 255)).length).toBeLessThanOrEqual(strays);
}

const mesh = (
  settings: string,
  body = "return vec4f(in.normal, in.own);",
  result = "@location(0) vec4f",
) => `
  ${settings.replace(/[^;]+;?/g, (line) => `// @set scene:${line.replace(";", "").trim()}\n`)}
  @group(0) @binding(0) var<uniform> view_proj: mat4x4f;
  struct Out {
    @builtin(position) p: vec4f,
    @location(0) normal: vec3f,
    @location(1) @interpolate(linear) uv: vec2f,
    @location(2) @interpolate(flat) own: f32,
  }
  struct Deep { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
  struct Masked { @location(0) color: vec4f, @builtin(sample_mask) mask: u32 }
  @vertex fn vs(
    @location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f,
    @builtin(instance_index) i: u32,
  ) -> Out {
    let moved = position + vec3f(0.37, 0.11, 0.23) * f32(i);
    return Out(view_proj * vec4f(moved, 1), normal, uv, f32(i) + uv.x); // @print moved
  }
  @fragment fn fs(in: Out, @builtin(front_facing) front: bool) -> ${result} { ${body} }`;

describe("a mesh is drawn as Dawn draws it", () => {
  test.each([
    "mesh = sphere; instances = 3",
    "mesh = cube; instances = 3; depth = greater-equal",
    "mesh = cube; instances = 2; depth = always; cull = back",
    "mesh = sphere; instances = 1; cull = front",
  ])("with %s", (settings) => expectSamePicture(mesh(settings)));

  test.each([
    ["its depth and w", "return vec4f(in.p.zw, f32(front), 1);"],
    ["linear inputs and derivatives", "return vec4f(in.uv, dpdxFine(in.normal.xy));"],
    ["discard", "if fract(in.p.x * 0.3 + in.own) < 0.5 { discard; } return vec4f(in.normal, 1);"],
    ["frag_depth", "return Deep(vec4f(in.normal, 1), in.uv.x * 1.4 - 0.1);", "Deep"],
    ["sample_mask", "return Masked(vec4f(in.normal, 1), u32(in.p.x + in.own));", "Masked"],
  ])("with %s", (_, body, result) =>
    expectSamePicture(mesh("mesh = cube; instances = 2", body, result)),
  );

  test("where it passes behind the eye and is cut by clip distances", () =>
    expectSamePicture(`
      enable clip_distances;
      // @set scene:vertices = 3
      struct Out {
        @builtin(position) p: vec4f,
        @builtin(clip_distances) clip: array<f32, 2>,
        @location(0) v: vec2f,
      }
      @vertex fn vs(@builtin(vertex_index) i: u32) -> Out {
        let p = array(vec4f(-2, 1, 2.5, 2), vec4f(3, 2, 1, 3), vec4f(0, -1.5, -1, -0.5))[i];
        return Out(p, array(p.x + 1.1, 1.3 - p.x), p.xy * 0.1);
      }
      @fragment fn fs(@location(0) v: vec2f) -> @location(0) vec4f { return vec4f(v, 0, 1); }`));
});

test("both engines list the same fragments, and give a vertex the same values", () =>
  using(mesh("mesh = cube; instances = 2"), async ({ gpu, cpu }) => {
    const named = ({ coverage }) => coverage.fragments.map((own) => [own.instance, own.triangle]);
    const report = cpu.probe([21, 12]);
    expect(report.coverage.fragments.length).toBeGreaterThan(2);
    expect(named(report)).toEqual(named(await gpu.probe(MOMENT, [21, 12])));
    const ids = [{ vertex: 5, instance: 1 }];
    expect(cpu.vertices(ids)[0].prints).toEqual((await gpu.vertices(MOMENT, ids))[0].prints);
  }));

test("helper lanes write nothing", () =>
  expectSameBuffers(`
    // @set scene:vertices = 3
    @group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4f(array(vec2f(-0.9, -0.7), vec2f(0.8, -0.2), vec2f(0.1, 0.9))[i], 0, 1);
    }
    @fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
      let slope = dpdx(p.x);
      atomicAdd(&count, u32(p.x * slope));
      return p;
    }`));
