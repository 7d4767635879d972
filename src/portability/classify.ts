import type { Instruction } from "../ir/code";
import { isFloat } from "../ops/types";
import { cached } from "../text/cached";
import { at } from "../text/lists";
import type { Span } from "../text/span";
import type { Amplifier } from "./cause";
import { TOLERANCE } from "./difference";
import type { Site } from "./imagined-gpu";
import type { Step } from "./tape";
import { type Pair, errorOf, greatest } from "./trail";

/** One operation of the text on an error's trail. */
interface Link {
  readonly step: Step;
  readonly span: Span;
  /** The primitive's name, or else the kind of instruction. */
  readonly name: string;
  readonly error: number;
  readonly input: { readonly size: number; readonly error: number };
  /** How many times greater it made the relative error, leaving out what is lost again later. */
  readonly gain: number;
}

const STEPPED = /^(floor|ceil|trunc|round|sign|lt|le|eq|ne|frexp.*|convert<(i32|u32|bool)>)$/;
const PERIODIC = /^(fract|rem|sin|cos|tan)$/;
const SCRAMBLING = /^(mul|xor|and|shl|shr|reverseBits)$/;

/** A step is a knife edge if its operand moved by less than this. */
const THIN = 0.02;
/** A number has lost its leading digits if it is this many times what is left of it. */
const MANY_PERIODS = 100;
/** Gains below these are everyday arithmetic. */
const LEAST_GAIN = { hash: 4, iteration: 30, cancellation: 50, sample: 8 };
const LEAST_PASSES = 4;

/** Says where on its trail an error grew, and how. The earliest amplifier is the one to mend. */
export function classify(
  trail: readonly Pair[],
  source: Site,
): { kind: Amplifier; span: Span } | undefined {
  const links = linksOf(trail);
  const overflowing = links.find(({ error }) => error === Infinity);
  if (overflowing?.name === "tanh") return { kind: "inner-overflow", span: overflowing.span };
  const abrupt = links.findIndex((link) => isKnifeEdge(link) || isHash(link));
  const first = links[abrupt];
  const repeated = growingPass(first ? links.slice(0, abrupt) : links);
  if (repeated) return { kind: "iteration", span: repeated.span };
  if (first) return { kind: isKnifeEdge(first) ? "knife-edge" : "hash", span: first.span };
  if (source.kind && source.span) return { kind: source.kind, span: source.span };
  if (links[0] && losesItsAngle(links[0])) return { kind: "hash", span: links[0].span };

  const most = greatest(links, ({ gain }) => gain);
  if (most?.name === "sample" && most.gain >= LEAST_GAIN.sample)
    return { kind: "filtering", span: most.span };
  if (most && /^(add|sub|derivative)$/.test(most.name) && most.gain >= LEAST_GAIN.cancellation)
    return { kind: "cancellation", span: most.span };
  const steepest = greatest(links, ({ error, input }) => (input.error ? error / input.error : 1));
  const span = steepest?.span ?? source.span;
  return span && { kind: "steep", span };
}

function linksOf(trail: readonly Pair[]): Link[] {
  const sizeOf = ([exact, strayed]: Pair): number =>
    Math.max(Math.abs(exact.value), Math.abs(strayed.value));
  const lasting = trail.map((pair) => Math.min(errorOf(pair) / sizeOf(pair) || 1, 1));
  for (let index = lasting.length - 2; index >= 0; index--)
    lasting[index] = Math.min(at(lasting, index), at(lasting, index + 1));
  return trail.flatMap((pair, index) => {
    const [[step], before] = [pair, trail[index - 1]];
    const span = spanOf(step.instruction);
    if (!span) return [];
    const input = { size: before ? sizeOf(before) : 0, error: before ? errorOf(before) : 0 };
    const gain = before ? at(lasting, index) / at(lasting, index - 1) : 1;
    return { step, span, name: nameOf(step.instruction), error: errorOf(pair), input, gain };
  });
}

function nameOf(instruction: Instruction | undefined): string {
  return instruction?.kind === "apply" ? instruction.primitive.name : (instruction?.kind ?? "");
}

function spanOf(instruction: Instruction | undefined): Span | undefined {
  if (instruction?.kind === "apply") return instruction.origin?.span;
  return instruction && "span" in instruction ? instruction.span : undefined;
}

function givesFloat({ instruction }: Step): boolean {
  return instruction?.kind !== "apply" || isFloat(instruction.primitive.result);
}

/** The brink of an operation's domain is one too. */
function isKnifeEdge({ name, error, input }: Link): boolean {
  if (input.error === 0 || input.error >= THIN) return false;
  const wraps =
    (name === "fract" || name === "rem" || name === "atan2") && error > input.error / THIN;
  return STEPPED.test(name) || wraps || error === Infinity;
}

function isHash({ step, name, input, gain }: Link): boolean {
  if (gain < LEAST_GAIN.hash) return false;
  if (!givesFloat(step)) return SCRAMBLING.test(name) || name === "rem";
  const period = name === "rem" ? Math.abs(at(step.from, 1).value) : 1;
  const wraps = PERIODIC.test(name) || (name === "sub" && takesWholePart(step));
  return wraps && input.size >= MANY_PERIODS * period;
}

/** A sine of so many turns is noise, with no help from what follows. */
function losesItsAngle({ step, name, error }: Link): boolean {
  return (
    PERIODIC.test(name) && Math.abs(at(step.from, 0).value) >= MANY_PERIODS && error > TOLERANCE
  );
}

/** As `x - floor(x)` and `x - y * floor(x / y)` do. */
function takesWholePart({ from }: Step): boolean {
  const isWhole = (step: Step, depth: number): boolean => {
    const name = nameOf(step.instruction);
    if (/^(floor|ceil|trunc|round|convert<[iu]32>)$/.test(name)) return true;
    const keepsWhole = /^(mul|assign|convert<f(16|32)>)$/.test(name);
    return keepsWhole && depth > 0 && step.from.some((own) => isWhole(own, depth - 1));
  };
  return isWhole(at(from, 1), 3);
}

/** Of the operations that the error passed through again and again as it grew, the one that added most. */
function growingPass(links: readonly Link[]): Link | undefined {
  const visits = new Map<Instruction | undefined, Link[]>();
  for (const link of links) {
    const own = cached(visits, link.step.instruction, () => []);
    if (Number.isFinite(link.error)) own.push(link);
  }
  const growing = [...visits.values()].filter((own) => {
    const errors = own.map(({ error }) => error);
    const growth = (greatest(errors, (error) => error) ?? 0) / (errors[0] ?? 1);
    return own.length >= LEAST_PASSES && growth >= LEAST_GAIN.iteration;
  });
  const added = (own: readonly Link[]): number =>
    own.reduce((sum, { error, input }) => sum + (input.error && Math.log(error / input.error)), 0);
  return greatest(growing, added)?.[0];
}
