import { builtinHasSideEffect } from "../ops/builtins/resources";
import type { Expression, FunctionDeclaration, Statement, Value } from "./program";
import { accessChain, childrenOf, expressionsIn, rootsOf, statementsIn } from "./walk";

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
      }
    }
  }
  return uses;
}

export function reaches(caller: FunctionDeclaration, callee: FunctionDeclaration): boolean {
  return usesOf([caller]).functions.has(callee);
}

/** Whether evaluating it once more could change what the shader does. */
export function hasSideEffect(root: Expression): boolean {
  return expressionsIn(root).some((expression) =>
    expression.kind === "call"
      ? functionHasSideEffect(expression.callee)
      : expression.kind === "operation" && builtinHasSideEffect(expression.name),
  );
}

/** Whether control can reach the end of the statement. */
export function canFallThrough(statement: Statement): boolean {
  switch (statement.kind) {
    case "return":
    case "continue":
      return false;
    case "break":
      return statement.value !== undefined;
    case "block":
      return statement.statements.every(canFallThrough);
    case "if":
      return !statement.otherwise || childrenOf(statement).some(canFallThrough);
    case "switch":
      return childrenOf(statement).some((body) => canFallThrough(body) || canBreak(body));
    case "loop":
      return statement.condition !== undefined || childrenOf(statement).some(canBreak);
    default:
      return true;
  }
}

function canBreak(statement: Statement): boolean {
  if (statement.kind === "loop" || statement.kind === "switch") return false;
  if (statement.kind !== "block")
    return statement.kind === "break" || childrenOf(statement).some(canBreak);
  const end = statement.statements.findIndex((inner) => !canFallThrough(inner));
  return statement.statements.slice(0, end < 0 ? undefined : end + 1).some(canBreak);
}

function referencesIn(declaration: FunctionDeclaration): Expression[] {
  let references = bodyExpressions.get(declaration);
  if (!references) {
    const all = statementsIn(declaration.body)
      .flatMap(rootsOf)
      .flatMap((root) => expressionsIn(root));
    references = all.filter((e) => e.kind === "call" || (e.kind === "name" && isShared(e.value)));
    bodyExpressions.set(declaration, references);
  }
  return references;
}

function isShared({ kind, memory }: Value): boolean {
  return kind === "override" || (memory !== undefined && memory.space !== "function");
}

function functionHasSideEffect(declaration: FunctionDeclaration): boolean {
  let effect = knownEffects.get(declaration);
  if (effect === undefined) {
    effect = statementsIn(declaration.body).some(
      (statement) =>
        statement.kind === "discard" ||
        (statement.kind === "assign" &&
          statement.target !== undefined &&
          !isOwnVariable(statement.target)) ||
        rootsOf(statement).some(hasSideEffect),
    );
    knownEffects.set(declaration, effect);
  }
  return effect;
}

function isOwnVariable(place: Expression): boolean {
  const root = accessChain(place).at(-1);
  return root?.kind === "name" && root.value.memory?.space === "function";
}
