import { expect, test } from "vitest";
import { vertexArguments } from "../../src/scene/vertex-data";
import { times } from "../../src/text/lists";
import { fragment, MOMENT, useEngines, valuesOf, wordsOf } from "../support/engines";

const { load } = useEngines();
const pixelOf = ({ pixels }, [x, y]) => [
  ...pixels.subarray((y * MOMENT.width + x) * 4).slice(0, 4),
];
const PIXEL = [4, 6];

/** Triangles that each cover the picture, at these depths in turn. The second is wound backwards. */
const layers = (depths, stage) => `
  struct Out { @builtin(position) at: vec4f, @location(3) @interpolate(flat) id: vec2u }
  @vertex fn vs(@builtin(vertex_index) v: u32, @builtin(instance_index) n: u32) -> Out {
    let corner = vec2f(vec2u((v % 3) & 1, (v % 3) >> 1)) * 4 - 1;
    let depth = array(${depths.join(", ")})[v / 3];
    return Out(vec4f(select(corner, corner.yx, v / 3 == 1), depth, 1), vec2u(n, v / 3));
  }
  // @set scene:vertices = ${depths.length * 3}
  ${stage}`;
const SHOW_ID = `@fragment fn fs(given: Out) -> @location(0) vec4f {
  let id = given.id; // @print
  return vec4f(vec2f(id), 0, 1);
}`;

test.each([
  [[], [1, 2, 0]],
  [["scene:depth=greater-equal"], [0, 2, 1]],
  [["scene:depth=always"], [2, 1, 0]],
  [["scene:cull=back"], [2, 0]],
  [["scene:cull=front"], [1]],
])("with %j, a probe reports the fragment that the picture shows", async (settings, order) => {
  const depths = [0.75, 0.25, 0.5];
  const { gpu, cpu } = await load(layers(depths, SHOW_ID), {
    settings: ["scene:instances=1", ...settings],
  });
  const report = await gpu.probe(MOMENT, PIXEL);
  expect(report.coverage).toEqual({
    fragments: order.map((triangle) => ({
      instance: 0,
      triangle,
      depth: depths[triangle],
      color: [0, triangle, 0, 1],
    })),
    dropped: 0,
    inputs: [4.5, 6.5, depths[order[0]], 1, 0, order[0]],
  });
  expect(valuesOf(report)).toEqual([[0, order[0]]]);
  expect(cpu.probe(PIXEL)).toMatchObject(report);
  expect(report.color).toEqual(pixelOf(await gpu.render(MOMENT), PIXEL));
});

test("of many instances, the one that shows comes first however early it was drawn", async () => {
  const stage = `struct Shaded { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }
    @fragment fn fs(given: Out) -> Shaded {
      if given.id.x == 99 { discard; }
      return Shaded(vec4f(vec2f(given.id), 0, 1), select(7.0, 0.125, all(given.id == vec2u(3, 0))));
    }`;
  const { gpu, cpu } = await load(layers([0.5, 0.5], stage), { settings: ["scene:instances=100"] });
  const { color, coverage } = await gpu.probe(MOMENT, PIXEL);
  expect([color, pixelOf(await gpu.render(MOMENT), PIXEL)]).toEqual(times(2, () => [3, 0, 0, 1]));
  expect(cpu.probe(PIXEL).coverage).toEqual(coverage);
  expect([coverage.fragments.length, coverage.dropped]).toEqual([16, 184]);
  expect(coverage.fragments.slice(0, 4)).toEqual([
    { instance: 3, triangle: 0, depth: 0.125, color },
    { instance: 99, triangle: 1, depth: 0.5, color: null },
    { instance: 99, triangle: 0, depth: 0.5, color: null },
    { instance: 98, triangle: 1, depth: 1, color: [98, 1, 0, 1] },
  ]);
});

