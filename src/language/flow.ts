import { builtinHasSideEffect } from "../ops/builtins/resources";
import { cached } from "../text/cached";
import { overriddenLength } from "./check-type";
import type { Expression, FunctionDeclaration, Value } from "./program";
import { accessChain, contentsOf, expressionsIn, loopsOf, rootsOf } from "./walk";

/** The functions and values that some code names. */
export interface Uses {
  readonly functions: Set<FunctionDeclaration>;
  readonly values: Set<Value>;
}

const bodyExpressions = new WeakMap<FunctionDeclaration, Expression[]>();
const knownEffects = new WeakMap<FunctionDeclaration, boolean>();

/** Everything that these functions and expressions use, through any depth of calls. */
export function usesOf(roots: readonly (FunctionDeclaration | Expression)[]): Uses {
  const uses: Uses = { functions: new Set(), values: new Set() };
  const pending = [...roots];
  for (let next = pending.pop(); next; next = pending.pop()) {
    for (const expression of next.kind === "function" ? referencesIn(next) : expressionsIn(next)) {
      if (expression.kind === "call" && !uses.functions.has(expression.callee)) {
        uses.functions.add(expression.callee);
        pending.push(expression.callee);
      } else if (expression.kind === "name" && !uses.values.has(expression.value)) {
        const { kind, memory, initializer } = expression.value;
        uses.values.add(expression.value);
        if (initializer && (kind === "override" || memory?.space === "private"))
          pending.push(initializer);
        const length = overriddenLength(expression.value.type);
        if (length) pending.push(length);
      }
    }
  }
  return uses;
}

/** Whether it, or anything that it calls, has a loop. */
export function hasLoops(entry: FunctionDeclaration): boolean {
  return loopsOf({ functions: [entry, ...usesOf([entry]).functions] }).length > 0;
}

/** Whether evaluating it once more could change what the shader does. */
export function hasSideEffect(root: Expression): boolean {
  return expressionsIn(root).some((expression) =>
    expression.kind === "call"
      ? functionHasSideEffect(expression.callee)
      : expression.kind === "operation" && builtinHasSideEffect(expression.name),
  );
}

function referencesIn(declaration: FunctionDeclaration): Expression[] {
  return cached(bodyExpressions, declaration, () =>
    contentsOf(declaration).expressions.filter(
      (e) => e.kind === "call" || (e.kind === "name" && isShared(e.value)),
    ),
  );
}

function isShared({ kind, memory }: Value): boolean {
  return kind === "override" || (memory !== undefined && memory.space !== "function");
}

function functionHasSideEffect(declaration: FunctionDeclaration): boolean {
  return cached(knownEffects, declaration, () =>
    contentsOf(declaration).statements.some(
      (statement) =>
        statement.kind === "discard" ||
        (statement.kind === "assign" &&
          statement.target !== undefined &&
          !isOwnVariable(statement.target)) ||
        rootsOf(statement).some(hasSideEffect),
    ),
  );
}

function isOwnVariable(place: Expression): boolean {
  const root = accessChain(place).at(-1);
  return root?.kind === "name" && root.value.memory?.space === "function";
}
