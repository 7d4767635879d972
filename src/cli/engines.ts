import { CpuRenderer } from "../cpu/renderer";
import type { PlacedLabel } from "../digits/label";
import { paintLabel } from "../digits/paint";
import { requestDevice } from "../gpu/device";
import { renderLabel } from "../gpu/label-picture";
import { GpuShader } from "../gpu/shader";
import { instrument } from "../instrument/instrument";
import type { Frame, PixelReport } from "../scene/results";
import type { Pixel } from "../scene/scene";
import { renderOnCpu } from "./cpu-frame";
import { requestDawnAdapter } from "./dawn";
import type { CommonOptions } from "./options";
import { ShaderError } from "./outcome";
import type { ShaderFile } from "./shader-file";

/** Either engine, compiled and ready for one moment. */
export interface Engine {
  render(): Frame | Promise<Frame>;
  probe(pixel: Pixel): PixelReport | Promise<PixelReport>;
  /** 8-bit RGBA of the picture's size, transparent outside the label. */
  drawLabel(label: PlacedLabel): Uint8Array | Promise<Uint8Array>;
}

export async function withEngine<T>(
  file: ShaderFile,
  { engine }: CommonOptions,
  work: (engine: Engine) => Promise<T>,
): Promise<T> {
  if (engine === "cpu") return work(cpuEngine(file));
  const instrumented = instrument(file.requireShader());
  const { moment } = file;
  const device = await requestDevice(await requestDawnAdapter());
  try {
    const { shader, diagnostics } = await GpuShader.compile(device, instrumented);
    file.report(...diagnostics);
    if (!shader) throw new ShaderError();
    // A driver may put off compiling until the first draw, which a frame's time should leave out.
    await shader.probe(moment, [0, 0]);
    return await work({
      render: () => shader.render(moment),
      probe: (pixel) => shader.probe(moment, pixel),
      drawLabel: (label) => renderLabel(device, label, moment),
    });
  } finally {
    device.destroy();
  }
}

function cpuEngine(file: ShaderFile): Engine {
  const shader = file.requireShader();
  const { program, scene } = shader;
  const { moment } = file;
  const renderer = new CpuRenderer(program, scene, moment);
  return {
    render: () => renderOnCpu(file, renderer),
    probe: (pixel) => new CpuRenderer(program, scene, moment, shader).probe(pixel),
    drawLabel: (label) => {
      const bytes = new Uint8Array(moment.width * moment.height * 4);
      paintLabel(label, (x, y, rgb) => {
        bytes.set(
          [...rgb, 1].map((channel) => Math.round(channel * 255)),
          (y * moment.width + x) * 4,
        );
      });
      return bytes;
    },
  };
}
