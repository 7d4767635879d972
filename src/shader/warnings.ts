import type { Loop, Program } from "../language/program";
import { expressionsIn } from "../language/walk";
import { isDerivative } from "../ops/builtins/collective";
import { type Print, canRunIn, snippetsOf } from "../prints/print";
import { type Scene, loopBudget } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import type { Diagnostic } from "../text/diagnostic";
import { at } from "../text/lists";
import { entriesOf, stagedPrints } from "./staged";

export function loopWarning(
  { span, body }: Loop,
  limit: number,
  together = loopBudget(limit),
): Diagnostic {
  const [one, all] = [limit, together].map((count) => count.toLocaleString("en-US"));
  const message =
    `This loop was stopped, so what follows it is not what the shader would compute. ` +
    `A loop may make ${one ?? ""} passes, and all loops together ${all ?? ""}.`;
  return { severity: "warning", message, span: { ...span, end: body.span.start + 1 } };
}

/** For a report that `followsStop`. */
export const AFTER_STOP =
  "A loop was stopped in another invocation. This one may have read what that one wrote, so its values may not be what the shader would compute.";

export function afterStopWarning(program: Program, entry: string): Diagnostic {
  const { span } = entryPoint(program, entry).nameSyntax;
  return { severity: "warning", message: AFTER_STOP, span };
}

/** What a reader of a sound print should know of it. */
export function printNotes(program: Program, scene: Scene, prints: readonly Print[]): Diagnostic[] {
  const main = at(entriesOf(program, scene), 0);
  const hasPasses = scene.kind === "compute" && (scene.passes?.length ?? 1) > 1;
  const never = hasPasses ? "no pass calls" : `\`${scene.entry}\` never calls`;
  const staged = stagedPrints(program, scene, prints);
  return prints.flatMap((print, index) => {
    const { within, span, placement } = print;
    const isUnreached = at(staged, index).stages.length === 0;
    if (isUnreached && !canRunIn(print, "vertex")) {
      const message = "This print needs a derivative, and no fragment stage reaches it.";
      return { severity: "info", message, span };
    }
    if (within && isUnreached) {
      const message = `Nothing reaches this print: ${never} \`${within.name}\`.`;
      return { severity: "info", message, span };
    }
    // No compiler checks the uniformity of what only a print evaluates.
    const isNested = placement.kind !== "point" || placement.block !== main.body;
    const differentiates = snippetsOf([print])
      .flatMap((root) => expressionsIn(root))
      .some((expression) => expression.kind === "operation" && isDerivative(expression.name));
    if (!isNested || !differentiates) return [];
    const message =
      "This derivative means something only where all four pixels of a quad reach it.";
    return { severity: "info", message, span };
  });
}
