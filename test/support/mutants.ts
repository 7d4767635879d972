import { toProblem, writtenFiles } from "../../src/dialects/places";
import type { Reader } from "../../src/dialects/reader";
import { planIncludes } from "../../src/extension/fixes/includes";
import { planSupply } from "../../src/extension/fixes/supply";
import { undeclaredName } from "../../src/extension/fixes/undeclared";
import { planSave } from "../../src/extension/inputs/save-plan";
import { setLinesOf } from "../../src/extension/inputs/set-lines";
import { planPrints } from "../../src/extension/prints/plan";
import { PICTURE } from "../../src/headless/needs";
import { planAssertion } from "../../src/prints/add-assertion";
import { peekAt, peekOnLine } from "../../src/prints/peek";
import { planRemoval, planRemovalAt } from "../../src/prints/remove";
import { invocationCounts, volumeOf } from "../../src/scene/dispatch";
import { type Scene } from "../../src/scene/scene";
import { turnsOf } from "../../src/scene/turns";
import { gather } from "../../src/shader/gather";
import { type Prepared, type Shader, prepare } from "../../src/shader/prepare";
import { SourceError, hasError } from "../../src/text/diagnostic";
import { DebugClient } from "./debug-client";
import { STAGES, TINY } from "./every-stage";

type Roll = (sides: number) => number;

/** What only a slip of ours puts in a message. */
const GARBLED =
  /\bundefined\b|No item|\[object|\bNaN\b elements|is not a function|Cannot read prop|call stack/;

/**
 * Does with a text all that the editor and the command line would, and gives whether it runs.
 * Throws if anything but a clear refusal comes of it.
 */
export async function exercise(
  file: string,
  text: string,
  reader: Reader,
  roll: Roll,
): Promise<boolean> {
  const { request, source } = gather(
    { file, text, loopLimit: 8, surroundings: { size: TINY } },
    reader,
  );
  const prepared = prepare(request, source);
  requireClear(prepared);
  edit(prepared, roll);
  if (prepared.shader) await run(prepared.shader, roll);
  return Boolean(prepared.shader);
}

function requireClear({ source, diagnostics, obstacle, shader }: Prepared): void {
  if (Boolean(shader) === (hasError(diagnostics) || Boolean(obstacle)))
    throw new Error("There must be a shader or a reason, and not both.");
  for (const diagnostic of [...diagnostics, ...(obstacle ? [obstacle] : [])]) {
    const { file, line, column, endLine, endColumn, message } = toProblem(source, diagnostic);
    const lines = writtenFiles(source).find((own) => own.file === file)?.lines;
    const isInOrder = line < endLine || (line === endLine && column <= endColumn);
    if (!lines || !isInOrder || !(column >= 1) || !(endLine <= lines.count))
      throw new Error(`This has no place in a file: ${message}`);
    if (GARBLED.test(message.replace(/`[^`]*`/g, "")))
      throw new Error(`This is garbled: ${message}`);
  }
}

function orRefusal(work: () => unknown): void {
  try {
    work();
  } catch (error) {
    if (!(error instanceof SourceError) || GARBLED.test(error.message.replace(/`[^`]*`/g, "")))
      throw error;
  }
}

/** What the editor works out for a cursor, a command or a quick fix. */
function edit(prepared: Prepared, roll: Roll): void {
  const { request, source, program, diagnostics, shader } = prepared;
  const spanIn = ({ length }: string) => {
    const start = roll(length + 1);
    return { file: source.file, start, end: Math.min(length, start + roll(2) * roll(30)) };
  };
  const cursor = spanIn(source.text);
  planRemoval(source);
  planRemovalAt(source, cursor);
  setLinesOf(prepared);
  const [name] = diagnostics.flatMap((diagnostic) => undeclaredName(diagnostic) ?? []);
  if (name) {
    planSupply(request.text, name);
    planIncludes(request.text, name, [{ path: "other.wgsl", text: source.text }]);
  }
  if (!program) return;
  orRefusal(() => planPrints(request, request.text, [spanIn(request.text)]));
  orRefusal(() => planAssertion(program, source, cursor));
  const peek = roll(2) ? peekAt(program, source, cursor) : peekOnLine(source, cursor.start);
  const peeked = prepare({ ...request, peek });
  requireClear(peeked);
  if (peeked.shader) STAGES.instrument(peeked.shader);
  if (shader) planSave(request, { ...prepared, shader }, {});
}

async function run(shader: Shader, roll: Roll): Promise<void> {
  STAGES.instrument(shader);
  orRefusal(() => STAGES.export(shader));
  if (!PICTURE.isMet(shader) || isCostly(shader.scene)) return;
  for (const stage of [STAGES.probe, STAGES.frame, STAGES.proof]) orRefusal(() => stage(shader));
  // These two take as long as all the rest.
  if (roll(4) === 0) orRefusal(() => STAGES.check(shader, 5));
  if (roll(4) > 0) return;
  const client = new DebugClient();
  await client.send("launch", {
    request: shader.request,
    moment: TINY,
    subject: { pixel: [0, 0] },
  });
  for (const command of ["configurationDone", "stepIn", "continue", "stepBack", "stackTrace"])
    await client.send(command);
}

/** A dispatch of a fixed size does not shrink with the picture. */
function isCostly(scene: Scene): boolean {
  const turns = scene.kind === "compute" ? turnsOf(scene) : [];
  return turns.reduce((sum, turn) => sum + volumeOf(invocationCounts(turn.scene, TINY)), 0) > 4096;
}
