import { bindingsOf } from "../cpu/bindings";
import { Dispatch } from "../cpu/dispatch";
import { Recorder } from "../cpu/recorder";
import { Reference } from "../cpu/reference";
import { LANES, type Shading } from "../cpu/shading";
import { codeOf, inOrder, plainSetting } from "../cpu/stage";
import { reportVertices } from "../cpu/vertices";
import type { Report, VertexId } from "../scene/results";
import type { ComputeScene, Geometry, Moment } from "../scene/scene";
import { vertexData } from "../scene/vertex-data";
import type { Shader } from "../shader/prepare";
import { times } from "../text/lists";
import type { Place } from "./verdict";

export interface Run {
  readonly at: Place;
  readonly report: Report;
  /** Of all the stage's runs in the frame. */
  readonly share: number;
}

const VERTICES_AT_ONCE = 16;

/** Of every instance. */
export function drawnVertices(geometry: Geometry): VertexId[] {
  const used = [...new Set(vertexData(geometry).indices)];
  return times(geometry.instances, (instance) =>
    used.map((vertex) => ({ vertex, instance })),
  ).flat();
}

export function* vertexRuns(shader: Shader, geometry: Geometry, moment: Moment): Generator<Run> {
  const setting = { ...plainSetting(shader.program, shader.scene, moment), prints: shader };
  const ids = drawnVertices(geometry);
  for (let start = 0; start < ids.length; start += VERTICES_AT_ONCE) {
    for (const report of reportVertices(
      setting,
      geometry,
      ids.slice(start, start + VERTICES_AT_ONCE),
    )) {
      const { vertex, instance } = report;
      yield { at: { vertex, instance }, report, share: 1 / ids.length };
    }
  }
}

/** Every invocation. A machine is observed in one lane, so four dispatches run side by side. */
export function* computeRuns(shader: Shader, scene: ComputeScene, moment: Moment): Generator<Run> {
  const { program, prints, assertions } = shader;
  const dispatch = new Dispatch(plainSetting(program, scene, moment));
  const code = codeOf(program, scene, scene.entry, shader);
  const volume = scene.workgroupSize.reduce((a, b) => a * b);
  const recorders = new Map<number, Recorder>();
  const stages = times(Math.min(LANES, volume), (lane) => {
    const reference = new Reference(code, bindingsOf(code, scene, moment));
    const shading: Shading = {
      capped: reference.capped,
      wordsOf: (memory) => reference.wordsOf(memory),
      shade(batch) {
        reference.shade(batch, (quad, machine) => {
          const recorder = new Recorder(machine, lane, prints, assertions);
          if (quad * LANES + lane < volume) recorders.set(quad * LANES + lane, recorder);
          return recorder;
        });
      },
    };
    return { code, shading };
  });
  const share = 1 / (volume * dispatch.groupCount);
  for (let group = 0; group < dispatch.groupCount; group++) {
    for (const stage of stages) dispatch.run(stage, group);
    for (const [index, recorder] of [...recorders].sort(([a], [b]) => a - b)) {
      const cappedLoops = inOrder(recorder.cappedLoops);
      const report = { prints: recorder.hits, cappedLoops, hazards: recorder.hazards([]) };
      yield { at: { invocation: dispatch.idOf(group, index) }, report, share };
    }
  }
}
