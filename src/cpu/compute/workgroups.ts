import type { Code } from "../../ir/code";
import { volumeOf, workgroupCounts } from "../../scene/dispatch";
import type { ComputeScene, Moment, Triple } from "../../scene/scene";
import { at } from "../../text/lists";
import { type Batch, LANES, emptyBatch, setParameters } from "../shading";

const ORIGIN: Triple = [0, 0, 0];
const AXES: readonly Triple[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const eachAxis = (make: (axis: 0 | 1 | 2) => number): Triple => [make(0), make(1), make(2)];

/** Places are counted with x changing fastest. */
const indexOf = ([x, y, z]: Triple, [width, height]: Triple): number =>
  (z * height + y) * width + x;

function placeOf(index: number, [width, height]: Triple): Triple {
  return [index % width, Math.floor(index / width) % height, Math.floor(index / width / height)];
}

/**
 * The invocations of one dispatch, and the arguments of each. A workgroup, and an invocation within
 * one, are named by their places in the order of running.
 */
export class Workgroups {
  readonly count: number;
  /** How many invocations each has. */
  readonly volume: number;
  private readonly counts: Triple;
  private readonly size: Triple;
  /** For each argument, how much it grows from one workgroup to the next along each axis. */
  private readonly slopes: readonly Triple[];

  constructor(
    private readonly scene: ComputeScene,
    moment: Moment,
  ) {
    this.counts = workgroupCounts(scene, moment);
    this.size = scene.workgroupSize;
    this.count = volumeOf(this.counts);
    this.volume = volumeOf(this.size);
    const moved = AXES.map((group) => this.argumentsOf(group, 0));
    this.slopes = this.argumentsOf(ORIGIN, 0).map((first, index) =>
      eachAxis((axis) => at(at(moved, axis), index) - first),
    );
  }

  has(id: Triple): boolean {
    const ends = this.globalId(this.counts, ORIGIN);
    return id.every(
      (along, axis) => Number.isInteger(along) && along >= 0 && along < at(ends, axis),
    );
  }

  locate(id: Triple): { group: number; index: number } {
    const local = eachAxis((axis) => id[axis] % this.size[axis]);
    return { group: indexOf(this.groupOf(id), this.counts), index: indexOf(local, this.size) };
  }

  idOf(group: number, index: number): Triple {
    return this.globalId(placeOf(group, this.counts), placeOf(index, this.size));
  }

  batchOf(code: Code, group: number): Batch {
    const place = placeOf(group, this.counts);
    const batch = emptyBatch(code, Math.ceil(this.volume / LANES));
    for (let index = 0; index < this.volume; index++)
      setParameters(batch, index, this.argumentsOf(place, index).slice(0, code.parameters.length));
    return batch;
  }

  /** What each argument has in this workgroup beyond what it has in the first. */
  shiftsOf(group: number): number[] {
    const [x, y, z] = placeOf(group, this.counts);
    return this.slopes.map((slope) => slope[0] * x + slope[1] * y + slope[2] * z);
  }

  /** The least and the greatest that each argument is, over a block of global ids. */
  argumentEnds(first: Triple, last: Triple): [number, number][] {
    const { size } = this;
    const [low, high] = [this.groupOf(first), this.groupOf(last)];
    // Across two workgroups a local id may be any. Every argument grows with both kinds of id.
    const localOf = (id: Triple, widest: Triple): number =>
      indexOf(
        eachAxis((axis) => (low[axis] === high[axis] ? id[axis] % size[axis] : widest[axis])),
        size,
      );
    const farthest = eachAxis((axis) => size[axis] - 1);
    const least = this.argumentsOf(low, localOf(first, ORIGIN));
    const greatest = this.argumentsOf(high, localOf(last, farthest));
    return least.map((own, index) => [own, at(greatest, index)]);
  }

  private groupOf(id: Triple): Triple {
    return eachAxis((axis) => Math.floor(id[axis] / this.size[axis]));
  }

  private globalId(group: Triple, local: Triple): Triple {
    return eachAxis((axis) => group[axis] * this.size[axis] + local[axis]);
  }

  /** The last is the invocation's number, which only code that notes writers takes. */
  private argumentsOf(group: Triple, index: number): number[] {
    const { size, counts } = this;
    const [groupIndex, local] = [indexOf(group, counts), placeOf(index, size)];
    const values: number[] = [];
    for (const { io } of this.scene.fields) {
      const { builtin } = io;
      if (builtin === "global_invocation_id") values.push(...this.globalId(group, local));
      else if (builtin === "local_invocation_id") values.push(...local);
      else if (builtin === "local_invocation_index") values.push(index);
      else if (builtin === "workgroup_id") values.push(...group);
      else if (builtin === "workgroup_index") values.push(groupIndex);
      else if (builtin === "num_workgroups") values.push(...counts);
      // Only `global_invocation_index` is left.
      else values.push(indexOf(this.globalId(group, local), this.globalId(counts, ORIGIN)));
    }
    values.push(groupIndex * this.volume + index + 1);
    return values;
  }
}
