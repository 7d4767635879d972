import { CpuRenderer } from "../cpu/renderer";
import type { Occasion } from "../cpu/stage";
import { recordTrace } from "../cpu/trace/record";
import type { Trace } from "../cpu/trace/trace";
import type { TraceLimits } from "../cpu/trace/tracer";
import { isWritten } from "../dialects/places";
import { CpuFrames } from "../headless/cpu-frame";
import { UsageError } from "../headless/errors";
import { prepareFor } from "../headless/needs";
import { ShaderFile, problemText } from "../headless/shader-file";
import { type Subject, needOf, requireSubject, subjectText } from "../headless/subject";
import type { Launch } from "../protocol/debug";
import type { PixelReport, Report } from "../scene/results";
import type { Moment, Scene } from "../scene/scene";
import { allowanceIn } from "../shader/hazards";
import { type Shader, prepare } from "../shader/prepare";
import { at } from "../text/lists";
import { compiledBackend } from "../wasm/backend";
import { withInputs } from "./inputs";
import { baseName } from "./sources";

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

function openFile(launch: Launch): ShaderFile {
  const { subject, inputs = [] } = launch;
  const open = ({ request, moment }: Pick<Launch, "request" | "moment">): ShaderFile => {
    const prepared = subject ? prepareFor(request, needOf(subject)) : prepare(request);
    const file = new ShaderFile(prepared, moment);
    if (prepared.shader) return file;
    if (prepared.obstacle) file.report(prepared.obstacle);
    const { problems } = file;
    const problem = problems.find(({ severity }) => severity === "error") ?? problems.at(-1);
    if (!problem) throw new UsageError("This shader cannot be run.");
    // What is wrong with a setting has no place in the text.
    const isPlaced = problem.endLine > 1 || problem.endColumn > 1;
    const placed = problemText({ ...problem, file: baseName(problem.file) });
    throw new UsageError(isPlaced ? placed : problem.message);
  };
  const file = open(launch);
  return inputs.length > 0 ? open(withInputs(file.requireShader(), file.moment, inputs)) : file;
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
  // Frames before this one are not run: a preview's were at times and inputs that nobody kept.
  const frames = new CpuFrames(new ShaderFile(file.prepared, { ...file.moment, step: 0 }));
  const runsOthers = frames.renderer.isWriting && !("vertex" in subject);
  const scene: Scene = runsOthers ? frames.affordableScene() : shader.scene;
  const occasions = new Map<Report["prints"], Occasion>();
  const renderer = new CpuRenderer(shader.program, scene, file.moment, shader, {
    start: frames.start,
    backend: compiledBackend,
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
