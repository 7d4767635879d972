import { invocationCounts, workgroupCounts } from "../scene/dispatch";
import type { Report, Writer } from "../scene/results";
import type { ComputeScene, Triple } from "../scene/scene";
import { at } from "../text/lists";
import { bindingsOf, contentsOf, feedsBack } from "./bindings";
import type { Work } from "./frame";
import { Reference } from "./reference";
import { type Batch, LANES, emptyBatch, setParameters } from "./shading";
import { ObservedStage, type Setting, type Stage, codeOf, emptyReport, stageOf } from "./stage";

/** Who last stored each texel of the picture. */
export type Writers = (texel: number) => Writer | undefined;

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
  private readonly groups: Triple;
  private readonly size: Triple;
  /** The first invocation's parameters. Each workgroup's differ from the first's by one amount. */
  private readonly origin: readonly number[];
  private readonly repeaters = new Map<Stage, ((shifts: readonly number[]) => void) | undefined>();

  constructor(private readonly setting: Setting<ComputeScene>) {
    this.groups = workgroupCounts(setting.scene, setting.moment);
    this.size = setting.scene.workgroupSize;
    this.groupCount = volumeOf(this.groups);
    this.origin = this.parametersOf(0, 0);
  }

  run(stage: Stage, group: number): void {
    if (!this.repeaters.has(stage))
      this.repeaters.set(stage, stage.shading.repeat?.(this.batchOf(stage, 0)));
    const repeat = this.repeaters.get(stage);
    if (repeat)
      repeat(this.parametersOf(group, 0).map((value, index) => value - at(this.origin, index)));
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
    const earlier = feedsBack(codeOf(program, scene, scene.entry, prints))
      ? stageOf(setting, scene.entry)
      : undefined;
    for (let before = 0; earlier && before < group; before++) this.run(earlier, before);
    const stage = new ObservedStage(
      setting,
      scene.entry,
      earlier && contentsOf(earlier.code, earlier.shading),
    );
    return stage.report(this.batchOf(stage, group), Math.floor(local / LANES), local % LANES);
  }

  /** Runs the whole dispatch to see who stores each texel. It yields after each workgroup. */
  *findWriters(): Work<Writers> {
    const { program, scene, moment, start } = this.setting;
    const code = codeOf(program, scene, scene.entry);
    const picture = code.memories.findIndex(({ name }) => name === scene.picture);
    if (picture < 0) return () => undefined;
    const shading = new Reference(code, bindingsOf(code, scene, moment, start));
    const texels = shading.wordsOf(picture).length / 4;
    const [writers, isContested] = [new Float64Array(texels).fill(-1), new Uint8Array(texels)];
    const volume = volumeOf(this.size);
    for (let group = 0; group < this.groupCount; group++) {
      shading.shade(this.batchOf({ code, shading }, group), (quad, machine) => {
        machine.onPut = ({ memory, texel: slot }, lane) => {
          if (memory !== picture) return;
          const [texel, writer] = [machine.get(slot, lane), group * volume + quad * LANES + lane];
          if (at(writers, texel) >= 0 && writers[texel] !== writer) isContested[texel] = 1;
          writers[texel] = writer;
        };
        return undefined;
      });
      yield (group + 1) / this.groupCount;
    }
    return (texel) => {
      const writer = at(writers, texel);
      if (writer < 0) return undefined;
      const group = placeOf(Math.floor(writer / volume), this.groups);
      const invocation = this.globalId(group, placeOf(writer % volume, this.size));
      return { invocation, hasRivals: isContested[texel] === 1 };
    };
  }

  private globalId(group: Triple, local: Triple): Triple {
    return eachAxis((axis) => group[axis] * this.size[axis] + local[axis]);
  }

  private batchOf({ code }: Stage, group: number): Batch {
    const volume = volumeOf(this.size);
    const batch = emptyBatch(code, Math.ceil(volume / LANES));
    for (let index = 0; index < volume; index++)
      setParameters(batch, index, this.parametersOf(group, index));
    return batch;
  }

  private parametersOf(groupIndex: number, index: number): number[] {
    const { size, groups } = this;
    const [group, local] = [placeOf(groupIndex, groups), placeOf(index, size)];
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
    return values;
  }
}
