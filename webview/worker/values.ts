import { hurried, sceneToTry } from "../../src/cpu/patience";
import { CpuRenderer } from "../../src/cpu/renderer";
import { BAND_ROWS } from "../../src/cpu/shading";
import type { InputOf, PartOf } from "../../src/protocol/worker";
import { planValue } from "../../src/scene/value-frame";
import type { Shader } from "../../src/shader/prepare";
import { stagedPrints } from "../../src/shader/staged";
import { times } from "../../src/text/lists";
import { compiledBackend as backend } from "../../src/wasm/backend";
import { type Steps, quietly } from "./steps";

/** Takes a value at every pixel of a share of the picture. */
export function* valueFrame(
  shader: Shader,
  { moment, start, share, request }: InputOf<"valueFrame">,
): Steps<PartOf<"valueFrame">> {
  const { program, scene: asked, vertexRunaways } = shader;
  const scene = share.isHurried ? hurried(asked) : sceneToTry(asked, vertexRunaways);
  const renderer = new CpuRenderer(program, scene, moment, shader, {
    start: start.contents,
    backend,
  });
  const bands = times(Math.ceil(moment.height / BAND_ROWS), (band) => band * BAND_ROWS)
    .filter((_, band) => band % share.count === share.index)
    .map((y) => ({ y, height: Math.min(BAND_ROWS, moment.height - y) }));
  const plan = planValue(scene, stagedPrints(program, scene, shader.prints), request);
  const frame = yield* quietly(renderer.valuing(plan, bands));
  if (!frame) yield "impatient";
  else yield scene === asked ? frame : { ...frame, loopLimit: scene.loopLimit };
}
