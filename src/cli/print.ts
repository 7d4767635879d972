import { typeName } from "../ops/types";
import { colorText, hitsText, valueText } from "../report/values";
import { numberToJson, toJson } from "../scene/json";
import type { Pixel } from "../scene/scene";
import { unallowedHazards } from "../shader/hazards";
import { at } from "../text/lists";
import { withEngine } from "./engines";
import { type CommonOptions, requireInside } from "./options";
import type { Outcome } from "./outcome";
import type { ShaderFile } from "./shader-file";

export interface PrintOptions extends CommonOptions {
  readonly pixel: Pixel;
}

export async function print(file: ShaderFile, options: PrintOptions): Promise<Outcome> {
  const [x, y] = options.pixel;
  requireInside({ x, y, width: 1, height: 1 }, file.moment, "--pixel");
  const report = await withEngine(file, options, async (engine) => engine.probe(options.pixel));
  file.reportCapped(report.cappedLoops);

  const { source, prints } = file.requireShader();
  const printed = prints.map((info, index) => ({ ...info, hits: at(report.prints, index) }));
  const hazards =
    report.hazards &&
    unallowedHazards(source, report.hazards).map(({ kind, span, operands }) => ({
      ...source.lines.locate(span),
      kind,
      operands,
    }));
  return {
    json: {
      engine: options.engine,
      color: report.color?.map(numberToJson) ?? null,
      prints: printed.map(({ file: path, line, expression, type, hits }) => ({
        file: path,
        line,
        expression,
        type: typeName(type),
        hits: hits.values.map((flat) => toJson(type, flat)),
        ...(hits.dropped > 0 ? { dropped: hits.dropped } : {}),
      })),
      hazards: hazards?.map(({ file: path, line, column, kind, operands }) => ({
        file: path,
        line,
        column,
        kind,
        operands: operands.map(({ type, value }) => toJson(type, value)),
      })),
    },
    lines: [
      `pixel ${x},${y} on the ${options.engine.toUpperCase()}: ${colorText(report.color)}`,
      ...printed.map(
        ({ file: path, line, expression, type, hits }) =>
          `${path}:${line}: ${expression} = ${hitsText(type, hits)}`,
      ),
      ...(hazards ?? []).map(({ file: path, line, column, kind, operands }) => {
        const given = operands.map(({ type, value }) => valueText(type, value)).join(", ");
        return `${path}:${line}:${column}: hazard: ${kind}${given && `, given ${given}`}`;
      }),
    ],
  };
}
