import { CpuRenderer } from "../../src/cpu/renderer";
import { toProblem } from "../../src/dialects/source";
import { GpuShader } from "../../src/gpu/shader";
import { instrument } from "../../src/instrument/instrument";
import { prepare } from "../../src/shader/prepare";
import { messageOf } from "../../src/text/diagnostic";
import { everyPrint } from "../support/every-print";
import { differingShare, isFlat } from "../support/pictures";
import { uninstrumented } from "../support/uninstrumented";

/** Not square, so that swapped axes show, and not at time 0, where many animations are blank. */
const MOMENT = { width: 128, height: 64, time: 1.5 };
const LARGE_MOMENT = { ...MOMENT, width: 512, height: 512 };
const CPU_MOMENT = { ...MOMENT, width: 32, height: 16 };

/** A few units in the last place, for a compiler that orders its arithmetic differently. */
const ROUNDING = 1e-5;
const ONE_LEVEL = 1 / 255;

/** In the order that a shader passes them. */
export const STEPS = [
  "compiles alone",
  "is read without error",
  "needs nothing that this version lacks",
  "draws on the GPU",
  "compiles with every let and var printed",
  "then gives the uninstrumented picture",
  "runs on the CPU",
];

/** Missing these is no fault of WGSL Lens, or is a stated limit. */
const EXCUSED_STEPS = [0, 2];

/** Takes one shader through the steps, until one fails. */
export async function examine(device: GPUDevice, file: string, text: string) {
  const notes: string[] = [];
  let passed = 0;
  try {
    const steps = stepsOf(device, file, text, notes);
    while (!(await steps.next()).done) passed++;
    return { passed, notes };
  } catch (error) {
    return { passed, notes, reason: messageOf(error), isFailure: !EXCUSED_STEPS.includes(passed) };
  }
}

async function* stepsOf(device: GPUDevice, file: string, text: string, notes: string[]) {
  device.pushErrorScope("validation");
  const { messages } = await device.createShaderModule({ code: text }).getCompilationInfo();
  if (await device.popErrorScope())
    throw new Error(`line ${messages[0]?.lineNum}: ${messages[0]?.message}`);
  yield;

  const plain = prepare({ file, text });
  const fault = (diagnostic) =>
    new Error(`line ${toProblem(plain.source, diagnostic).line}: ${diagnostic.message}`);
  const firstError = (diagnostics) =>
    fault(diagnostics.find(({ severity }) => severity === "error"));
  if (!plain.shader && !plain.obstacle) throw firstError(plain.diagnostics);
  yield;

  if (plain.obstacle) throw fault(plain.obstacle);
  yield;

  const using = async (instrumented, work) => {
    const { shader, diagnostics } = await GpuShader.compile(device, instrumented);
    if (!shader) throw firstError(diagnostics);
    return work(shader).finally(() => shader.destroy());
  };
  const guarded = instrument(plain.shader);
  const [frame, small] = await using(guarded, async (shader) => {
    const frames = [await shader.render(MOMENT), await shader.render(CPU_MOMENT)];
    // A shader that assumes a large window may have nothing in this corner of it.
    if (isFlat(frames[0].pixels) && isFlat((await shader.render(LARGE_MOMENT)).pixels))
      notes.push("is one flat colour");
    return frames;
  });
  yield;

  const printed = prepare({ file, text, extraPrints: everyPrint(plain.program, plain.source) });
  const known = new Set(plain.diagnostics.map(({ message }) => message));
  const refused = printed.diagnostics.find(
    ({ severity, message }) => severity !== "info" && !known.has(message),
  );
  if (refused ?? printed.obstacle) throw fault(refused ?? printed.obstacle);
  const tapped = await using(instrument(printed.shader), (shader) => shader.render(MOMENT));
  yield;

  let expected = frame;
  const { size, scalar } = plain.shader.scene.output;
  if (frame.cappedLoops.length > 0)
    notes.push("has a loop that was stopped, so is compared with its guarded self");
  else if (size < 4 || scalar !== "f32")
    notes.push("returns no vec4f, so is compared with its guarded self");
  else expected = await using(uninstrumented(guarded, MOMENT), (shader) => shader.render(MOMENT));
  const share = differingShare(expected.pixels, tapped.pixels, ROUNDING);
  if (share > 0) throw new Error(`${(share * 100).toFixed(2)}% of pixels differ`);
  yield;

  const { pixels } = new CpuRenderer(plain.program, plain.shader.scene, CPU_MOMENT).render();
  if (differingShare(small.pixels, pixels, ONE_LEVEL) > 0.01)
    notes.push("differs between CPU and GPU in over 1% of pixels");
  yield;
}
