import { codeOf } from "../../cpu/stage";
import { ownText } from "../../dialects/source";
import type { Body, Code, Instruction } from "../../ir/code";
import { bodiesOf, sharedMemories } from "../../ir/effects";
import type { Prints } from "../../prints/collect";
import type { Hazard, LoopIndex } from "../../scene/results";
import { unallowedHazards } from "../../shader/hazards";
import type { Shader } from "../../shader/prepare";
import { at } from "../../text/lists";
import { Influence } from "./influence";

export type Site = Pick<Hazard, "kind" | "span">;

/** That an assertion holds, or that one line has no hazard of one kind. */
export interface Claim extends Site {
  readonly key: string;
  /** Its place among the shader's assertions. */
  readonly assertion?: number;
  /** The loops that may have been entered by then. If one is stopped, what follows is made up. */
  readonly loopsBefore: Pick<ReadonlySet<LoopIndex>, "has">;
  /** Whether it depends on what other runs write, so that a loop which they stop counts too. */
  readonly isFed: boolean;
  /** Those that can report its failure. */
  readonly instructions: ReadonlySet<Instruction>;
}

/** The assertions stand in for the prints, so that a report also says which of them were reached. */
export function forChecking(shader: Shader): Shader {
  return { ...shader, prints: shader.assertions };
}

export function keyOf({ source }: Pick<Shader, "source">, { kind, span }: Site): string {
  return kind === "assert" ? `assert ${span.start}` : `${kind} ${source.lines.lineAt(span.start)}`;
}

/** Those of one entry point that are in the user's text, and that no `@allow` excuses. */
export function claimsOf(shader: Shader, entry: string): Claim[] {
  const { program, scene, source } = shader;
  const claims = new Map<string, Claim>();
  const isAfterVertices = scene.kind === "draw" && scene.geometry && entry === scene.fragment;
  const loops = isAfterVertices ? stageLoops(shader, scene.geometry.vertex) : new Set<LoopIndex>();
  const code = codeOf(program, scene, entry, shader);
  const fed = fedByLoops(code);
  // Loops are only ever added, so those before a claim are the first so many.
  const ranks = new Map<LoopIndex, number>();
  walk(code.body, loops, (instruction, isMuted) => {
    const site = siteOf(shader, instruction, isMuted);
    if (!site) return;
    const key = keyOf(shader, site);
    const earlier = claims.get(key);
    const instructions = new Set(earlier?.instructions).add(instruction);
    const isFed = fed.has(instruction) || (earlier?.isFed ?? false);
    const { size } = loops;
    const loopsBefore = { has: (loop: LoopIndex) => (ranks.get(loop) ?? size) < size };
    claims.set(key, { ...site, key, ...earlier, loopsBefore, isFed, instructions });
  });
  for (const loop of loops) ranks.set(loop, ranks.size);
  const { length } = ownText(source);
  const own = [...claims.values()].filter(({ span }) => span.start < length);
  return unallowedHazards(source, own);
}

export function stageLoops({ program, scene }: Shader, entry: string): Set<LoopIndex> {
  const loops = new Set<LoopIndex>();
  walk(codeOf(program, scene, entry).body, loops, () => undefined);
  return loops;
}

/** The instructions that may be swayed by memory which a run with a loop has written. */
function fedByLoops(code: Code): ReadonlySet<Instruction> {
  const shared = sharedMemories(code);
  return code.loopCount > 0 && shared.length > 0
    ? new Influence(code, [], shared).swayed
    : new Set();
}

function siteOf(
  { prints, assertions }: Prints,
  instruction: Instruction,
  isMuted: boolean,
): (Site & Pick<Claim, "assertion">) | undefined {
  // A neighbour may be on another branch, which spoils even an assertion's own derivative.
  if (instruction.kind === "derivative") return { kind: "domain", span: instruction.span };
  if (isMuted) return undefined;
  if (instruction.kind === "check") return { kind: instruction.hazard, span: instruction.span };
  if (instruction.kind === "guard") return { kind: "loop-limit", span: instruction.span };
  if (instruction.kind !== "print" || instruction.print < prints.length) return undefined;
  const assertion = instruction.print - prints.length;
  return { kind: "assert", span: at(assertions, assertion).span, assertion };
}

/** Visits instructions in the order that they can run, again whenever more loops may precede them. */
function walk(
  start: Body,
  loops: Set<LoopIndex>,
  visit: (instruction: Instruction, isMuted: boolean) => void,
): void {
  const walked = { muted: new Map<Body, number>(), heard: new Map<Body, number>() };
  let muted = 0;
  const enter = (body: Body): void => {
    const known = muted > 0 ? walked.muted : walked.heard;
    if (known.get(body) === loops.size) return;
    known.set(body, loops.size);
    for (const instruction of body) {
      if (instruction.kind === "mute") muted += instruction.by;
      visit(instruction, muted > 0);
      if (instruction.kind === "loop") {
        loops.add(instruction.loop);
        // A second pass comes after the loops within the first.
        enter(instruction.body);
      }
      for (const inner of bodiesOf(instruction)) enter(inner);
    }
  };
  enter(start);
}
