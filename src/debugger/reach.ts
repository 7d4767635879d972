import { hurried, sceneToTry } from "../cpu/patience";
import { CpuRenderer } from "../cpu/renderer";
import { finish } from "../cpu/work";
import { UsageError } from "../headless/errors";
import type { FunctionDeclaration } from "../language/program";
import { rootsOf } from "../language/walk";
import { BOOL } from "../ops/types";
import { placeAtPoint, placeBefore, snippetAt } from "../prints/place";
import type { Placement, Print } from "../prints/print";
import { sitesIn } from "../prints/sites";
import type { Reach } from "../protocol/debug";
import type { Scene } from "../scene/scene";
import { type ValueFrame, planValue } from "../scene/value-frame";
import type { Shader } from "../shader/prepare";
import { stagedPrints } from "../shader/staged";
import { openFile, optionsFor } from "./debuggee";
import type { ReachQuestion } from "./messages";

/** Draws the traced picture on the CPU with a print at the statement, and keeps where it was hit. */
export function findReach({ launch, start, file, line }: ReachQuestion): Reach {
  const opened = openFile(launch);
  const shader = opened.requireShader();
  const { program, scene, vertexRunaways } = shader;
  const within = program.functions.find(({ span }) => span.start <= start && start < span.end);
  if (!within) throw new UsageError("This step is in no function.");
  const span = { file: program.file, start, end: start };
  const placement = placementAt(shader, within, start);
  const print: Print = {
    file,
    line,
    expression: "true",
    code: "true",
    type: BOOL,
    span,
    placement,
    within,
  };
  const prints = { prints: [print], assertions: [] };
  const plan = planValue(scene, stagedPrints(program, scene, [print]), { print: 0, hit: "first" });
  const options = optionsFor(shader, opened.moment);
  const draw = (own: Scene): ValueFrame | undefined =>
    finish(new CpuRenderer(program, own, opened.moment, prints, options).valuing(plan));
  const frame = draw(sceneToTry(scene, vertexRunaways)) ?? draw(hurried(scene));
  if (!frame) throw new UsageError("The picture's loops run too long.");
  const marks = Uint8Array.from(frame.counts, (count) => Number(count > 0));
  const count = marks.reduce((sum, mark) => sum + mark, 0);
  return { marks, count, isCapped: frame.cappedLoops.length > 0 };
}

/** Just before the annotation, statement or part of a loop's header that starts there. */
function placementAt(
  { prints, assertions }: Shader,
  { body, span }: FunctionDeclaration,
  start: number,
): Placement {
  const asked = { text: "true", span };
  const { placement } = [...prints, ...assertions].find((own) => own.span.start === start) ?? {};
  if (placement?.kind === "point") return placeAtPoint(asked, placement.block, placement.index);
  for (const site of sitesIn(body)) {
    const { statement } = site;
    const { initializer, condition, update } = statement.kind === "loop" ? statement : {};
    if (statement.span.start === start || initializer?.span.start === start)
      return placeBefore(asked, site);
    const carrier =
      condition?.syntax.span.start === start
        ? condition
        : update?.span.start === start && rootsOf(update).at(-1);
    if (carrier)
      return { kind: "with", carrier, value: snippetAt(asked, { scope: body.scope, offset: 0 }) };
  }
  return placeAtPoint(asked, body, body.statements.length);
}
