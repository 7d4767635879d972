import type {
  Block,
  Expression,
  FunctionDeclaration,
  Loop,
  Statement,
  Value,
} from "../language/program";
import type { ExpressionSyntax } from "../language/syntax";
import { accessChain, childrenOf, rootsOf } from "../language/walk";
import type { Span } from "../text/span";

/** A statement as an annotation sees it: a `for` header is one, and so is an `else if`. */
export interface Site {
  readonly statement: Statement;
  /** Its own text, which for a statement with a block is only the header. */
  readonly span: Span;
  /** The statement's position. An `else if` has that of the `if` which it continues. */
  readonly block: Block;
  readonly index: number;
  readonly isElseIf: boolean;
  readonly depth: number;
}

/** One appearance of an expression or a declared name in a statement's text. */
export interface Occurrence {
  readonly syntax: ExpressionSyntax;
  readonly site: Site;
  /** The statement that holds it, which in a `for` header is the initializer or the update. */
  readonly part: Statement;
  /** `target` is all that is declared or assigned, and `whole` is what the target is a part of. */
  readonly role: "target" | "whole" | "read";
  /** The expression itself, then each one around it. Empty for a declared name. */
  readonly chain: readonly Expression[];
}

export function sitesIn(block: Block, depth = 0, sites: Site[] = []): Site[] {
  for (const [index, outermost] of block.statements.entries()) {
    if (outermost.kind === "block") {
      sitesIn(outermost, depth + 1, sites);
      continue;
    }
    for (let statement: Statement | undefined = outermost; statement;) {
      const bodies = childrenOf(statement).filter((child) => child.kind === "block");
      const isElseIf = statement !== outermost;
      sites.push({
        statement,
        span: headerOf(statement, bodies[0]),
        block,
        index,
        isElseIf,
        depth,
      });
      for (const body of bodies) sitesIn(body, depth + 1, sites);
      statement =
        statement.kind === "if" && statement.otherwise?.kind === "if"
          ? statement.otherwise
          : undefined;
    }
  }
  return sites;
}

/** In source order, an expression before those inside it. */
export function occurrencesIn(site: Site): Occurrence[] {
  const found: Occurrence[] = [];
  for (const part of partsOf(site.statement)) {
    if (part.kind === "declare") {
      found.push({ syntax: part.declared.nameSyntax, site, part, role: "target", chain: [] });
    }
    const written = part.kind === "assign" && part.target ? accessChain(part.target) : [];
    const visit = (expression: Expression, around: readonly Expression[]): void => {
      const { syntax } = expression;
      const chain = [expression, ...around];
      const role =
        expression === written[0] ? "target" : written.includes(expression) ? "whole" : "read";
      // The 1 that `i++` adds has no text.
      if (syntax.span.end > syntax.span.start) found.push({ syntax, site, part, role, chain });
      for (const operand of expression.operands) visit(operand, chain);
    };
    for (const root of rootsOf(part)) visit(root, []);
  }
  return found.sort((a, b) => a.syntax.span.start - b.syntax.span.start);
}

/** The statement, with the initializer and update of a `for` header. */
export function partsOf(statement: Statement): Statement[] {
  if (statement.kind !== "loop") return [statement];
  return [statement.initializer, statement, statement.update].filter((part) => part !== undefined);
}

export function counterOf({ initializer }: Loop): Value | undefined {
  return initializer?.kind === "declare" ? initializer.declared : undefined;
}

export function functionHeader({ span, body }: FunctionDeclaration): Span {
  return { ...span, end: body.span.start };
}

function headerOf(statement: Statement, firstBody: Block | undefined): Span {
  if (statement.kind === "switch")
    return { ...statement.span, end: statement.value.syntax.span.end };
  return firstBody ? { ...statement.span, end: firstBody.span.start } : statement.span;
}
