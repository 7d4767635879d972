import { InvalidArgumentError } from "commander";
import { type ValueChoice, askedValue } from "../headless/asked-value";
import { UsageError } from "../headless/errors";
import type { ShaderFile } from "../headless/shader-file";
import { statisticsData } from "../headless/statistics-data";
import { scalarText } from "../report/values";
import { numberToJson } from "../scene/json";
import { type ValueFrame, countFrame } from "../scene/value-frame";
import { at } from "../text/lists";
import { colorFrame } from "../values/coloring";
import { countsNpy, valueNpy } from "../values/npy";
import { type Range, type Scheme, hasRange, mapsFor, schemeOf } from "../values/scheme";
import { type Statistics, statisticsOf } from "../values/statistics";
import type { MapName } from "../values/view";
import { withEngine } from "./engines";
import type { CommonOptions } from "./options";
import { type Outcome, aligned } from "./outcome";
import { isNpy, write, writePng } from "./output";

export interface ValueOptions extends CommonOptions {
  readonly output: string;
  readonly pass?: ValueChoice["pass"] | "count";
  readonly part?: string;
  readonly map?: MapName;
  readonly range?: Range;
  readonly factor?: number;
}

const COLOR_FLAGS = ["map", "range", "factor"] as const;
export const VALUE_FLAGS = ["pass", "part", ...COLOR_FLAGS] as const;

export async function renderValue(file: ShaderFile, options: ValueOptions): Promise<Outcome> {
  const { output, engine, part, pass = "last" } = options;
  const idle = isNpy(output) && COLOR_FLAGS.find((flag) => options[flag] !== undefined);
  if (idle) throw new UsageError(`--${idle} is for a .png. A .npy holds the value itself.`);
  const isCount = pass === "count";
  const {
    print,
    expression,
    type,
    frame: whole,
  } = await withEngine(file, options, (own) =>
    askedValue(file, own, { pass: isCount ? "last" : pass, part }),
  );
  const frame = isCount ? countFrame(whole) : whole;
  const statistics = statisticsOf(frame);
  const { mostHits } = isCount ? statisticsOf(whole) : statistics;
  const scheme = isNpy(output) ? undefined : schemeFor(frame, statistics, options);
  if (scheme) await writePng(output, colorFrame(frame, scheme), file.moment);
  else await write(output, isCount ? countsNpy(whole) : valueNpy(frame));

  const { pixels, drawn, reached } = statistics;
  const which = typeof pass === "number" ? `pass ${pass}` : `${pass} pass`;
  const title = isCount
    ? `passes of ${expression}`
    : `${expression} (${type}${mostHits > 1 || typeof pass === "number" ? `, ${which}` : ""})`;
  const hasGaps = !scheme && !isCount && reached < pixels;
  return {
    json: {
      engine,
      entry: file.requireShader().scene.entry,
      value: { file: print.file, line: print.line, expression, type, pass },
      statistics: statisticsData({ ...statistics, mostHits }, numberToJson),
      ...(scheme && { colors: { ...scheme, range: [...scheme.range] } }),
    },
    lines: [
      `${print.file}:${print.line}: ${title} on the ${engine.toUpperCase()}`,
      `${reached} of ${pixels} pixels have a value: ${drawn - reached} not reached, ${pixels - drawn} not drawn.`,
      ...aligned(tableOf(frame, statistics)),
      `Wrote ${output}${scheme ? `, ${schemeText(scheme)}` : ""}.`,
      ...(hasGaps
        ? ["It has zeros where there is no value, and --pass count tells where that is."]
        : []),
    ],
  };
}

export function parsePass(text: string): ValueOptions["pass"] {
  if (text === "first" || text === "last" || text === "count") return text;
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Write first, last, count, or a pass's number from 1.");
}

export function parseRange(text: string): Range {
  const [low = NaN, high = NaN, ...more] = text.split(",").map((end) => Number(end.trim() || NaN));
  if (low < high && Number.isFinite(high - low) && more.length === 0) return [low, high];
  throw new InvalidArgumentError("Write it as LOW,HIGH, with the lower first, such as -1,1.");
}

/** The panel passes over what does not suit a value, but a flag that would do nothing is a mistake. */
function schemeFor(
  frame: ValueFrame,
  statistics: Statistics,
  { pass, map, range, factor }: ValueOptions,
): Scheme {
  const scheme = schemeOf(frame, statistics, {
    pass: pass === "count" ? pass : undefined,
    map,
    range,
    factor,
  });
  if (map && map !== scheme.map)
    throw new UsageError(
      `The ${map} map cannot show this value. Choose from ${mapsFor(frame).join(", ")}.`,
    );
  if (range && !hasRange(scheme.map))
    throw new UsageError(`The ${scheme.map} map has no range. Choose another with --map.`);
  if (factor !== undefined && scheme.map !== "squeeze")
    throw new UsageError("--factor needs --map squeeze.");
  return scheme;
}

function schemeText({ map, range, factor }: Scheme): string {
  if (map === "squeeze") return `squeezed with a factor of ${factor}`;
  const [low, high] = range.map((end) =>
    Number.isInteger(end) ? String(end) : scalarText(end, "f32"),
  );
  return `in the ${map} map${hasRange(map) ? ` from ${low ?? ""} to ${high ?? ""}` : ""}`;
}

function tableOf({ scalar, size }: ValueFrame, { components }: Statistics): string[][] {
  const rows = components.map(({ finite, nan, positiveInfinity, negativeInfinity }, component) => [
    ...(size > 1 ? [at("xyzw", component)] : []),
    finite ? `${scalarText(finite.minimum, scalar)} at ${finite.minimumAt.join()}` : "none",
    finite ? `${scalarText(finite.maximum, scalar)} at ${finite.maximumAt.join()}` : "none",
    ...[finite?.mean ?? "none", nan, positiveInfinity, negativeInfinity].map(String),
  ]);
  return [
    [...(size > 1 ? [""] : []), "minimum", "maximum", "mean", "NaN", "+Inf", "-Inf"],
    ...rows,
  ];
}
