import { toSrgb } from "../assets/texel-formats";
import { placeLabel } from "../digits/label";
import { UsageError } from "../headless/errors";
import type { ShaderFile } from "../headless/shader-file";
import { requireSubject } from "../headless/subject";
import { outcomeLabel, outcomesAt } from "../report/at-pixel";
import { flatPictureNote, isFlat } from "../report/flat";
import { cornersOf } from "../report/vertices";
import type { Pixel } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import { stagedPrints } from "../shader/staged";
import { type LabellingEngine, withEngine } from "./engines";
import type { Outcome } from "./outcome";
import { writeFrame } from "./output";
import { VALUE_FLAGS, type ValueOptions, renderValue } from "./render-value";

export interface RenderOptions extends ValueOptions {
  readonly overlay?: boolean;
  readonly pixel?: Pixel;
}

const DIGIT_SCALE = 3;

export async function render(file: ShaderFile, options: RenderOptions): Promise<Outcome> {
  if (options.value) return renderValue(file, options);
  const stray = VALUE_FLAGS.find((flag) => options[flag] !== undefined);
  if (stray) throw new UsageError(`--${stray} needs --value, to say which value to write.`);
  const { output, overlay, pixel } = options;
  if (overlay && !pixel)
    throw new UsageError("--overlay needs --pixel X,Y, to say whose values to draw.");
  const { program, scene } = file.requireShader();
  if (pixel) requireSubject({ pixel }, scene, file.moment);

  const draw = async (engine: LabellingEngine): Promise<Outcome> => {
    const start = performance.now();
    const { pixels, cappedLoops } = await engine.render();
    const milliseconds = performance.now() - start;
    file.reportCapped(cappedLoops);
    const note = flatPictureNote(scene, file.moment);
    if (note && isFlat(pixels)) {
      const { span } = entryPoint(program, scene.entry).nameSyntax;
      file.report({ severity: "info", message: note, span });
    }
    if (scene.isLinear && /\.png$/i.test(output)) encodeForScreen(pixels);
    if (overlay && pixel) await drawDigits(file, engine, pixel, pixels);
    await writeFrame(output, pixels, file.moment);
    return {
      json: { engine: options.engine, entry: scene.entry, milliseconds },
      lines: [
        `Wrote ${output}. The frame took ${Math.round(milliseconds)} ms on the ${options.engine.toUpperCase()}.`,
        ...(pixel && !overlay ? ["--pixel does nothing without --overlay."] : []),
      ],
    };
  };
  return withEngine(file, options, draw, { isTimed: true });
}

/** As an opaque canvas shows linear light. */
function encodeForScreen(pixels: Float32Array): void {
  for (let index = 0; index < pixels.length; index++)
    pixels[index] = index % 4 === 3 ? 1 : toSrgb(pixels[index] ?? 0);
}

async function drawDigits(
  file: ShaderFile,
  engine: LabellingEngine,
  pixel: Pixel,
  pixels: Float32Array,
): Promise<void> {
  const { width, height } = file.moment;
  const { program, scene, prints } = file.requireShader();
  const report = await engine.probe(pixel);
  const [geometry, fragment] = [
    scene.kind === "draw" && scene.geometry,
    report.coverage?.fragments[0],
  ];
  const corners =
    geometry && fragment ? await engine.vertices(cornersOf(geometry, fragment)) : undefined;
  const label = outcomeLabel(
    outcomesAt(scene, stagedPrints(program, scene, prints), file.moment, {
      pixel,
      report,
      corners,
    }),
    [report, ...(corners ?? [])].some(({ cappedLoops }) => cappedLoops.length > 0),
  );
  const layer = await engine.drawLabel(
    placeLabel(label, {
      anchor: pixel,
      anchorSize: 1,
      target: [width, height],
      scale: DIGIT_SCALE,
    }),
  );
  for (let start = 0; start < layer.length; start += 4) {
    if (layer[start + 3])
      pixels.set(
        Array.from(layer.subarray(start, start + 4), (level) => level / 255),
        start,
      );
  }
}
