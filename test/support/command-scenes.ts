import { readFileSync } from "node:fs";
import { encode } from "fast-png";
import { expect, test } from "vitest";
import { checkPrintCase, expected, lens, lensJson, readNpy, scratchFiles } from "./command-line";

const MESH = `// @set scene:mesh = "corner.obj"
// @set scene:instances = 2
// @set albedo = "green.png"
@group(0) @binding(0) var albedo: texture_2d<f32>;
@vertex fn vs(@location(0) position: vec3f, @builtin(instance_index) copy: u32) -> @builtin(position) vec4f {
  let depth = 0.25 + 0.25 * f32(copy); // @print depth, position.x
  return vec4f(position.xy, depth, 1);
}
@fragment fn fs(@builtin(position) p: vec4f) -> @location(0) vec4f {
  return textureLoad(albedo, vec2i(), 0); // @print p.z
}`;

const PAINTER = `@group(0) @binding(0) var picture: texture_storage_2d<rgba32float, write>;
@compute @workgroup_size(1) fn idle() {}
@compute @workgroup_size(2, 2) fn paint(@builtin(global_invocation_id) id: vec3u) {
  let mirrored = vec2u(3 - id.x, id.y); // @print
  textureStore(picture, mirrored, vec4f(vec3f(id), 1));
}`;

const COUNTER = `// @set state.cells = "cells.json"
struct Cell { sum: f32, step: u32 }
struct State { frames: u32, cells: array<Cell> }
@group(0) @binding(0) var<storage, read_write> state: State;
@group(0) @binding(1) var<uniform> frame: u32;
@fragment fn show() -> @location(0) vec4f { return vec4f(f32(frame)); }
@compute @workgroup_size(1) fn advance(@builtin(global_invocation_id) id: vec3u) {
  state.cells[id.x].sum += f32(state.cells[id.x].step); // @print
  if id.x == 0 { state.frames += frame; }
}`;

/** What the command line must do alike on both engines, beyond a full-screen fragment stage. */
export function testScenes(engine: string): void {
  const scratch = scratchFiles();
  const on = ["--engine", engine, "--size", "4x4"];
  scratch("corner.obj", "v -1 -1 0\nv 0.5 -1 0\nv -1 1 0\nf 1 2 3\n");
  scratch("green.png", encode({ width: 1, height: 1, data: Uint8Array.of(0, 255, 0, 255) }));
  scratch("cells.json", '[{"sum": 0.5, "step": 1}, {"sum": 0, "step": 10}]');
  const [mesh, painter, counter] = Object.entries({ MESH, PAINTER, COUNTER }).map(([name, text]) =>
    scratch(`${name}.wgsl`, text),
  );
  const hitsOf = ({ prints }) => prints.map(({ hits }) => hits);
  const pixelsOf = async (file) => {
    expect((await lensJson("render", file, ...on, "-o", scratch("out.npy"))).status).toBe(0);
    const { pixels } = readNpy(scratch("out.npy"));
    return (x, y) => [...pixels.subarray((y * 4 + x) * 4, (y * 4 + x + 1) * 4)];
  };

  test.each(expected.stages)("print $file $args", (entry) => checkPrintCase(entry, engine));

  test("a mesh is drawn with the files beside the shader", async () => {
    const pixelAt = await pixelsOf(mesh);
    expect([pixelAt(0, 3), pixelAt(3, 0)]).toEqual([
      [0, 1, 0, 1],
      [0, 0, 0, 0],
    ]);
  });

  test("a pixel lists its fragments, and its triangle's vertices", async () => {
    const result = await lensJson("print", mesh, ...on, "--pixel", "0,3");
    expect(hitsOf(result)).toEqual([[], [], [0.25]]);
    expect(result.fragments).toEqual(
      [0, 1].map((instance) => ({
        triangle: 0,
        instance,
        depth: 0.25 + instance / 4,
        color: [0, 1, 0, 1],
      })),
    );
    expect(result.vertices.map(hitsOf)).toEqual([-1, 0.5, -1].map((x) => [[0.25], [x], []]));
  });

  test("a vertex of an instance gives its outputs", async () => {
    const { stdout } = await lens("print", mesh, ...on, "--vertex", "1", "--instance", "1");
    expect(stdout.split("\n").slice(0, 4)).toEqual([
      `vertex 1 of instance 1 on the ${engine.toUpperCase()}, in \`vs\`: position = (0.5, -1, 0.5, 1)`,
      `${mesh}:6: depth = 0.5`,
      `${mesh}:6: position.x = 0.5`,
      `${mesh}:10: p.z is in the fragment stage`,
    ]);
  });

  test("a storage texture is the picture, and a pixel names the invocation that stored it", async () => {
    expect((await pixelsOf(painter))(0, 1)).toEqual([3, 1, 0, 1]);
    expect(await lensJson("print", painter, ...on, "--pixel", "0,1")).toMatchObject({
      entry: "paint",
      color: [3, 1, 0, 1],
      writer: { invocation: [3, 1, 0], hasRivals: false },
      prints: [{ hits: [[0, 1]] }],
    });
  });

  test("frames keep what they write, and are counted", async () => {
    const printed = await lensJson(
      "print",
      counter,
      ...on,
      "--invocation",
      "1,0,0",
      "--frames",
      "3",
    );
    expect(hitsOf(printed)).toEqual([[30]]);
    const cells = [
      { sum: 4.5, step: 1 },
      { sum: 40, step: 10 },
    ];
    expect(await lensJson("dump", counter, ...on, "--frames", "4")).toMatchObject({
      entry: "advance",
      buffers: [{ name: "state", value: { frames: 0 + 1 + 2 + 3, cells } }],
    });
  });

  test("a dumped buffer can be set as the next run's", async () => {
    const saved = scratch("cells.bin");
    await lens("dump", counter, ...on, "--buffer", "cells", "-o", saved);
    expect(readFileSync(saved)).toHaveLength(16);
    const { stdout } = await lens("dump", counter, ...on, "--set", `cells=${saved}`);
    expect(stdout).toContain("state.cells[0] = {sum: 2.5, step: 1}\n");
  });
}