test("primitive_index counts each instance's triangles, and a sample mask can drop one", async () => {
  const stage = `struct Shaded { @location(0) color: u32, @builtin(sample_mask) mask: u32 }
    @fragment fn fs(@builtin(primitive_index) triangle: u32) -> Shaded {
      return Shaded(triangle, 2 - triangle);
    }`;
  const text = `enable primitive_index;${layers([0.5, 0.5, 0.5], stage)}`;
  const { gpu } = await load(text, { settings: ["scene:instances=2"] });
  expect(pixelOf(await gpu.render(MOMENT), PIXEL)).toEqual([1, 0, 0, 1]);
});

test("attributes of vertices and of instances reach the stage, when it draws and when it is asked", async () => {
  const { gpu, shader } = await load(
    `struct Out { @builtin(position) at: vec4f, @location(0) @interpolate(flat) tint: vec3f, @location(1) @interpolate(flat) id: i32 }
     @vertex fn vs(@location(4) position: vec2f, @location(1) instance_offset: vec2f, @location(0) instance_color: vec3f, @location(9) instance_id: i32) -> Out {
       // @print position, instance_offset, instance_color, instance_id
       return Out(vec4f(position + instance_offset, 0, 1), instance_color, instance_id);
     }
     @fragment fn fs(given: Out) -> @location(0) vec4f { return vec4f(given.tint, f32(given.id)); }`,
    { settings: ["scene:instances=4"] },
  );
  const given = vertexArguments(shader.scene.geometry, 2, 3);
  const [report] = await gpu.vertices(MOMENT, [{ vertex: 2, instance: 3 }]);
  expect(valuesOf(report).flat()).toEqual(given);
  const { color, coverage } = await gpu.probe(MOMENT, [15, 9]);
  expect([color, coverage.fragments[0].instance]).toEqual([given.slice(4), 3]);
  expect(await gpu.probe(MOMENT, [0, 0])).toEqual({
    color: null,
    prints: times(4, () => ({ values: [], dropped: 0 })),
    cappedLoops: [],
  });
});

test("any target can be the picture, and with none a covered pixel is black", async () => {
  const targets = `struct Out { @location(0) a: f32, @location(2) b: vec2i, @builtin(frag_depth) z: f32 }
    @fragment fn fs() -> Out { return Out(1, vec2i(-2, 3), 0.5); }`;
  const colorOf = async (text, ...settings) => {
    const { gpu } = await load(text, { settings });
    const { color } = await gpu.probe(MOMENT, PIXEL);
    expect(pixelOf(await gpu.render(MOMENT), PIXEL)).toEqual(color);
    return color;
  };
  expect(await colorOf(targets, "scene:target=b")).toEqual([-2, 3, 0, 1]);
  expect(await colorOf(targets, "scene:target=z")).toEqual([0.5, 0, 0, 1]);
  expect(await colorOf("@fragment fn fs() {}")).toEqual([0, 0, 0, 1]);
});

test("what a fragment stage writes is written once a frame, though a runaway loop redraws it", async () => {
  const { gpu } = await load(
    fragment(
      `var n = 0.0;
       while p.x < 1 && p.y < 1 { n += 1; }
       atomicAdd(&total, 1);
       let visits = seen[u32(p.y) * 20 + u32(p.x)] + 1; // @print
       seen[u32(p.y) * 20 + u32(p.x)] = visits;
       return vec4f(f32(visits));`,
      `@group(0) @binding(0) var<storage, read_write> total: atomic<u32>;
       @group(0) @binding(1) var<storage, read_write> seen: array<u32>; // @set seen = zeros`,
    ),
    { settings: ["scene:keep=true"] },
  );
  for (const step of [0, 1, 2]) {
    const moment = { ...MOMENT, step };
    const { pixels, cappedLoops } = await gpu.render(moment);
    expect([new Set(pixels), cappedLoops]).toEqual([new Set([step + 1]), [0]]);
    expect(await gpu.probe(moment, PIXEL)).toMatchObject({
      color: times(4, () => step + 1),
      cappedLoops: [],
    });
    expect(await wordsOf(gpu, "total", 1, moment)).toEqual([240 * (step + 1)]);
  }
});
