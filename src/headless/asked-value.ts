import { typeName, vectorType } from "../ops/types";
import type { StagedPrint } from "../prints/print";
import { type ValueFrame, valueParts, whyNoFrame } from "../scene/value-frame";
import type { Shader } from "../shader/prepare";
import { stagedPrints } from "../shader/staged";
import { at } from "../text/lists";
import { covers } from "../text/span";
import { listOf } from "../text/wording";
import type { Engine } from "./engine";
import { UsageError } from "./errors";
import { type Need, PICTURE } from "./needs";
import type { ShaderFile } from "./shader-file";

const MOST_PARTS_LISTED = 12;

/** What is wanted of the print that a request adds to the shader's own. */
export interface ValueChoice {
  /** A number counts from 1. */
  readonly pass: "first" | "last" | number;
  /** Such as `[1]` or `.color`. */
  readonly part?: string;
}

export interface AskedValue {
  readonly print: StagedPrint;
  /** The print's expression with the path of the part, and that part's type. */
  readonly expression: string;
  readonly type: string;
  readonly frame: ValueFrame;
}

export const ASKED_VALUE: Need = {
  ...PICTURE,
  isPreferred: (shader) =>
    askedPrints(shader).some(
      ([, print]) => print.stages.length > 0 && !whyNoFrame(shader.scene, print),
    ),
};

/** Throws a UsageError unless the added print names one scalar or vector that pixels can have. */
export async function askedValue(
  file: ShaderFile,
  engine: Engine,
  choice: ValueChoice,
): Promise<AskedValue> {
  const shader = file.requireShader();
  const asked = askedPrints(shader);
  if (asked.length === 0) throw new UsageError(whyUnplaced(file));
  if (asked.length > 1) {
    const names = asked.map(([, { expression }]) => `\`${expression}\``).join(", ");
    throw new UsageError(`That names ${asked.length} values: ${names}. Choose one.`);
  }
  const [index, print] = at(asked, 0);
  const refusal =
    print.stages.length > 0
      ? whyNoFrame(shader.scene, print)
      : `\`${shader.scene.entry}\` never reaches line ${print.line}.`;
  if (refusal) throw new UsageError(refusal);
  const { pass } = choice;
  const part = partOf(print, choice.part);
  const frame = await engine.valueFrame({
    print: index,
    part,
    hit: typeof pass === "number" ? pass - 1 : pass,
  });
  for (const loop of frame.cappedLoops) {
    const { passes = frame.loopLimit, together } = frame.allowances?.[loop] ?? {};
    file.reportCapped([loop], passes, together);
  }
  const expression = print.expression + at(valueParts(print.type), part).path;
  return { print, expression, type: typeName(vectorType(frame.scalar, frame.size)), frame };
}

/** The prints that are in no annotation, with their places among all. */
function askedPrints({ source, program, scene, prints }: Shader): [number, StagedPrint][] {
  return [...stagedPrints(program, scene, prints).entries()].filter(
    ([index]) => !source.annotations.some(({ span }) => covers(span, at(prints, index).span)),
  );
}

/** A print that cannot be placed leaves a warning on its line. */
function whyUnplaced(file: ShaderFile): string {
  const [asked] = file.requireShader().request.extraPrints ?? [];
  const warning = file.problems.findLast(
    ({ severity, line }) => severity === "warning" && line === asked?.line,
  );
  return warning?.message ?? "There is no value there.";
}

function partOf({ expression, type }: StagedPrint, given: string | undefined): number {
  const paths = valueParts(type).map(({ path }) => path);
  const part = paths.findIndex((path) => path === given || path === `.${given ?? ""}`);
  if (part >= 0 || (!given && paths.length === 1)) return Math.max(part, 0);
  const listed = listOf(paths, MOST_PARTS_LISTED);
  const advice = listed ? `Choose a part from ${listed}.` : "It has no parts to choose from.";
  throw new UsageError(`\`${expression}\` is ${typeName(type)}. ${advice}`);
}
