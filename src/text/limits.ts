import { SourceError } from "./diagnostic";
import type { Span } from "./span";

export interface Limit {
  /** As docs/limits.md has it, which a test holds to this table. */
  readonly name: string;
  readonly most: number;
  readonly unit: string;
}

const limit = (name: string, most: number, unit: string): Limit => ({ name, most, unit });

/** Each keeps a later stage from running out of stack, time or memory. */
export const LIMITS = {
  source: limit("source size", 4_000_000, "characters"),
  files: limit("linked files", 1024, "files"),
  includeDepth: limit("include depth", 64, "files"),
  /** The parser's own. */
  brackets: limit("nested brackets", 384, "levels"),
  /** As Dawn has it. */
  expressionDepth: limit("expression depth", 512, "levels"),
  forwardReferences: limit("forward references", 128, "declarations in a chain"),
  typeDepth: limit("type depth", 64, "levels"),
  typeMembers: limit("struct size", 4096, "members"),
  /** Values are held as flat lists. */
  value: limit("value size", 1 << 20, "numbers"),
  allValues: limit("all values together", 1 << 22, "numbers"),
  callDepth: limit("call depth", 64, "calls"),
  /** A browser gives its workers half the stack that Node has. */
  nesting: limit("nesting through calls", 520, "levels"),
  loopDepth: limit("nested loops", 127, "loops"),
  inlinedCalls: limit("call tree size", 1 << 16, "calls"),
  /** SwiftShader's compiler takes time that grows with the square of this, and cannot be stopped. */
  softwareCalls: limit("call tree size on a software GPU", 1 << 13, "calls"),
  inlinedSize: limit("inlined size", 2_000_000, "terms"),
  overrides: limit("overrides", 1024, "overrides"),
  prints: limit("prints", 1024, "prints"),
  /** This and the next two are WebGPU's defaults. */
  uniformBuffer: limit("uniform buffer size", 1 << 16, "bytes"),
  storageBuffer: limit("storage buffer size", 1 << 27, "bytes"),
  textureSide: limit("image size", 8192, "texels a side"),
  namedFile: limit("input file size", 1 << 27, "bytes"),
  allMemory: limit("buffers and textures together", 2 ** 32, "bytes"),
  mesh: limit("mesh size", 1 << 20, "vertices or triangles"),
  /** The CPU engine takes some hundreds of bytes for each. */
  triangles: limit("draw size", 1 << 21, "triangles"),
  invocations: limit("dispatch size", 1 << 28, "invocations"),
  instances: limit("instances", 1 << 16, "instances"),
  /** WebGPU's default. */
  workgroups: limit("workgroups", 65535, "along each axis"),
  repeats: limit("repeats of a pass", 1024, "dispatches"),
  /** The most that any GPU takes. */
  workgroupSize: limit("workgroup size", 1024, "invocations"),
  /** Far above what any GPU has. */
  workgroupMemory: limit("workgroup memory", 1 << 20, "bytes"),
  /** Some hundreds of megabytes. Each number of a value that is copied is an instruction. */
  code: limit("code size", 1 << 23, "instructions and numbers"),
  /** Invocations that meet at a barrier all hold theirs at once. */
  waiting: limit("values held at a barrier", 1 << 27, "numbers"),
  pictureSide: limit("picture size", 8192, "pixels a side"),
  dump: limit("dump size", 1 << 23, "numbers"),
  hits: limit("hits of a print", 4096, "hits"),
  hitNumbers: limit("numbers kept of a print", 1 << 16, "numbers"),
};

export function figureOf({ most, unit }: Limit): string {
  if (unit !== "bytes") return `${most.toLocaleString("en-US")} ${unit}`;
  if (most < 2 ** 20) return `${most / 2 ** 10} KiB`;
  return most < 2 ** 30 ? `${most / 2 ** 20} MiB` : `${most / 2 ** 30} GiB`;
}

/** The sentence that every refusal has. */
export function pastLimit(subject: string, passed: Limit): string {
  return `${subject} is past the limit on ${passed.name}, which is ${figureOf(passed)}.`;
}

/** Throws a SourceError if the count is over the limit. */
export function requireWithin(passed: Limit, count: number, subject: string, span: Span): void {
  if (count > passed.most) throw new SourceError(pastLimit(subject, passed), span);
}
