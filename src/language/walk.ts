import { memberStart, scalarCount } from "../ops/types";
import { cached } from "../text/cached";
import { at, joined } from "../text/lists";
import type { Expression, FunctionDeclaration, Loop, Program, Statement } from "./program";

/** The statements directly inside this one, a `for` header's included. */
export function childrenOf(statement: Statement): Statement[] {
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

function present<Part>(...parts: (Part | undefined)[]): Part[] {
  return parts.filter((part) => part !== undefined);
}

/** All that is in a function's body, each before what is within it. */
export interface Contents {
  readonly statements: readonly Statement[];
  readonly expressions: readonly Expression[];
}

const knownContents = new WeakMap<FunctionDeclaration, Contents>();

/** Walked once, since a dozen passes go over each function at every edit. */
export function contentsOf(declaration: FunctionDeclaration): Contents {
  return cached(knownContents, declaration, () => {
    const statements = statementsIn(declaration.body);
    const expressions: Expression[] = [];
    for (const statement of statements) evaluatedBy(statement, expressions);
    return { statements, expressions };
  });
}

export function statementsOf(functions: readonly FunctionDeclaration[]): Statement[] {
  return joined(functions.map((declaration) => contentsOf(declaration).statements));
}

export function expressionsOf(functions: readonly FunctionDeclaration[]): Expression[] {
  return joined(functions.map((declaration) => contentsOf(declaration).expressions));
}

/** Every expression that the statement itself evaluates. */
export function evaluatedBy(statement: Statement, found: Expression[] = []): Expression[] {
  for (const root of rootsOf(statement)) expressionsIn(root, found);
  return found;
}

/** The statement and all those within it, each before its own children. */
export function statementsIn(statement: Statement, found: Statement[] = []): Statement[] {
  found.push(statement);
  for (const child of childrenOf(statement)) statementsIn(child, found);
  return found;
}

/** The outermost expressions that the statement itself evaluates, in source order. */
export function rootsOf(statement: Statement): Expression[] {
  switch (statement.kind) {
    case "declare":
      return present(statement.declared.initializer);
    case "assign":
      return present(statement.target, statement.value);
    case "if":
    case "loop":
      return present(statement.condition);
    default:
      return "value" in statement ? present(statement.value) : [];
  }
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
  return statementsOf(functions).filter((statement) => statement.kind === "loop");
}
