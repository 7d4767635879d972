import { hurried, sceneToTry } from "../cpu/patience";
import { CpuRenderer } from "../cpu/renderer";
import { finish } from "../cpu/work";
import type {
  BufferRange,
  Frame,
  PixelReport,
  Report,
  VertexId,
  VertexReport,
} from "../scene/results";
import type { InvocationId, Pixel } from "../scene/scene";
import { type ValueFrame, type ValueRequest, planValue } from "../scene/value-frame";
import { stagedPrints } from "../shader/staged";
import { compiledBackend } from "../wasm/backend";
import { CpuFrames, type Spreader } from "./cpu-frame";
import type { ShaderFile } from "./shader-file";

type Answer<T> = T | Promise<T>;

/** Either engine, compiled and ready for one moment. */
export interface Engine {
  render(): Answer<Frame>;
  probe(pixel: Pixel): Answer<PixelReport>;
  valueFrame(request: ValueRequest): Answer<ValueFrame>;
  vertices(ids: readonly VertexId[]): Answer<VertexReport[]>;
  invocation(id: InvocationId): Answer<Report>;
  /** As the frame leaves it. */
  readBuffer(range: BufferRange): Answer<Uint8Array>;
}

/** It has run the frames before the file's moment. */
export function cpuEngine(file: ShaderFile, spread?: Spreader): Engine {
  const shader = file.requireShader();
  const frames = new CpuFrames(file);
  const { start } = frames;
  const printing = (scene = shader.scene): CpuRenderer =>
    new CpuRenderer(shader.program, scene, file.moment, shader, {
      start,
      backend: compiledBackend,
    });
  const afterOthers = <T extends Report>(ask: (renderer: CpuRenderer) => T): T => {
    const scene = frames.affordableScene();
    const report = ask(printing(scene));
    if (scene === shader.scene) return report;
    // The others' stopped loops may have changed what this one read.
    frames.render();
    file.reportCapped(report.cappedLoops, scene.loopLimit);
    return { ...report, cappedLoops: [] };
  };
  const valueFrame = (
    request: ValueRequest,
    scene = sceneToTry(shader.scene, shader.vertexRunaways),
  ): ValueFrame => {
    const plan = planValue(scene, stagedPrints(shader.program, scene, shader.prints), request);
    const frame = finish(printing(scene).valuing(plan));
    if (!frame) return valueFrame(request, hurried(scene));
    return scene === shader.scene ? frame : { ...frame, loopLimit: scene.loopLimit };
  };
  return {
    valueFrame,
    render: () => (spread ? frames.renderBy(spread) : frames.render()),
    probe: (pixel) => afterOthers((renderer) => renderer.probe(pixel)),
    vertices: (ids) => printing().vertices(ids),
    invocation: (id) =>
      frames.renderer.isChained
        ? afterOthers((renderer) => renderer.invocation(id))
        : printing().invocation(id),
    readBuffer: (range) => frames.renderer.readBuffer(range),
  };
}
