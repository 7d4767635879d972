import type { PlacedLabel } from "../digits/label";
import { paintLabel } from "../digits/paint";
import { requestDevice } from "../gpu/device";
import { renderLabel } from "../gpu/label-picture";
import { GpuShader } from "../gpu/shader";
import { type Engine, cpuEngine } from "../headless/engine";
import { ShaderError } from "../headless/errors";
import { momentAt } from "../headless/frames";
import type { ShaderFile } from "../headless/shader-file";
import { instrument } from "../instrument/instrument";
import type { Moment } from "../scene/scene";
import { requestDawnAdapter } from "./dawn";
import type { CommonOptions } from "./options";
import { spreadOverThreads } from "./threads";

export interface LabellingEngine extends Engine {
  /** 8-bit RGBA of the picture's size, transparent outside the label. */
  drawLabel(label: PlacedLabel): Uint8Array | Promise<Uint8Array>;
}

/** The engine has run the frames before the file's moment. */
export async function withEngine<T>(
  file: ShaderFile,
  { engine }: CommonOptions,
  work: (engine: LabellingEngine) => Promise<T>,
  { isTimed = false } = {},
): Promise<T> {
  const { moment } = file;
  if (engine === "cpu")
    return work({
      ...cpuEngine(file, spreadOverThreads(file.prepared.request)),
      drawLabel: (label) => paintedLabel(label, moment),
    });
  const instrumented = instrument(file.requireShader());
  const device = await requestDevice(await requestDawnAdapter());
  try {
    const { shader, diagnostics } = await GpuShader.compile(device, instrumented);
    file.report(...diagnostics);
    if (!shader) throw new ShaderError();
    // A driver may put off compiling until the first draw, which a frame's time should leave out.
    if (isTimed) await shader.rehearse(momentAt(moment, 0), "frame");
    for (let step = 0; instrumented.scene.keeps && step < (moment.step ?? 0); step++)
      file.reportCapped((await shader.drawFrame(momentAt(moment, step))).cappedLoops);
    return await work({
      render: () => shader.render(moment),
      probe: (pixel) => shader.probe(moment, pixel),
      valueFrame: (request) => shader.valueFrame(moment, request),
      vertices: (ids) => shader.vertices(moment, ids),
      invocation: (id) => shader.invocation(moment, id),
      readBuffer: (range) => shader.readBuffer(moment, range),
      drawLabel: (label) => renderLabel(device, label, moment),
    });
  } finally {
    device.destroy();
  }
}

function paintedLabel(label: PlacedLabel, { width, height }: Moment): Uint8Array {
  const bytes = new Uint8Array(width * height * 4);
  paintLabel(label, (x, y, rgb) => {
    bytes.set(
      [...rgb, 1].map((channel) => Math.round(channel * 255)),
      (y * width + x) * 4,
    );
  });
  return bytes;
}
