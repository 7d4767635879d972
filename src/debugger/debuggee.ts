import { type Contents, FRESH } from "../cpu/bindings";
import { hurried, runPatiently, sceneToTry } from "../cpu/patience";
import { type CpuOptions, CpuRenderer } from "../cpu/renderer";
import type { Occasion } from "../cpu/stage";
import { recordTrace } from "../cpu/trace/record";
import type { Trace } from "../cpu/trace/trace";
import type { TraceLimits } from "../cpu/trace/tracer";
import { finish } from "../cpu/work";
import { nameOf } from "../dialects/paths";
import { isWritten } from "../dialects/places";
import { UsageError } from "../headless/errors";
import { prepareFor } from "../headless/needs";
import { ShaderFile, problemText } from "../headless/shader-file";
import { type Subject, needOf, requireSubject, subjectText } from "../headless/subject";
import { loopsOf } from "../language/walk";
import type { Launch } from "../protocol/debug";
import type { PixelReport, Report } from "../scene/results";
import type { Moment, Scene } from "../scene/scene";
import { allowanceIn } from "../shader/hazards";
import { type Shader, prepare } from "../shader/prepare";
import { at } from "../text/lists";
import { compiledBackend } from "../wasm/backend";
import { withInputs } from "./inputs";

/** One invocation of one shader, recorded. */
export interface Debuggee {
  readonly launch: Launch;
  readonly file: ShaderFile;
  readonly shader: Shader;
  readonly subject: Subject;
  readonly report: Report | PixelReport;
  readonly trace: Trace;
}

/** Throws a UsageError that says why there is nothing to step through. */
export function openDebuggee(launch: Launch, limits?: TraceLimits): Debuggee {
  const file = openFile(launch);
  const shader = file.requireShader();
  const isAllowed = allowanceIn(shader.source);
  let reason = "";
  for (const subject of launch.subject ? [launch.subject] : usualSubjects(shader, file.moment)) {
    requireSubject(subject, shader.scene, file.moment);
    const { report, occasion } = locate(file, subject);
    const trace =
      occasion && recordTrace(occasion, ({ kind, span }) => !isAllowed(kind, span), limits);
    const isOwn = trace?.recording.spots.some(
      ({ site }) => site.kind !== "quiet" && isWritten(shader.source, site.span),
    );
    if (trace && isOwn) return { launch, file, shader, subject, report, trace };
    reason = trace
      ? `None of your code runs for ${subjectText(subject)}: WGSL Lens supplies that stage. Debug a vertex instead.`
      : `Nothing is ${shader.scene.kind === "draw" ? "drawn" : "stored"} at ${subjectText(subject)}, so no code runs for it. Choose another pixel.`;
  }
  throw new UsageError(reason);
}

export function openFile(launch: Launch): ShaderFile {
  const { subject, inputs = [] } = launch;
  const open = ({ request, moment }: Pick<Launch, "request" | "moment">): ShaderFile => {
    const [usual, need] = [prepare(request), subject && needOf(subject)];
    // The entry point that a preview shows is kept if it can be.
    const isKept = !need || (usual.shader && need.isMet(usual.shader));
    const prepared = isKept ? usual : prepareFor(request, need);
    const file = new ShaderFile(prepared, moment);
    if (prepared.shader) return file;
    if (prepared.obstacle) file.report(prepared.obstacle);
    const { problems } = file;
    const problem = problems.find(({ severity }) => severity === "error") ?? problems.at(-1);
    if (!problem) throw new UsageError("This shader cannot be run.");
    // What is wrong with a setting has no place in the text.
    const isPlaced = problem.endLine > 1 || problem.endColumn > 1;
    const placed = problemText({ ...problem, file: nameOf(problem.file) });
    throw new UsageError(isPlaced ? placed : problem.message);
  };
  const file = open(launch);
  return inputs.length > 0 ? open(withInputs(file.requireShader(), file.moment, inputs)) : file;
}

/** Whether the frame starts from what earlier ones left. */
export function followsFrames({ keeps }: Scene, { step = 0 }: Moment): boolean {
  return keeps && step > 0;
}

/**
 * Of the earlier frames only the first is run, since that is where a shader sets up its memory.
 * A preview's others were at times and inputs that nobody kept.
 */
export function optionsFor(shader: Shader, moment: Moment): CpuOptions {
  const afresh = { start: FRESH, backend: compiledBackend };
  if (!followsFrames(shader.scene, moment)) return afresh;
  const first = { ...moment, step: 0, time: 0 };
  const leftBy = (scene: Scene): Contents | undefined => {
    const renderer = new CpuRenderer(shader.program, scene, first, undefined, afresh);
    if (!renderer.isWriting) return FRESH;
    return finish(runPatiently(renderer)) ? finish(renderer.running()).left : undefined;
  };
  const scene = sceneToTry(shader.scene, shader.vertexRunaways);
  return { ...afresh, start: leftBy(scene) ?? leftBy(hurried(scene)) ?? FRESH };
}

/** Each is tried in turn. */
function usualSubjects({ scene }: Shader, { width, height }: Moment): Subject[] {
  const middle = { pixel: [width >> 1, height >> 1] } as const;
  if (scene.kind === "compute")
    return [...(scene.picture === undefined ? [] : [middle]), { invocation: [0, 0, 0] }];
  const first = { vertex: 0, instance: 0 };
  if (!scene.geometry) return [middle];
  return scene.entry === scene.geometry.vertex ? [first] : [middle, first];
}

/** Asks the CPU engine about the subject, and notes how it ran the invocation that it reports on. */
function locate(
  file: ShaderFile,
  subject: Subject,
): { report: Report | PixelReport; occasion?: Occasion } {
  const shader = file.requireShader();
  const options = optionsFor(shader, file.moment);
  const scene = "vertex" in subject ? shader.scene : affordableScene(shader, file.moment, options);
  const occasions = new Map<Report["prints"], Occasion>();
  const renderer = new CpuRenderer(shader.program, scene, file.moment, shader, {
    ...options,
    onReport: (occasion, { prints }) => occasions.set(prints, occasion),
  });
  const report =
    "pixel" in subject
      ? renderer.probe(subject.pixel)
      : "invocation" in subject
        ? renderer.invocation(subject.invocation)
        : at(renderer.vertices([subject]), 0);
  return { report, occasion: occasions.get(report.prints) };
}

/** What runs before the subject must run too, and gets a low loop limit if it would take too long. */
function affordableScene(
  { program, scene: own, vertexRunaways }: Shader,
  moment: Moment,
  options: CpuOptions,
): Scene {
  const scene = sceneToTry(own, vertexRunaways);
  if (loopsOf(program).length === 0) return scene;
  const renderer = new CpuRenderer(program, scene, moment, undefined, options);
  return !renderer.isWriting || finish(runPatiently(renderer)) ? scene : hurried(scene);
}
