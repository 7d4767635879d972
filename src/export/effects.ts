import { usesOf } from "../language/flow";
import type { Expression, Statement } from "../language/program";
import { expressionsIn, rootsOf, statementsIn } from "../language/walk";
import { builtinHasSideEffect } from "../ops/builtins/resources";
import { typeName } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import { type Edit, insertion } from "../text/edits";
import { at } from "../text/lists";

/** For each atomic update, the u32 and the i32 that leave its target as it is. */
const NEUTRAL: Partial<Record<string, readonly [string, string]>> = {
  atomicAdd: ["0u", "0i"],
  atomicSub: ["0u", "0i"],
  atomicOr: ["0u", "0i"],
  atomicXor: ["0u", "0i"],
  atomicAnd: ["0xffffffffu", "-1i"],
  atomicMax: ["0u", "i32(-2147483648)"],
  atomicMin: ["0xffffffffu", "2147483647i"],
};

/** The statement, those within it, and those of every function that it calls. */
export function statementsRunBy(statement: Statement): Statement[] {
  const own = statementsIn(statement);
  const called = [...usesOf(own.flatMap(rootsOf)).functions];
  return [...own, ...called.flatMap(({ body }) => statementsIn(body))];
}

/** Whether it can change a buffer or a texture. */
export function writesMemory(statement: Statement): boolean {
  return statementsRunBy(statement).some((own) => isStore(own) || updatesIn(own).length > 0);
}

/**
 * Keeps a run on the chosen pixel's behalf from writing to memory, and `discard` from making holes in
 * the label. Throws a SourceError for a write that cannot be held back.
 */
export function holdBackEffects(body: Statement, code: string): Edit[] {
  const statements = statementsRunBy(body);
  const inHeaders = new Set(
    statements.flatMap((own) => (own.kind === "loop" ? [own.initializer, own.update] : [])),
  );
  return statements.flatMap((statement) => {
    const { span } = statement;
    const guarded = (condition: string): Edit[] => {
      const end = code.indexOf(";", span.end - 1);
      return [insertion(span.start, `if ${condition} { `, span), replacing(end, "; }")];
    };
    if (statement.kind === "discard") return guarded("lens_may_discard()");
    if (!isStore(statement)) return updatesIn(statement).flatMap((own) => neutralized(own, code));
    if (!inHeaders.has(statement)) return guarded("lens_may_write");
    throw new SourceError(
      "The label would repeat this write to memory. Move it out of the `for` header.",
      span,
    );
  });
}

function isStore(statement: Statement): boolean {
  if (statement.kind === "call") return isUpdate(statement.value);
  return statement.kind === "assign" && statement.target?.memory?.space === "storage";
}

function isUpdate(expression: Expression): boolean {
  return expression.kind === "operation" && builtinHasSideEffect(expression.name);
}

function updatesIn(statement: Statement): Expression[] {
  return rootsOf(statement)
    .flatMap((root) => expressionsIn(root))
    .filter(isUpdate);
}

function neutralized(update: Expression, code: string): Edit[] {
  const name = update.kind === "operation" ? update.name : "";
  const neutral = NEUTRAL[name]?.[Number(typeName(update.type) === "i32")];
  if (!neutral) {
    const message = `The label would repeat this \`${name}\`, and its result is used. Export one value in the squeeze encoding instead.`;
    throw new SourceError(message, update.syntax.span);
  }
  const { span } = at(update.operands, 1).syntax;
  const next = span.end + code.slice(span.end).search(/\S/);
  return [
    insertion(span.start, `select(${neutral}, `, span),
    replacing(next, `, lens_may_write)${code.charAt(next)}`),
  ];
}

/** Unlike an insertion, this comes after any tap that ends here, and before any that starts next. */
function replacing(offset: number, text: string): Edit {
  return { start: offset, end: offset + 1, text };
}
