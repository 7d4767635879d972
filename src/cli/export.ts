import { InvalidArgumentError } from "commander";
import { writtenFiles } from "../dialects/places";
import {
  COLOUR_FORMS,
  type Colour,
  decodeColour,
  decodedLines,
  parseColour,
} from "../export/decode";
import { MAX_TARGET_SIDE, exportDigits, isExportablePixel } from "../export/digits";
import type { Exported } from "../export/exported";
import { FACTOR_RULE, exportSqueezed, isFactor } from "../export/squeezed";
import { UsageError } from "../headless/errors";
import type { ShaderFile } from "../headless/shader-file";
import { typeName } from "../ops/types";
import { numberToJson } from "../scene/json";
import type { Pixel } from "../scene/scene";
import type { Shader } from "../shader/prepare";
import { covers } from "../text/span";
import { DEFAULT_FACTOR } from "../values/squeeze";
import { isSameFile } from "./disk";
import type { CommonOptions } from "./options";
import type { Outcome, Result } from "./outcome";
import { write } from "./output";

export interface ExportOptions extends CommonOptions {
  readonly pixel?: Pixel;
  readonly squeeze?: boolean;
  readonly factor?: number;
  readonly output?: string;
}

export interface DecodeOptions {
  readonly factor: number;
  readonly srgb?: boolean;
  readonly json?: boolean;
}

export async function exportShader(file: ShaderFile, options: ExportOptions): Promise<Outcome> {
  const { output } = options;
  const shader = file.requireShader();
  if (
    output !== undefined &&
    writtenFiles(shader.source).some((own) => isSameFile(own.file, output))
  )
    throw new UsageError(
      "The output would replace the shader itself, or one of its files. Give it another name.",
    );
  const { text, entry, label, prints, notes, diagnostics } = exported(shader, options);
  file.report(...diagnostics);
  if (output !== undefined) await write(output, [text]);

  return {
    json: {
      entry,
      output,
      label: label ? { ...label } : null,
      prints: prints.map((print) => ({ ...print, type: typeName(print.type) })),
    },
    ...(output === undefined
      ? { lines: [], wgsl: text }
      : { lines: [`Wrote ${output}.`, ...notes] }),
    restsOnNoInput: true,
  };
}

export function decode(colour: Colour, { factor, srgb = false }: DecodeOptions): Result {
  const decoded = decodeColour(colour, factor, srgb);
  const channels = decoded.channels.map(({ value, low, high }) => ({
    value: numberToJson(value),
    low: numberToJson(low),
    high: numberToJson(high),
  }));
  const json = { channels, mark: decoded.mark ?? null };
  return { json, lines: decodedLines(decoded), problems: [], status: 0 };
}

export function parseFactor(text: string): number {
  if (isFactor(Number(text))) return Number(text);
  throw new InvalidArgumentError(FACTOR_RULE);
}

export function parseColourArgument(text: string): Colour {
  const colour = parseColour(text);
  if (colour) return colour;
  throw new InvalidArgumentError(COLOUR_FORMS);
}

function exported(shader: Shader, { pixel, squeeze, factor, at = [] }: ExportOptions): Exported {
  if (!squeeze) {
    if (factor !== undefined) throw new UsageError("--factor needs --squeeze.");
    if (pixel && !isExportablePixel(pixel))
      throw new UsageError(`A pixel's X and Y must be below ${MAX_TARGET_SIDE}.`);
    if (pixel) return exportDigits(shader, pixel);
    throw new UsageError("Give --pixel X,Y for digits, or --squeeze for one value as a colour.");
  }
  const annotations = shader.source.annotations.map(({ span }) => span);
  const asked = shader.prints.filter(({ span }) => !annotations.some((own) => covers(own, span)));
  const candidates = at.length > 0 ? asked : shader.prints;
  const [print] = candidates;
  if (print && candidates.length === 1)
    return exportSqueezed(shader, print, factor ?? DEFAULT_FACTOR);
  throw new UsageError(
    `--squeeze shows one value, and there are ${candidates.length}. Name it with one --at LINE:EXPR.`,
  );
}
