import { hurried, runPatiently, sceneToTry } from "../../src/cpu/patience";
import { CpuRenderer } from "../../src/cpu/renderer";
import type { InputOf, Occasion, PartOf } from "../../src/protocol/worker";
import type { Scene } from "../../src/scene/scene";
import type { Shader } from "../../src/shader/prepare";
import { compiledBackend } from "../../src/wasm/backend";
import { Latest } from "./latest";
import { type Steps, quietly } from "./steps";

export function* probe(shader: Shader, input: InputOf<"probe">): Steps<PartOf<"probe">> {
  const renderer = yield* frameOf(shader, input).affordable(({ isWhole }) => isWhole);
  yield yield* quietly(renderer.probing(input.pixel));
}

export function* colors(shader: Shader, input: InputOf<"colors">): Steps<PartOf<"colors">> {
  const renderer = yield* frameOf(shader, input).affordable(({ isWhole }) => isWhole);
  if (renderer.isWhole) yield* quietly(renderer.running());
  yield renderer.render(input.region).pixels;
}

export function vertices(shader: Shader, input: InputOf<"vertices">): Steps<PartOf<"vertices">> {
  return [frameOf(shader, input).exact.vertices(input.ids)];
}

export function* invocation(
  shader: Shader,
  input: InputOf<"invocation">,
): Steps<PartOf<"invocation">> {
  const frame = frameOf(shader, input);
  const renderer = frame.exact.isChained ? yield* frame.affordable(() => true) : frame.exact;
  yield renderer.invocation(input.id);
}

export function* readBuffer(
  shader: Shader,
  input: InputOf<"readBuffer">,
): Steps<PartOf<"readBuffer">> {
  const writes = ({ isWriting }: CpuRenderer): boolean => isWriting;
  const renderer = yield* frameOf(shader, input).affordable(writes);
  if (writes(renderer)) yield* quietly(renderer.running());
  yield renderer.readBuffer(input.range);
}

/** Questions about one frame share its work. */
class AskedFrame {
  /** With the full loop limit. */
  readonly exact: CpuRenderer;
  private current: CpuRenderer;

  constructor(
    private readonly shader: Shader,
    private readonly occasion: Occasion,
  ) {
    this.exact = this.rendererOf(shader.scene);
    const scene = sceneToTry(shader.scene, shader.vertexRunaways);
    this.current = scene === shader.scene ? this.exact : this.rendererOf(scene);
  }

  /** For a question that runs more than one invocation. It is hurried where the picture would be. */
  *affordable(runsFrame: (renderer: CpuRenderer) => boolean): Generator<undefined, CpuRenderer> {
    const { current } = this;
    const mayRunAway = runsFrame(current) && current.code.loopCount > 0;
    if (mayRunAway && !(yield* quietly(runPatiently(current))))
      this.current = this.rendererOf(hurried(current.scene));
    return this.current;
  }

  private rendererOf(scene: Scene): CpuRenderer {
    const { shader, occasion } = this;
    const options = { start: occasion.start.contents, backend: compiledBackend };
    return new CpuRenderer(shader.program, scene, occasion.moment, shader, options);
  }
}

const frames = new Latest<AskedFrame>();

function frameOf(shader: Shader, occasion: Occasion): AskedFrame {
  const { moment, start } = occasion;
  return frames.of(shader, [moment, start.serial], () => new AskedFrame(shader, occasion));
}
