import type { Code } from "../../ir/code";
import { withWriters } from "../../ir/variants/writers";
import { invocationCounts, workgroupCounts } from "../../scene/dispatch";
import type { Report, Writer } from "../../scene/results";
import type { ComputeScene, Triple } from "../../scene/scene";
import { at } from "../../text/lists";
import { bindingsOf, contentsOf } from "../bindings";
import {
  type Batch,
  type Bindings,
  LANES,
  type Shading,
  emptyBatch,
  setParameters,
} from "../shading";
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

/** Who last stored each texel of the picture. */
export interface Writers {
  writerOf(texel: number): Writer | undefined;
  isStored(texel: number): boolean;
  /** One of that invocation's results, if the code has any, and else 0. */
  resultAt(texel: number, index?: number): number;
}

const noting = new WeakMap<Code, Code>();

const volumeOf = ([x, y, z]: Triple): number => x * y * z;
const eachAxis = (make: (axis: 0 | 1 | 2) => number): Triple => [make(0), make(1), make(2)];

/** Places are counted with x changing fastest. */
const indexOf = ([x, y, z]: Triple, [width, height]: Triple): number =>
  (z * height + y) * width + x;

function placeOf(index: number, [width, height]: Triple): Triple {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
}

/** A compute scene's workgroups, which run one after another. */
export class Dispatch {
  readonly groupCount: number;
  /** What is running, or last ran, to find writers. */
  noted?: Shading;
  private readonly groups: Triple;
  private readonly size: Triple;
  /** For each parameter, how much it grows from one workgroup to the next along each axis. */
  private readonly slopes: readonly Triple[];
  private readonly repeaters = new Map<Stage, ((shifts: readonly number[]) => void) | undefined>();

  constructor(private readonly setting: Setting<ComputeScene>) {
    if (setting.scene.passes) throw new Error("A scene with passes is run through a Sequence.");
    this.groups = workgroupCounts(setting.scene, setting.moment);
    this.size = setting.scene.workgroupSize;
    this.groupCount = volumeOf(this.groups);
    const next = [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ] as const;
    const moved = next.map((group) => this.parametersOf(group, 0));
    this.slopes = this.parametersOf([0, 0, 0], 0).map((first, index) =>
      eachAxis((axis) => at(at(moved, axis), index) - first),
    );
  }

  run(stage: Stage, group: number): void {
    if (!this.repeaters.has(stage))
      this.repeaters.set(stage, stage.shading.repeat?.(this.batchOf(stage, 0)));
    const repeat = this.repeaters.get(stage);
    const place = placeOf(group, this.groups);
    if (repeat)
      repeat(
        this.slopes.map((slope) => slope[0] * place[0] + slope[1] * place[1] + slope[2] * place[2]),
      );
    else stage.shading.shade(this.batchOf(stage, group));
  }

  /** An id outside the dispatch never runs, and so has no hits. */
  report(id: Triple): Report {
    const { setting, size } = this;
    const { program, scene, moment, prints } = setting;
    const counts = invocationCounts(scene, moment);
    if (
      !id.every((along, axis) => Number.isInteger(along) && along >= 0 && along < at(counts, axis))
    )
      return emptyReport(prints);
    const group = indexOf(
      eachAxis((axis) => Math.floor(id[axis] / size[axis])),
      this.groups,
    );
    const local = indexOf(
      eachAxis((axis) => id[axis] % size[axis]),
      size,
    );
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
    return stage.report(this.batchOf(stage, group), Math.floor(local / LANES), local % LANES);
  }

