import { formatFloat } from "../digits/format";
import { UsageError } from "../headless/errors";
import { type NamedValue, type Printed, type Printout, printAt } from "../headless/printout";
import { printoutData } from "../headless/printout-data";
import type { ShaderFile } from "../headless/shader-file";
import { type Subject, stageOf, subjectText } from "../headless/subject";
import type { Stage } from "../language/program";
import { otherPassText } from "../report/at-pixel";
import { colorText, hitsText, valueText } from "../report/values";
import { numberToJson } from "../scene/json";
import type { Fragment, Writer } from "../scene/results";
import type { Pixel, Scene, Triple } from "../scene/scene";
import { turnsOf } from "../scene/turns";
import { withEngine } from "./engines";
import type { CommonOptions } from "./options";
import type { Outcome } from "./outcome";

export interface PrintOptions extends CommonOptions {
  readonly pixel?: Pixel;
  readonly vertex?: number;
  readonly instance?: number;
  readonly invocation?: Triple;
  readonly dispatch?: number;
}

export function subjectOf({
  pixel,
  vertex,
  instance,
  invocation,
  dispatch,
}: PrintOptions): Subject {
  if (dispatch !== undefined && !invocation)
    throw new UsageError("--dispatch needs --invocation X,Y,Z.");
  if (instance !== undefined && vertex === undefined)
    throw new UsageError("--instance needs --vertex N.");
  const [subject, ...others] = [
    ...(pixel ? [{ pixel }] : []),
    ...(vertex === undefined ? [] : [{ vertex, instance: instance ?? 0 }]),
    ...(invocation
      ? [{ invocation: dispatch === undefined ? invocation : ([...invocation, dispatch] as const) }]
      : []),
  ];
  if (subject && others.length === 0) return subject;
  throw new UsageError("Give one of --pixel X,Y, --vertex N and --invocation X,Y,Z.");
}

export async function print(file: ShaderFile, options: PrintOptions): Promise<Outcome> {
  const subject = subjectOf(options);
  const { scene, prints } = file.requireShader();
  const printout = await withEngine(file, options, (engine) => printAt(file, engine, subject));
  const { color, outputs, triangle, writer } = printout;

  const where = `${subjectText(subject, scene)} on the ${options.engine.toUpperCase()}`;
  const entry = (scene.kind === "draw" ? scene.geometry?.vertex : undefined) ?? printout.entry;
  // In a frame of several dispatches, an invocation's name has its entry point's.
  const within = scene.kind === "compute" && turnsOf(scene).length > 1 ? "" : `, in \`${entry}\``;
  const heading =
    "pixel" in subject
      ? `${where}: ${colorText(scene, color)}`
      : `${where}${within}${outputs ? `: ${valuesText(outputs)}` : ""}`;
  return {
    json: { engine: options.engine, ...printoutData(printout, numberToJson) },
    lines: [
      heading,
      ...("pixel" in subject && scene.kind === "compute" ? [writerText(scene, writer)] : []),
      ...printedLines(printout, stageOf(subject, scene), printout.entry),
      ...(triangle ? triangleLines(scene, triangle) : []),
      ...(prints.length === 0
        ? ["The shader has no `// @print`. Add one, or give --at LINE."]
        : []),
    ],
  };
}

function printedLines({ prints, hazards = [] }: Printed, stage: Stage, entry = ""): string[] {
  return [
    ...prints.map(
      ({ file, line, expression, type, hits, passes, stages: [first = stage, ...rest] }) => {
        const isElsewhere = first !== stage && !rest.includes(stage);
        const elsewhere = isElsewhere ? `in the ${first} stage` : otherPassText(passes, entry);
        const shown = elsewhere ? `is ${elsewhere}` : `= ${hitsText(type, hits)}`;
        return `${file}:${line}: ${expression} ${shown}`;
      },
    ),
    ...hazards.map(({ file, line, column, kind, operands }) => {
      const given = operands.map(({ type, value }) => valueText(type, value)).join(", ");
      return `${file}:${line}:${column}: hazard: ${kind}${given && `, given ${given}`}`;
    }),
  ];
}

function triangleLines(scene: Scene, triangle: NonNullable<Printout["triangle"]>): string[] {
  const { fragments, dropped, inputs, corners } = triangle;
  return [
    ...fragments.map(
      (fragment, index) => `${index > 0 ? "also" : "from"} ${fragmentText(scene, fragment)}`,
    ),
    ...(dropped > 0 ? [`and ${dropped} more fragments`] : []),
    ...(inputs.length > 0 ? [`interpolated: ${valuesText(inputs)}`] : []),
    ...corners.flatMap((corner) => {
      const prints = corner.prints.filter(({ stages }) => stages.includes("vertex"));
      return [
        `${subjectText(corner)}: ${valuesText(corner.outputs)}`,
        ...printedLines({ ...corner, prints }, "vertex").map((line) => `  ${line}`),
      ];
    }),
  ];
}

function fragmentText(scene: Scene, { triangle, instance, depth, color }: Fragment): string {
  const shown = color ? colorText(scene, color) : "discarded";
  return `triangle ${triangle} of instance ${instance}, at depth ${formatFloat(depth)}: ${shown}`;
}

function writerText(scene: Scene, writer: Writer | undefined): string {
  if (!writer) return "no invocation stored this texel";
  const rivals = writer.hasRivals ? ", and by others, so the colour may be one of theirs" : "";
  return `stored by ${subjectText(writer, scene)}${rivals}`;
}

function valuesText(values: readonly NamedValue[]): string {
  return values.map(({ name, type, flat }) => `${name} = ${valueText(type, flat)}`).join(", ");
}
