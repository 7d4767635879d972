import type { Expression, FunctionDeclaration } from "../language/program";
import { usesOf } from "../language/flow";
import { expressionsIn, rootsOf, statementsIn } from "../language/walk";
import { needsQuad } from "../ops/builtins/collective";
import { snippetsReached } from "../prints/print";
import { loopBudget } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import type { Guarding } from "./instrumented";
import { ofCalls, passBound } from "./loop-bounds";
import { Steering } from "./steering";

/** `snippets` are what the stage evaluates for prints: all that it reaches, unless it cannot log. */
export function guardingOf(
  { scene: { loopLimit }, prints }: Shader,
  entry: FunctionDeclaration,
  snippets: readonly Expression[] = snippetsReached(entry, prints),
): Guarding {
  const { together, longest } = passBound(entry.body);
  const isBounded = longest <= loopLimit && together <= loopBudget(loopLimit);
  if (isBounded && snippets.every((snippet) => ofCalls(snippet).together === 0)) return "none";
  // A helper invocation cannot say that it was stopped, and its neighbours' derivatives depend on it.
  const differentiates = [entry, ...usesOf([entry]).functions]
    .flatMap(({ body }) => statementsIn(body))
    .flatMap(rootsOf)
    .flatMap((root) => expressionsIn(root))
    .some((own) => own.kind === "operation" && needsQuad(own.name));
  return differentiates || new Steering([]).waits(entry.body) ? "exact" : "quick";
}
