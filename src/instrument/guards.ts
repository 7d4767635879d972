import type { FunctionDeclaration, Loop, Program } from "../language/program";
import { loopsOf, statementsIn } from "../language/walk";
import { offsetOfPoint } from "../prints/place";
import type { Allowance, LoopIndex } from "../scene/results";
import { RUNAWAY_LIMIT, loopBudget } from "../scene/scene";
import { type Edit, insertion } from "../text/edits";
import { mostPasses, passBound } from "./loop-bounds";
import type { Names } from "./names";
import { type Declaration, type Patch } from "./patch";
import { Steering } from "./steering";
import { zeroOf } from "./zeros";

/** What is left to all loops together in a frame that has a runaway. */
const RUNAWAY_BUDGET = 8192;
/** What is left to a runaway that steers a barrier, whose passes cost a software adapter far more. */
const BARRIER_RUNAWAY_LIMIT = 16;
/** A loop is brief if it and those within it are proved to make no more passes than this. */
const BRIEF_PASSES = 1024;

export function guardConstants(limit: number): string {
  const budget = loopBudget(limit);
  const constants = {
    loop_limit: limit,
    loop_budget: budget,
    limit_cut: Math.max(0, limit - RUNAWAY_LIMIT),
    barrier_cut: Math.max(0, limit - BARRIER_RUNAWAY_LIMIT),
    budget_cut: Math.max(0, budget - RUNAWAY_BUDGET),
  };
  const lines = Object.entries(constants).map(([name, value]) => `const lens_${name} = ${value}u;`);
  return lines.join("\n");
}

/** What a loop is left with in a frame that has found it to be a runaway. */
export function runawayAllowance(limit: number, isAtBarrier: boolean): Allowance {
  return {
    passes: Math.min(limit, isAtBarrier ? BARRIER_RUNAWAY_LIMIT : RUNAWAY_LIMIT),
    together: Math.min(loopBudget(limit), RUNAWAY_BUDGET),
  };
}

/** Gives every loop of these functions a way out. Only a stage that logs can report taking it. */
export function guardLoops(
  program: Program,
  functions: readonly FunctionDeclaration[],
  canLog: boolean,
  names: Names,
): Patch & { barrierLoops: LoopIndex[] } {
  if (functions.length === 0) return { edits: [], declarations: [], barrierLoops: [] };
  const numbers = new Map(loopsOf(program).map((loop, index) => [loop, index]));
  const steering = new Steering(functions);
  const tallies: Edit[] = [];
  const barrierLoops: LoopIndex[] = [];
  const edits: Edit[] = [];
  const declarations: Declaration[] = [];
  for (const { nameSyntax, result, body, stage } of functions) {
    const editsBefore = edits.length;
    for (const block of statementsIn(body).filter((statement) => statement.kind === "block")) {
      for (const [position, loop] of block.statements.entries()) {
        if (loop.kind !== "loop") continue;
        const number = numbers.get(loop) ?? 0;
        const { atTop, enter, check } = steering.steers(loop)
          ? talliedGuard(number, steering.waits(loop.body), stage === "compute")
          : plainGuard(loop, number, canLog);
        if (atTop && stage === "compute") barrierLoops.push(number);
        if (atTop) tallies.push(insertion(body.span.start + 1, atTop, loop.span));
        edits.push(
          insertion(offsetOfPoint(block, position), enter, loop.span),
          insertion(offsetOfPoint(loop.body, 0), check, loop.span),
        );
        declarations.push({ text: `var<private> ${passesOf(number)}: u32;`, owner: loop.span });
      }
    }

    // A guard can end a loop that would only have left by `return`.
    const endsInReturn = body.statements.at(-1)?.kind === "return";
    if (edits.length === editsBefore || result.kind === "void" || endsInReturn) continue;
    const zero = zeroOf(result, nameSyntax.span, names);
    edits.push(insertion(body.span.end - 1, ` return ${zero.call}; `, nameSyntax.span));
    declarations.push(zero);
  }
  return { edits: [...tallies, ...edits], declarations, barrierLoops };
}

interface Guard {
  /** For the start of the loop's function. */
  readonly atTop?: string;
  readonly enter: string;
  readonly check: string;
}

const passesOf = (loop: number): string => `lens_passes_${loop}`;

function plainGuard(loop: Loop, number: number, canLog: boolean): Guard {
  const note = canLog ? `lens_note_stopped(${number}u); ` : "";
  const isBrief = passBound(loop).together <= BRIEF_PASSES;
  const [kind, most] = isBrief ? ["_brief", `, ${mostPasses(loop)}u`] : ["", ""];
  return {
    enter: ` lens_enter${kind}(&${passesOf(number)}, ${number}u${most});`,
    check: ` if lens_must_stop${kind}(&${passesOf(number)}) { ${note}break; }`,
  };
}

/** As barrier-guards.wgsl explains. */
function talliedGuard(loop: number, hasBarrier: boolean, isInEntry: boolean): Guard {
  const first = isInEntry ? `lens_agreed_tally(${loop}u)` : "lens_no_passes";
  const args = `&lens_tally_${loop}, &${passesOf(loop)}, ${loop}u`;
  return {
    atTop: ` var lens_tally_${loop} = ${first};`,
    enter: ` lens_enter_tallied(${args});`,
    check: ` if lens_must_stop_${hasBarrier ? "together" : "tallied"}(${args}) { break; }`,
  };
}
