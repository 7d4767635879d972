import type { Code } from "../../ir/code";
import { withWriters } from "../../ir/variants/writers";
import type { Report, Writer } from "../../scene/results";
import type { ComputeScene, Triple } from "../../scene/scene";
import { cached } from "../../text/cached";
import { at } from "../../text/lists";
import { bindingsOf, contentsOf } from "../bindings";
import { type Bindings, LANES, type Shading } from "../shading";
import {
  ObservedStage,
  type Setting,
  type Stage,
  codeOf,
  emptyReport,
  needsLeadUp,
  stageOf,
} from "../stage";
import type { Work } from "../work";
import { Workgroups } from "./workgroups";

/** Who last stored each texel of the picture. */
export interface Writers {
  writerOf(texel: number): Writer | undefined;
  isStored(texel: number): boolean;
  /** One of that invocation's results, if the code has any, and else 0. */
  resultAt(texel: number, index?: number): number;
}

const noting = new WeakMap<Code, Code>();

/** Runs a compute scene's workgroups, one after another. */
export class Dispatch {
  readonly workgroups: Workgroups;
  /** What is running, or last ran, to find writers. */
  noted?: Shading;
  private readonly repeaters = new Map<Stage, ((shifts: readonly number[]) => void) | undefined>();

  constructor(private readonly setting: Setting<ComputeScene>) {
    if (setting.scene.passes) throw new Error("A scene with passes is run through a Sequence.");
    this.workgroups = new Workgroups(setting.scene, setting.moment);
  }

  run(stage: Stage, group: number): void {
    const { workgroups, repeaters } = this;
    const { code, shading } = stage;
    if (!repeaters.has(stage)) repeaters.set(stage, shading.repeat?.(workgroups.batchOf(code, 0)));
    const repeat = repeaters.get(stage);
    if (repeat) repeat(workgroups.shiftsOf(group));
    else shading.shade(workgroups.batchOf(code, group));
  }

  /** An id outside the dispatch never runs, and so has no hits. */
  report(id: Triple): Report {
    const { setting, workgroups } = this;
    const { program, scene, prints } = setting;
    if (!workgroups.has(id)) return emptyReport(prints);
    const { group, index } = workgroups.locate(id);
    const earlier = needsLeadUp(setting, codeOf(program, scene, scene.entry, prints))
      ? stageOf(setting, scene.entry)
      : undefined;
    for (let before = 0; earlier && before < group; before++) this.run(earlier, before);
    const stage = new ObservedStage(
      setting,
      scene.entry,
      earlier && contentsOf(earlier.code, earlier.shading),
      earlier && earlier.shading.capped.size > 0,
    );
    return stage.report(
      workgroups.batchOf(stage.code, group),
      Math.floor(index / LANES),
      index % LANES,
    );
  }

  /** Runs the whole dispatch, or a variant of its code, to see who stores each texel. It yields after each workgroup. */
  *findWriters(variant?: Code, addedInputs: Bindings["inputs"] = []): Work<Writers> {
    const { program, scene, moment, start, backend } = this.setting;
    const own = variant ?? codeOf(program, scene, scene.entry);
    const picture = own.memories.findIndex(({ name }) => name === scene.picture);
    if (picture < 0) return { writerOf: () => undefined, isStored: () => false, resultAt: () => 0 };
    const code = cached(noting, own, () => withWriters(own, picture));
    const bindings = bindingsOf(own, scene, moment, start);
    const { count, volume } = this.workgroups;
    const sizes = [
      // Two words for each texel, which itself has four.
      at(bindings.memories, picture).length / 2,
      own.result.length * (count * volume + 1),
    ];
    const memories = [...bindings.memories, ...sizes.map((size) => new Uint32Array(size))];
    const inputs = [...bindings.inputs, ...addedInputs];
    const stage = {
      code,
      shading: (this.noted = backend(code, { ...bindings, inputs, memories })),
    };
    for (let group = 0; group < count; group++) {
      this.run(stage, group);
      yield (group + 1) / count;
    }
    const [notes, results] = [
      stage.shading.wordsOf(memories.length - 2),
      stage.shading.wordsOf(memories.length - 1),
    ];
    const writerOf = (texel: number): Writer | undefined => {
      const writer = at(notes, texel * 2) - 1;
      if (writer < 0) return undefined;
      const invocation = this.workgroups.idOf(Math.floor(writer / volume), writer % volume);
      return { invocation, hasRivals: notes[texel * 2 + 1] === 1 };
    };
    return {
      writerOf,
      isStored: (texel) => notes[texel * 2] !== 0,
      resultAt: (texel, index = 0) =>
        results[(notes[texel * 2] ?? 0) * own.result.length + index] ?? 0,
    };
  }
}
