import { memberStart, scalarCount } from "../ops/types";
import { at } from "../text/lists";
import type { Expression, Loop, Program, Statement } from "./program";

/** The statements directly inside this one, a `for` header's included. */
export function childrenOf(statement: Statement): Statement[] {
  const present = (...parts: (Statement | undefined)[]): Statement[] =>
    parts.filter((part) => part !== undefined);
  switch (statement.kind) {
    case "block":
      return statement.statements;
    case "if":
      return present(statement.body, statement.otherwise);
    case "switch":
      return statement.clauses.map((clause) => clause.body);
    case "loop":
      return present(statement.initializer, statement.update, statement.body, statement.continuing);
    default:
      return [];
  }
}

/** The statement and all those within it, each before its own children. */
export function statementsIn(statement: Statement, found: Statement[] = []): Statement[] {
  found.push(statement);
  for (const child of childrenOf(statement)) statementsIn(child, found);
  return found;
}

/** The outermost expressions that the statement itself evaluates, in source order. */
export function rootsOf(statement: Statement): Expression[] {
  const roots = [
    "target" in statement ? statement.target : undefined,
    "value" in statement ? statement.value : undefined,
    "condition" in statement ? statement.condition : undefined,
    "declared" in statement ? statement.declared.initializer : undefined,
  ];
  return roots.filter((root) => root !== undefined);
}

/** The expression and all those within it, each before its own operands. */
export function expressionsIn(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  for (const operand of expression.operands) expressionsIn(operand, found);
  return found;
}

/** `a.b[i].c`, then `a.b[i]`, `a.b` and `a`: the wholes that an expression is a part of. */
export function accessChain(expression: Expression): Expression[] {
  const [base] = expression.operands;
  const isAccess = ["index", "member", "swizzle", "dereference"].includes(expression.kind);
  return isAccess && base ? [expression, ...accessChain(base)] : [expression];
}

/** Where the accessed part starts in its whole's flat value, if that is known before the shader runs. */
export function staticStart(access: Expression): number | undefined {
  if (access.kind === "swizzle")
    return access.components.length === 1 ? access.components[0] : undefined;
  const { type } = at(access.operands, 0);
  const whole = type.kind === "pointer" ? type.target : type;
  if (access.kind === "member" && whole.kind === "struct")
    return memberStart(whole.members, access.index);
  const index = access.operands[1]?.constant;
  return index && Number(index[0]) * scalarCount(access.type);
}

/** In source order, which is how both engines number them. */
export function loopsOf({ functions }: Pick<Program, "functions">): Loop[] {
  return functions
    .flatMap(({ body }) => statementsIn(body))
    .filter((statement) => statement.kind === "loop");
}
