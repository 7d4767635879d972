import type { Stage } from "../language/program";
import type { ScalarKind } from "../ops/primitive";
import { type Type, concreteScalar, elementOf, scalarCount } from "../ops/types";
import { fromWord } from "../ops/words";
import { at, times } from "../text/lists";
import type { Allowance, LoopIndex } from "./results";
import type { Pass, Pixel, Scene } from "./scene";

/** Which of a pixel's hits. A number counts from 0, and may be beyond what a probe has room for. */
export type HitChoice = "first" | "last" | number;

/** One value of one print, to be taken at every pixel. */
export interface ValueRequest {
  /** Its place among the shader's prints. */
  readonly print: number;
  readonly hit: HitChoice;
  /** Its place among the `valueParts` of the print's type. The first if absent. */
  readonly part?: number;
}

/**
 * Each pixel has what a probe there reports: of the fragment that shows, or else of the last one
 * that ran and was discarded, or of the invocation that stored the texel.
 */
export interface ValueFrame {
  readonly width: number;
  readonly height: number;
  readonly scalar: ScalarKind;
  /** How many components a value has, from 1 to 4. */
  readonly size: number;
  /** The hit that was taken, counted from 0. */
  readonly hit: number | "last";
  /** Row by row, `size` words to a pixel, as `toWord` makes them. Zeros where there is no value. */
  readonly words: Uint32Array<ArrayBuffer>;
  /** Row by row, how often control passed the print, or `NOTHING_DRAWN`. */
  readonly counts: Int32Array<ArrayBuffer>;
  readonly cappedLoops: readonly LoopIndex[];
  /** The fewest passes that a loop was given, if that is fewer than the scene allows and a probe gives. */
  readonly loopLimit?: number;
  /** From the GPU, which treats loops differently: what each one that it cut short was given. */
  readonly allowances?: Readonly<Record<LoopIndex, Allowance>>;
}

/** The count of a pixel where no fragment ran, or whose texel was not stored. */
export const NOTHING_DRAWN = -1;

/** A pixel has a value if its count is at least this. */
export function hitsNeeded({ hit }: Pick<ValueFrame, "hit">): number {
  return hit === "last" ? 1 : hit + 1;
}

/** The components at a pixel, or why there are none. */
export function valueAt(frame: ValueFrame, [x, y]: Pixel): number[] | "not reached" | "not drawn" {
  const { width, size, scalar, words, counts } = frame;
  const index = y * width + x;
  if (at(counts, index) === NOTHING_DRAWN) return "not drawn";
  if (at(counts, index) < hitsNeeded(frame)) return "not reached";
  return times(size, (component) => fromWord(at(words, index * size + component), scalar));
}

/** The words as numbers, with no copy. An f16 is held as an f32, and a bool as 0 or 1. */
export function numbersOf({
  scalar,
  words: { buffer, byteOffset, length },
}: Pick<ValueFrame, "scalar" | "words">): Float32Array | Int32Array | Uint32Array {
  if (scalar === "f32" || scalar === "f16") return new Float32Array(buffer, byteOffset, length);
  return new (scalar === "i32" ? Int32Array : Uint32Array)(buffer, byteOffset, length);
}

/** The count of hits as a value of its own, which every drawn pixel has. */
export function countFrame(frame: ValueFrame): ValueFrame {
  const words = new Uint32Array(frame.counts.length);
  const counts = new Int32Array(frame.counts.length);
  for (let index = 0; index < counts.length; index++) {
    const count = frame.counts[index] ?? 0;
    words[index] = Math.max(0, count);
    counts[index] = count === NOTHING_DRAWN ? NOTHING_DRAWN : 1;
  }
  return { ...frame, scalar: "u32", size: 1, hit: 0, words, counts };
}

/** A scalar or a vector within a value: the whole of it, a column, an element or a member. */
export interface ValuePart {
  /** What follows the print's expression to name it, such as `[2].color`. Empty for the whole. */
  readonly path: string;
  readonly scalar: ScalarKind;
  readonly size: number;
  /** Its first scalar in the flat value. */
  readonly start: number;
}

export function valueParts(type: Type, path = "", start = 0): ValuePart[] {
  if (type.kind === "scalar" || type.kind === "vector" || type.kind === "atomic")
    return [{ path, scalar: concreteScalar(type.scalar), size: scalarCount(type), start }];
  const element = elementOf(type);
  const children =
    type.kind === "struct"
      ? type.members.map((member) => ({ step: `.${member.name}`, type: member.type }))
      : times(element?.count ?? 0, (index) => ({
          step: `[${index}]`,
          type: element?.type ?? type,
        }));
  let next = start;
  return children.flatMap((child) => {
    const parts = valueParts(child.type, path + child.step, next);
    next += scalarCount(child.type);
    return parts;
  });
}

/** What is needed here of a `StagedPrint`. */
interface Printed {
  readonly expression: string;
  readonly type: Type;
  readonly stages: readonly Stage[];
  readonly passes?: readonly string[];
}

/** Why the print has no value frame in this scene, if it has none. */
export function whyNoFrame(
  scene: Scene,
  { expression, stages, passes = [] }: Printed,
): string | undefined {
  if (scene.kind === "compute" && !scene.picture)
    return `\`${scene.entry}\` stores no picture, so \`${expression}\` has no value at a pixel.`;
  const paints = ({ entry, resources }: Pass): boolean =>
    scene.kind === "compute" && passes.includes(entry) && resources.includes(scene.picture ?? "");
  if (scene.kind === "compute" && passes.length > 0 && !scene.passes?.some(paints))
    return `\`${expression}\` is in a pass that does not store the picture, so it has no value at a pixel.`;
  if (stages.includes("vertex") && !stages.includes("fragment"))
    return `\`${expression}\` has a value at each vertex, not at each pixel. Pass it to the fragment stage and print it there.`;
  return undefined;
}

/** A request that an engine can answer. */
export interface ValuePlan extends Pick<ValueFrame, "hit">, Omit<ValuePart, "path"> {
  readonly print: number;
  readonly part: number;
}

/** Throws a RangeError that says why the request cannot be answered. */
export function planValue(
  scene: Scene,
  prints: readonly Printed[],
  { print, hit, part = 0 }: ValueRequest,
): ValuePlan {
  const staged = prints[print];
  if (!staged)
    throw new RangeError(`The shader has ${prints.length} prints, so no print ${print}.`);
  const refusal = whyNoFrame(scene, staged);
  if (refusal) throw new RangeError(refusal);
  const found = valueParts(staged.type)[part];
  if (!found) throw new RangeError(`\`${staged.expression}\` has no part ${part}.`);
  if (typeof hit === "number" && !(Number.isInteger(hit) && hit >= 0 && hit < 2 ** 31 - 1))
    throw new RangeError(`There is no hit ${hit}: hits are whole numbers, counted from 0.`);
  const { scalar, size, start } = found;
  return { print, part, hit: hit === "first" ? 0 : hit, scalar, size, start };
}
