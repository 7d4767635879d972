import { needsQuad } from "../ops/builtins/collective";
import { SourceError } from "../text/diagnostic";
import type { Span } from "../text/span";
import { usesOf } from "./flow";
import type { Expression, FunctionDeclaration, Stage } from "./program";
import { contentsOf } from "./walk";

/** Checks that an entry point reaches nothing that belongs to another stage. */
export function checkStage(entry: FunctionDeclaration): void {
  if (!entry.stage) return;
  const require = (stage: Stage, what: string, span: Span): void => {
    if (stage === entry.stage) return;
    const message = `Only a ${stage} stage can use \`${what}\`, but \`${entry.name}\` reaches it.`;
    throw new SourceError(message, span);
  };
  for (const { statements, expressions } of [entry, ...usesOf([entry]).functions].map(contentsOf)) {
    for (const { kind, span } of statements)
      if (kind === "discard") require("fragment", kind, span);
    for (const expression of expressions) {
      const owner = ownerOf(expression);
      if (owner) require(owner.stage, owner.name, expression.syntax.span);
    }
  }
}

function ownerOf(expression: Expression): { stage: Stage; name: string } | undefined {
  if (expression.kind === "name" && expression.value.memory?.space === "workgroup")
    return { stage: "compute", name: expression.value.name };
  if (expression.kind !== "operation") return undefined;
  const { name } = expression;
  if (name.endsWith("Barrier")) return { stage: "compute", name };
  return needsQuad(name) ? { stage: "fragment", name } : undefined;
}
