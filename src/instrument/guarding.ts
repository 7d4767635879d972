import { hasLoops } from "../language/flow";
import type { Expression, FunctionDeclaration } from "../language/program";
import { needsQuad } from "../ops/builtins/collective";
import { snippetsReached } from "../prints/print";
import { loopBudget } from "../scene/scene";
import { expressionsReached } from "../scene/usage";
import type { Shader } from "../shader/prepare";
import type { Guarding } from "./instrumented";
import { NO_PASSES, boundOfCalls, passBound } from "./loop-bounds";
import { isBarrierCall } from "./steering";

/** `snippets` are what the stage evaluates for prints: all that it reaches, unless it cannot log. */
export function guardingOf(
  { scene: { loopLimit }, prints }: Shader,
  entry: FunctionDeclaration,
  snippets: readonly Expression[] = snippetsReached(entry, prints),
): Guarding {
  const { together, longest } = hasLoops(entry) ? passBound(entry.body) : NO_PASSES;
  const isBounded = longest <= loopLimit && together <= loopBudget(loopLimit);
  if (isBounded && snippets.every((snippet) => boundOfCalls(snippet).together === 0)) return "none";
  // A helper invocation cannot say that it was stopped, and its neighbours' derivatives depend on it.
  const isCollective = expressionsReached(entry).some(
    (own) => isBarrierCall(own) || (own.kind === "operation" && needsQuad(own.name)),
  );
  return isCollective ? "exact" : "quick";
}
