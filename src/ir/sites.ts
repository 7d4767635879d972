import type { FunctionDeclaration, Statement, Value } from "../language/program";
import type { Viewpoint } from "../language/scope";
import { statementsIn } from "../language/walk";
import type { Span } from "../text/span";
import type { Slot } from "./code";
import type { Binding, Lowering } from "./context";

/** One routine's names. A function that is lowered twice has two of these. */
export interface Owner {
  readonly declaration: FunctionDeclaration;
  /** Its parameters and then its locals, in source order. A `const` has no binding. */
  readonly locals: Map<Value, Binding | undefined>;
  readonly result: readonly Slot[];
}

/** A point of the source that a trace notes each time that control passes it. */
export interface Site {
  /** At a `return` the result is known. A `quiet` site is no step: it only places a hazard. */
  readonly kind: "statement" | "condition" | "return" | "quiet";
  readonly span: Span;
  readonly from: Viewpoint;
  /** Absent before the entry point is called. */
  readonly owner?: Owner;
}

/** Given to a lowering, which fills it in. */
export interface Stepping {
  readonly sites: Site[];
  /** What was lowered, so that an expression can be lowered beside it later. */
  context?: Lowering;
}

export function markSite({ stepping, builder }: Lowering, site: Site): void {
  if (stepping) builder.emit({ kind: "site", site: stepping.sites.push(site) - 1 });
}

/** The text to stop at, or nothing for a statement whose parts are the steps. */
export function stopOf(statement: Statement): Span | undefined {
  const { span } = statement;
  switch (statement.kind) {
    case "block":
    case "const_assert":
      return undefined;
    case "if":
      return { ...span, end: statement.body.span.start };
    case "switch":
      return { ...span, end: statement.value.syntax.span.end };
    case "loop":
      return (statement.initializer ?? statement.condition)
        ? undefined
        : { ...span, end: statement.body.span.start };
    default:
      return span;
  }
}

/** A later lowering of the same function binds its names anew, so they are kept now. */
export function keepLocals({ stepping, bindings }: Lowering, { declaration, locals }: Owner): void {
  if (!stepping) return;
  const declared = statementsIn(declaration.body).flatMap((statement) =>
    statement.kind === "declare" ? statement.declared : [],
  );
  for (const value of [...declaration.parameters, ...declared])
    locals.set(value, bindings.get(value));
}
