import { basename } from "node:path";
import { toProblem } from "../../src/dialects/places";
import { ownText } from "../../src/dialects/source";
import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { withoutPrimitiveIndex } from "../../src/instrument/primitive-index";
import { resultFields } from "../../src/scene/fields";
import { entryPoint } from "../../src/scene/stages";
import { type ShaderRequest, prepare } from "../../src/shader/prepare";
import { hasError, messageOf } from "../../src/text/diagnostic";
import { applyEdits } from "../../src/text/edits";
import { everyPrint } from "../support/every-print";
import { differingShare } from "../support/pictures";
import { uninstrumented } from "../support/uninstrumented";
import { compareEngines, CPU_MOMENT } from "./agreement";
import { canVary, COLORFUL, coverageOf, FLAT, hasSeveralColors, PICTURE_MOMENT } from "./colors";
import { checkProof } from "./proofs";

/** Not square, so that swapped axes show, and not at time 0, where many animations are blank. */
const MOMENT = { width: 128, height: 64, time: 1.5 };
const MIDDLE = [64, 32];

/** A few units in the last place, for a compiler that orders its arithmetic differently. */
const ROUNDING = 1e-5;

/** In the order that a shader passes them. To miss one that is excused is no fault of WGSL Lens. */
export const STEPS = [
  { name: "links, and compiles", run: compileLinked, isExcused: true },
  { name: "is read without error", run: read },
  { name: "has a scene", run: requireScene, isExcused: true },
  { name: "runs untouched on the GPU", run: runUntouched },
  { name: "draws a large picture", run: judgeColors, group: "colors" },
  { name: "answers with every let and var printed", run: printAll, group: "prints" },
  { name: "then gives the same picture", run: comparePictures, group: "prints" },
  { name: "runs on the CPU, or is refused by name", run: compareEngines, group: "cpu" },
  { name: "has proved bounds that hold every pixel", run: checkProof, group: "proof" },
];

/** Takes one shader through the steps, until one fails. Each leaves what it found on the subject. */
export async function examine(device: GPUDevice, request: ShaderRequest, steps = STEPS) {
  const subject = {
    device,
    request,
    notes: [],
    picture: undefined,
    passed: 0,
    reason: undefined,
    hasCrashed: false,
  };
  try {
    for (const { run } of steps) {
      await run(subject);
      subject.passed++;
    }
  } catch (error) {
    subject.reason = messageOf(error);
    subject.hasCrashed = error.constructor !== Error;
  }
  return subject;
}

/** Dawn judges the linked text, so that a fault in reading it is not excused as the file's own. */
async function compileLinked(subject) {
  const { device, request, notes } = subject;
  const plain = (subject.plain = prepare(request));
  const { link } = plain.source;
  if (link && hasError(link.diagnostics)) throw firstError(subject, plain.diagnostics);
  for (const text of link?.notes ?? []) notes.push({ text, isQuiet: true });
  const text = ownText(plain.source);
  device.pushErrorScope("validation");
  const code = applyEdits(text, withoutPrimitiveIndex(text)).text;
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  if (!(await device.popErrorScope())) return;
  if (hasError(plain.diagnostics)) throw firstError(subject, plain.diagnostics);
  const { message, offset: start = 0 } = messages.find(({ type }) => type === "error") ?? {};
  throw fault(subject, { message, span: { file: request.file, start, end: start } });
}

function read(subject) {
  const { plain } = subject;
  if (!plain.shader && !plain.obstacle) throw firstError(subject, plain.diagnostics);
}

function requireScene(subject) {
  if (subject.plain.obstacle) throw fault(subject, subject.plain.obstacle);
}

async function runUntouched(subject) {
  subject.guarded = instrument(subject.plain.shader);
  await using(subject, subject.guarded, async (shader) => {
    subject.frame = await shader.render(MOMENT);
    subject.small = await shader.render(CPU_MOMENT);
  });
}