  /** Runs the whole dispatch, or a variant of its code, to see who stores each texel. It yields after each workgroup. */
  *findWriters(variant?: Code, addedInputs: Bindings["inputs"] = []): Work<Writers> {
    const { program, scene, moment, start, backend } = this.setting;
    const own = variant ?? codeOf(program, scene, scene.entry);
    const picture = own.memories.findIndex(({ name }) => name === scene.picture);
    if (picture < 0) return { writerOf: () => undefined, isStored: () => false, resultAt: () => 0 };
    const code = noting.get(own) ?? withWriters(own, picture);
    noting.set(own, code);
    const bindings = bindingsOf(own, scene, moment, start);
    const volume = volumeOf(this.size);
    const sizes = [
      at(bindings.memories, picture).length / 2,
      own.result.length * (this.groupCount * volume + 1),
    ];
    const memories = [...bindings.memories, ...sizes.map((size) => new Uint32Array(size))];
    const inputs = [...bindings.inputs, ...addedInputs];
    const stage = {
      code,
      shading: (this.noted = backend(code, { ...bindings, inputs, memories })),
    };
    for (let group = 0; group < this.groupCount; group++) {
      this.run(stage, group);
      yield (group + 1) / this.groupCount;
    }
    const [notes, results] = [
      stage.shading.wordsOf(memories.length - 2),
      stage.shading.wordsOf(memories.length - 1),
    ];
    const writerOf = (texel: number): Writer | undefined => {
      const writer = at(notes, texel * 2) - 1;
      if (writer < 0) return undefined;
      const invocation = this.idOf(Math.floor(writer / volume), writer % volume);
      return { invocation, hasRivals: notes[texel * 2 + 1] === 1 };
    };
    return {
      writerOf,
      isStored: (texel) => notes[texel * 2] !== 0,
      resultAt: (texel, index = 0) =>
        results[(notes[texel * 2] ?? 0) * own.result.length + index] ?? 0,
    };
  }

  /** The global id of a workgroup's invocation, given the places of both in the order of running. */
  idOf(group: number, index: number): Triple {
    return this.globalId(placeOf(group, this.groups), placeOf(index, this.size));
  }

  /** The least and the greatest that each argument is, over a block of global ids. */
  argumentEnds(first: Triple, last: Triple): [number, number][] {
    const { size } = this;
    const groupOf = (id: Triple): Triple => eachAxis((axis) => Math.floor(id[axis] / size[axis]));
    const [low, high] = [groupOf(first), groupOf(last)];
    // Across two workgroups a local id may be any. Every argument grows with both kinds of id.
    const localOf = (id: Triple, widest: Triple): number =>
      indexOf(
        eachAxis((axis) => (low[axis] === high[axis] ? id[axis] % size[axis] : widest[axis])),
        size,
      );
    const farthest = eachAxis((axis) => size[axis] - 1);
    const greatest = this.parametersOf(high, localOf(last, farthest));
    return this.parametersOf(low, localOf(first, [0, 0, 0])).map((least, index) => [
      least,
      at(greatest, index),
    ]);
  }

  private globalId(group: Triple, local: Triple): Triple {
    return eachAxis((axis) => group[axis] * this.size[axis] + local[axis]);
  }

  private batchOf({ code }: Stage, group: number): Batch {
    const volume = volumeOf(this.size);
    const batch = emptyBatch(code, Math.ceil(volume / LANES));
    for (let index = 0; index < volume; index++)
      setParameters(
        batch,
        index,
        this.parametersOf(placeOf(group, this.groups), index).slice(0, code.parameters.length),
      );
    return batch;
  }

  /** The last is the invocation's number, which only code that notes writers takes. */
  private parametersOf(group: Triple, index: number): number[] {
    const { size, groups } = this;
    const [groupIndex, local] = [indexOf(group, groups), placeOf(index, size)];
    const values: number[] = [];
    for (const {
      io: { builtin },
    } of this.setting.scene.fields) {
      if (builtin === "global_invocation_id") values.push(...this.globalId(group, local));
      else if (builtin === "local_invocation_id") values.push(...local);
      else if (builtin === "local_invocation_index") values.push(index);
      else if (builtin === "workgroup_id") values.push(...group);
      else if (builtin === "workgroup_index") values.push(groupIndex);
      else if (builtin === "num_workgroups") values.push(...groups);
      else values.push(indexOf(this.globalId(group, local), this.globalId(groups, [0, 0, 0])));
    }
    values.push(groupIndex * volumeOf(size) + index + 1);
    return values;
  }
}
