import type { Block, FunctionDeclaration, Loop } from "../language/program";
import { loopsOf, statementsIn } from "../language/walk";
import { offsetOfPoint } from "../prints/place";
import type { Allowance, LoopIndex } from "../scene/results";
import { RUNAWAY_LIMIT, loopBudget } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { type Edit, insertion } from "../text/edits";
import type { Allowances } from "./instrumented";
import { mostPasses, passBound } from "./loop-bounds";
import type { Names } from "./names";
import type { Declaration, Patch } from "./patch";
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

interface Guard {
  /** For the start of the loop's function. */
  readonly atTop?: string;
  readonly enter: string;
  readonly check: string;
  /** The passes that it holds a runaway to. Absent if it cannot learn of one. */
  readonly runawayPasses?: number;
}

/** Gives every loop of these functions a way out. Only a stage that logs can report taking it. */
export function guardLoops(
  { program, scene: { loopLimit } }: Shader,
  functions: readonly FunctionDeclaration[],
  canLog: boolean,
  names: Names,
): Patch & { allowances: Allowances } {
  if (functions.length === 0) return { edits: [], declarations: [], allowances: {} };
  const numbers = new Map(loopsOf(program).map((loop, index) => [loop, index]));
  const steering = new Steering(functions);
  const tallies: Edit[] = [];
  const edits: Edit[] = [];
  const declarations: Declaration[] = [];
  const allowances: Record<LoopIndex, Allowance> = {};
  for (const { nameSyntax, result, body, stage } of functions) {
    const loops = placedLoops(body);
    for (const { loop, offset } of loops) {
      const number = numbers.get(loop) ?? 0;
      const { atTop, enter, check, runawayPasses } = steering.steers(loop)
        ? talliedGuard(number, steering.waitsInPasses(loop), stage === "compute")
        : plainGuard(loop, number, canLog);
      if (atTop) tallies.push(insertion(body.span.start + 1, atTop, loop.span));
      edits.push(
        insertion(offset, enter, loop.span),
        insertion(offsetOfPoint(loop.body, 0), check, loop.span),
      );
      declarations.push({ text: `var<private> ${passesOf(number)}: u32;`, owner: loop.span });
      allowances[number] = allowanceOf(loopLimit, runawayPasses);
    }

    // A guard can end a loop that would only have left by `return`.
    const endsInReturn = body.statements.at(-1)?.kind === "return";
    if (loops.length === 0 || result.kind === "void" || endsInReturn) continue;
    const zero = zeroOf(result, nameSyntax.span, names);
    edits.push(insertion(body.span.end - 1, ` return ${zero.call}; `, nameSyntax.span));
    declarations.push(zero);
  }
  return { edits: [...tallies, ...edits], declarations, allowances };
}

/** Each with the offset at which a statement can go just before it. */
function placedLoops(body: Block): { loop: Loop; offset: number }[] {
  return statementsIn(body)
    .filter((statement) => statement.kind === "block")
    .flatMap((block) =>
      block.statements.flatMap((loop, position) =>
        loop.kind === "loop" ? { loop, offset: offsetOfPoint(block, position) } : [],
      ),
    );
}

function allowanceOf(limit: number, runawayPasses: number | undefined): Allowance {
  const budget = loopBudget(limit);
  if (runawayPasses === undefined) return { passes: limit, together: budget };
  return { passes: Math.min(limit, runawayPasses), together: Math.min(budget, RUNAWAY_BUDGET) };
}

const passesOf = (loop: number): string => `lens_passes_${loop}`;

function plainGuard(loop: Loop, number: number, canLog: boolean): Guard {
  const note = canLog ? `lens_note_stopped(${number}u); ` : "";
  const isBrief = passBound(loop).together <= BRIEF_PASSES;
  const [kind, most] = isBrief ? ["_brief", `, ${mostPasses(loop)}u`] : ["", ""];
  return {
    enter: ` lens_enter${kind}(&${passesOf(number)}, ${number}u${most});`,
    check: ` if lens_must_stop${kind}(&${passesOf(number)}) { ${note}break; }`,
    runawayPasses: RUNAWAY_LIMIT,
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
    // Outside the entry point, only a vote can tell the tally of a runaway.
    runawayPasses: isInEntry ? BARRIER_RUNAWAY_LIMIT : hasBarrier ? RUNAWAY_LIMIT : undefined,
  };
}
