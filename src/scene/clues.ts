import type { Expression, Program, Value } from "../language/program";
import { expressionsOf, statementsOf, staticStart } from "../language/walk";
import { leadingScalar } from "../ops/conversion";
import { isFloat, isInteger, scalarCount } from "../ops/types";
import { at, times } from "../text/lists";

/** What the shader's use of one scalar of an input says about it. */
export interface Clue {
  /** The narrowest local that is a copy of it, as `time` is in `let time = params.a.z`. */
  copy?: { readonly local: Value; readonly component: number };
  /** The first constant that it is tested against with `==`. */
  equals?: number;
  /** Whether it is cut to an integer, as a count that the host sends as a float is. */
  isCount?: boolean;
  /** Whether a loop runs for as long as something is below it. */
  endsLoop?: boolean;
}

/** For each input, the clues to its scalars, by their place in its flat value. */
export function gatherClues(program: Program, inputs: readonly Value[]): Map<Value, Clue[]> {
  const clues = new Map(
    inputs.map((input) => [input, times(scalarCount(input.type), (): Clue => ({}))]),
  );
  if (inputs.length === 0) return clues;
  const held = new Map<Value, (Clue | undefined)[]>(clues);

  /** For each scalar of the expression, the input's scalar that it is a plain copy of. */
  const sourcesOf = (expression: Expression): (Clue | undefined)[] => {
    const { kind, operands, type } = expression;
    if (expression.constant) return [];
    if (kind === "name") return held.get(expression.value) ?? [];
    const [first] = operands;
    if (kind === "construct" && type.kind !== "array") {
      const parts = operands.map(sourcesOf);
      return parts.every((part) => part.length > 0) ? parts.flat() : [];
    }
    if (!first || !["swizzle", "member", "index"].includes(kind)) return [];
    const whole = sourcesOf(first);
    if (whole.length === 0) return [];
    if (kind === "swizzle") return expression.components.map((component) => whole[component]);
    const start = staticStart(expression);
    return start === undefined ? [] : whole.slice(start, start + scalarCount(type));
  };

  for (const statement of statementsOf(program.functions)) {
    if (statement.kind === "declare" && statement.declared.initializer) {
      const local = statement.declared;
      const sources = sourcesOf(statement.declared.initializer);
      held.set(local, sources);
      if (
        sources.length === scalarCount(local.type) &&
        ["scalar", "vector"].includes(local.type.kind)
      ) {
        for (const [component, clue] of sources.entries()) {
          if (clue && (!clue.copy || sources.length < scalarCount(clue.copy.local.type)))
            clue.copy = { local, component };
        }
      }
    }
    const condition = statement.kind === "loop" ? statement.condition : undefined;
    if (condition?.kind === "operation" && /^<=?$/.test(condition.name)) {
      const [clue] = sourcesOf(at(condition.operands, 1));
      if (clue) clue.endsLoop = true;
    }
  }

  for (const use of expressionsOf(program.functions)) {
    const name = use.kind === "operation" ? use.name : undefined;
    const isCast = use.kind === "construct" && use.type.kind === "scalar";
    if (!isCast && name !== "==" && name !== "floor" && name !== "round") continue;
    const [first, second] = use.operands;
    const [clue] = first?.type.kind === "scalar" ? sourcesOf(first) : [];
    if (!first || !clue) continue;
    if (isCast) clue.isCount ||= isFloat(leadingScalar(first.type)) && isInteger(use.type.scalar);
    else if (name !== "==") clue.isCount = true;
    else if (second?.constant) clue.equals ??= Number(at(second.constant, 0));
  }
  return clues;
}
