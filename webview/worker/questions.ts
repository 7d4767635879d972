import { CpuRenderer } from "../../src/cpu/renderer";
import type { InputOf, Occasion, PartOf } from "../../src/protocol/worker";
import type { Shader } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";
import { type Steps, quietly } from "./steps";

export function* probe(shader: Shader, input: InputOf<"probe">): Steps<PartOf<"probe">> {
  yield yield* quietly(rendererFor(shader, input).probing(input.pixel));
}

export function vertices(shader: Shader, input: InputOf<"vertices">): Steps<PartOf<"vertices">> {
  return [rendererFor(shader, input).vertices(input.ids)];
}

export function invocation(
  shader: Shader,
  input: InputOf<"invocation">,
): Steps<PartOf<"invocation">> {
  return [rendererFor(shader, input).invocation(input.id)];
}

export function* readBuffer(
  shader: Shader,
  input: InputOf<"readBuffer">,
): Steps<PartOf<"readBuffer">> {
  const renderer = rendererFor(shader, input);
  if (renderer.isWhole) yield* quietly(renderer.running());
  yield renderer.readBuffer(input.range);
}

let latest: { shader: Shader; key: string; renderer: CpuRenderer } | undefined;

/** Questions about one frame share its work. */
function rendererFor(shader: Shader, { moment, start }: Occasion): CpuRenderer {
  const key = JSON.stringify([moment, start.serial]);
  if (latest?.shader !== shader || latest.key !== key) {
    const options = { start: start.contents, backend: compiledBackend };
    latest = {
      shader,
      key,
      renderer: new CpuRenderer(shader.program, shader.scene, moment, shader, options),
    };
  }
  return latest.renderer;
}
