import { WgslExec, WgslParser } from "wgsl_reflect/wgsl_reflect.module.js";
import { bufferBytes } from "../../src/scene/buffers";
import type { Moment } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { bestTime } from "./timing";

/** It is timed on a grid with this many pixels along each side, since a whole picture takes minutes. */
const GRID = 16;

/**
 * How many pixels wgsl_reflect shades in a second on one thread, and the share of them that are
 * within a level of the given picture. Its quickest way is a dispatch, so `main` is called from one.
 */
export async function timePeer(
  text: string,
  { scene }: Shader,
  moment: Moment,
  picture: Float32Array,
) {
  const step = moment.width / GRID;
  const callable = text
    .replace("@fragment", "")
    .replace("@builtin(position)", "")
    .replace("@location(0)", "")
    // It throws at a `for` with no initializer, and takes `block` for a keyword.
    .replace("for (;", "for (var unused = 0;")
    .replaceAll("block", "cuboid");
  const ast = WgslParser.Parse(`${callable}
    @group(1) @binding(0) var<storage, read_write> colors: array<vec4f>;
    @compute @workgroup_size(1) fn sampled(@builtin(global_invocation_id) id: vec3u) {
      let color = main(vec4f(f32(id.x) * ${step}.0 + 0.5, f32(id.y) * ${step}.0 + 0.5, 0.0, 1.0));
      colors[id.y * ${GRID}u + id.x] = color;
    }`);
  const colors = new Float32Array(GRID * GRID * 4);
  const uniforms = scene.variables.map((own) => [
    own.binding.binding,
    bufferBytes(scene, own, moment).buffer,
  ]);
  const groups = { 0: Object.fromEntries(uniforms), 1: { 0: colors } };
  const exec = new WgslExec(ast);
  const milliseconds = await bestTime(4, () =>
    exec.dispatchWorkgroups("sampled", [GRID, GRID, 1], groups),
  );

  let agreeing = 0;
  for (let index = 0; index < GRID * GRID; index++) {
    const pixel = (Math.floor(index / GRID) * moment.width + (index % GRID)) * step;
    const isClose = (channel) =>
      Math.abs(colors[index * 4 + channel] - picture[pixel * 4 + channel]) < 1 / 255;
    agreeing += Number([0, 1, 2, 3].every(isClose));
  }
  return { rate: (GRID * GRID * 1000) / milliseconds, agreement: agreeing / (GRID * GRID) };
}