async function judgeColors(subject) {
  const { plain, guarded, notes } = subject;
  const { pixels: picture } = await using(subject, guarded, (own) => own.render(PICTURE_MOMENT));
  subject.picture = picture;
  if (!canVary(plain.shader)) return;
  const covered = () => using(subject, coverageOf(guarded), (own) => own.render(PICTURE_MOMENT));
  const isColorful =
    hasSeveralColors(picture, picture) || hasSeveralColors(picture, (await covered()).pixels);
  notes.push(isColorful ? { text: COLORFUL, isQuiet: true } : { text: FLAT });
}

async function printAll(subject) {
  const { request, plain } = subject;
  // Bevy's lighting has hundreds of variables, and is the same for every shader that imports it.
  const isNear = ({ file }) => !file || !/\/bevy_\w+[^/]*\/src\//.test(file);
  const extraPrints = everyPrint(plain.program, plain.source).filter(isNear);
  const printed = prepare({ ...request, extraPrints });
  const known = new Set(plain.diagnostics.map(({ message }) => message));
  const refused = printed.diagnostics.find(
    ({ severity, message }) => severity !== "info" && !known.has(message),
  );
  if (refused ?? printed.obstacle) throw fault(subject, refused ?? printed.obstacle);

  const { scene } = printed.shader;
  await using(subject, instrument(printed.shader), async (shader) => {
    const { pixels } = (subject.tapped = await shader.render(MOMENT));
    const { color } = await shader.probe(MOMENT, MIDDLE);
    const start = (MIDDLE[1] * MOMENT.width + MIDDLE[0]) * 4;
    const probed = Float32Array.from(color ?? [0, 0, 0, 0]);
    subject.isProbeTrue = differingShare(probed, pixels.subarray(start, start + 4), ROUNDING) === 0;
    if (scene.geometry) await shader.vertices(MOMENT, [{ vertex: 0, instance: 0 }]);
    if (scene.kind === "compute") await shader.invocation(MOMENT, [0, 0, 0]);
  });
}

async function comparePictures(subject) {
  const { plain, guarded, frame, tapped, notes } = subject;
  const isStopped = frame.cappedLoops.length > 0;
  if (isStopped) notes.push({ text: "has a loop that was stopped" });
  else if (!subject.isProbeTrue) throw new Error("a probe gives another colour than the picture");

  const isAlone = !isStopped && runsAlone(plain.shader);
  if (isAlone) notes.push({ text: "is compared with its uninstrumented text", isQuiet: true });
  const expected = isAlone
    ? await using(subject, uninstrumented(guarded, MOMENT), (shader) => shader.render(MOMENT))
    : frame;
  const share = differingShare(expected.pixels, tapped.pixels, ROUNDING);
  if (share > 0) throw new Error(`${(share * 100).toFixed(2)}% of pixels differ`);
}

/** Whether its own entry points fit our pipeline. Any other is compared with its guarded self. */
function runsAlone({ source, program, scene }): boolean {
  if (scene.kind === "compute") return true;
  const { geometry, output, fields } = scene;
  const [first, ...others] = resultFields(entryPoint(program, scene.fragment));
  return (
    ownText(source) === source.text &&
    others.length === 0 &&
    first?.io.location === 0 &&
    output.size === 4 &&
    output.scalar === "f32" &&
    fields.every(({ io }) => io.builtin !== "primitive_index") &&
    (!geometry || (geometry.attributes.length === 0 && geometry.vertices.topology === "list"))
  );
}

async function using(subject, instrumented, work) {
  const { shader, diagnostics } = await GpuShader.compile(subject.device, instrumented);
  if (!shader) throw firstError(subject, diagnostics);
  return work(shader).finally(() => shader.destroy());
}

function fault({ plain }, diagnostic): Error {
  const { file, line } = toProblem(plain.source, diagnostic);
  const where = file === plain.source.file ? "" : ` of ${basename(file)}`;
  return new Error(`line ${line}${where}: ${diagnostic.message}`);
}

function firstError(subject, diagnostics): Error {
  return fault(
    subject,
    diagnostics.find(({ severity }) => severity === "error"),
  );
}
