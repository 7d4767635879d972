import type { Loop } from "../language/program";
import { loopBudget } from "../scene/scene";
import type { Diagnostic } from "../text/diagnostic";

export function loopWarning({ span, body }: Loop, limit: number): Diagnostic {
  const [one, all] = [limit, loopBudget(limit)].map((count) => count.toLocaleString("en-US"));
  const message =
    `This loop was stopped, so what follows it is not what the shader would compute. ` +
    `A loop may make ${one ?? ""} passes, and all loops together ${all ?? ""}.`;
  return { severity: "warning", message, span: { ...span, end: body.span.start + 1 } };
}
