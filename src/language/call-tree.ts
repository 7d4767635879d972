import { SourceError } from "../text/diagnostic";
import { LIMITS, requireWithin } from "../text/limits";
import type { Expression, FunctionDeclaration, Statement } from "./program";
import { childrenOf, rootsOf } from "./walk";

/** What a function would come to with every call inlined, as a GPU's compiler has it. */
type Bulk = Record<(typeof MEASURES)[number], number>;

const MEASURES = ["callDepth", "nesting", "loopDepth", "inlinedCalls", "inlinedSize"] as const;

/** A block, or an `else if`, takes as much of a later stage's stack as this many operators. */
const BLOCK_LEVELS = 3;

interface Call {
  readonly callee: FunctionDeclaration;
  readonly nesting: number;
  readonly loopDepth: number;
}

/**
 * Throws a SourceError for the first function that calls itself, or is past a limit. `addedTo` gives
 * what prints evaluate in a function.
 */
export function checkCallTree(
  functions: readonly FunctionDeclaration[],
  addedTo: (declaration: FunctionDeclaration) => readonly Expression[] = () => [],
): void {
  functions.forEach(measurer(addedTo));
}

/** The most calls that any of these checked functions has once every call is inlined. */
export function largestCallTree(functions: readonly FunctionDeclaration[]): number {
  const measure = measurer(() => []);
  return Math.max(0, ...functions.map((declaration) => measure(declaration).inlinedCalls));
}

function measurer(
  addedTo: (declaration: FunctionDeclaration) => readonly Expression[],
): (declaration: FunctionDeclaration) => Bulk {
  const measured = new Map<FunctionDeclaration, Bulk>();
  const callers: FunctionDeclaration[] = [];
  const measure = (declaration: FunctionDeclaration): Bulk => {
    const known = measured.get(declaration);
    if (known) return known;
    const { name, nameSyntax } = declaration;
    if (callers.includes(declaration))
      throw new SourceError(
        `\`${name}\` calls itself, and WGSL has no recursion.`,
        nameSyntax.span,
      );
    const [outermost = declaration] = callers;
    requireWithin(
      LIMITS.callDepth,
      callers.length,
      `\`${outermost.name}\``,
      outermost.nameSyntax.span,
    );

    const { bulk, calls } = ownBulk(declaration, addedTo(declaration));
    callers.push(declaration);
    for (const { callee, nesting, loopDepth } of calls) {
      const inner = measure(callee);
      bulk.callDepth = Math.max(bulk.callDepth, 1 + inner.callDepth);
      bulk.nesting = Math.max(bulk.nesting, nesting + inner.nesting);
      bulk.loopDepth = Math.max(bulk.loopDepth, loopDepth + inner.loopDepth);
      bulk.inlinedCalls += 1 + inner.inlinedCalls;
      bulk.inlinedSize += inner.inlinedSize;
    }
    callers.pop();
    for (const key of MEASURES)
      requireWithin(LIMITS[key], bulk[key], `\`${name}\``, nameSyntax.span);
    measured.set(declaration, bulk);
    return bulk;
  };
  return measure;
}

function ownBulk(
  { body }: FunctionDeclaration,
  added: readonly Expression[],
): { bulk: Bulk; calls: Call[] } {
  const bulk = { callDepth: 0, nesting: 0, loopDepth: 0, inlinedCalls: 0, inlinedSize: 0 };
  const calls: Call[] = [];
  const count = (nesting: number, loopDepth: number): void => {
    bulk.inlinedSize++;
    bulk.nesting = Math.max(bulk.nesting, nesting);
    bulk.loopDepth = Math.max(bulk.loopDepth, loopDepth);
  };
  const countExpression = (expression: Expression, nesting: number, loopDepth: number): void => {
    count(nesting, loopDepth);
    if (expression.constant) return;
    if (expression.kind === "call") calls.push({ callee: expression.callee, nesting, loopDepth });
    for (const operand of expression.operands) countExpression(operand, nesting + 1, loopDepth);
  };
  const countStatement = (statement: Statement, nesting: number, outerLoops: number): void => {
    const loopDepth = outerLoops + Number(statement.kind === "loop");
    count(nesting, loopDepth);
    for (const root of rootsOf(statement)) countExpression(root, nesting + 1, loopDepth);
    for (const child of childrenOf(statement)) {
      const opensBlock = child.kind === "block" || (child.kind === "if" && statement.kind === "if");
      countStatement(child, nesting + (opensBlock ? BLOCK_LEVELS : 0), loopDepth);
    }
  };
  countStatement(body, BLOCK_LEVELS, 0);
  for (const root of added) countExpression(root, BLOCK_LEVELS, 0);
  return { bulk, calls };
}
