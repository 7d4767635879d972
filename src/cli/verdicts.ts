import type { Verdict, Witness } from "../check/verdict";
import { choiceSetting, choiceValue, verdictText, witnessText } from "../check/words";
import { placeOf } from "../dialects/places";
import type { ShaderFile } from "../headless/shader-file";
import { type Json, toJson } from "../scene/json";
import { DEFAULT_LOOP_LIMIT } from "../scene/scene";
import { globalIdOf } from "../scene/turns";
import type { CommonOptions } from "./options";
import { commandText } from "./shell";

export function verdictJson(file: ShaderFile, verdict: Verdict): Json {
  const { file: name, line, column } = placeOf(file.prepared.source, verdict.span);
  const common = { file: name, line, column, kind: verdict.kind, verdict: verdict.verdict };
  if (verdict.verdict === "refuted")
    return { ...common, witness: witnessJson(file, verdict.witness) };
  if (verdict.verdict === "unknown")
    return { ...common, reason: verdict.reason, covered: verdict.covered };
  return verdict.reason ? { ...common, reason: verdict.reason } : common;
}

/** Hazards that are proved absent are many, and are only counted. */
export function verdictLines(file: ShaderFile, verdict: Verdict, options: CommonOptions): string[] {
  if (verdict.verdict === "proved" && verdict.kind !== "assert") return [];
  const { source } = file.prepared;
  const { file: name, line, column } = placeOf(source, verdict.span);
  const text = verdictText(source, verdict, (own) => `at ${witnessText(own, file.moment)}`);
  const said = `${name}:${line}:${column}: ${verdict.verdict}: ${text} [${verdict.kind}]`;
  return verdict.verdict === "refuted"
    ? [said, `  ${replay(file, verdict.witness, options)}`]
    : [said];
}

function witnessJson({ moment }: ShaderFile, { entry, at, choices, operands }: Witness): Json {
  const place: Record<string, Json> =
    "pixel" in at
      ? { pixel: [...at.pixel] }
      : "invocation" in at
        ? {
            invocation: [...globalIdOf(at.invocation)],
            ...(at.invocation[3] !== undefined && { dispatch: at.invocation[3] }),
          }
        : { vertex: at.vertex, instance: at.instance };
  const inputs = choices.map((choice): [string, Json] => [
    choice.input.name,
    toJson(choice.input.type, choiceValue(choice, moment)),
  ]);
  return {
    ...place,
    inputs: Object.fromEntries(inputs),
    entry,
    operands: operands.map(({ type, value }) => toJson(type, value)),
  };
}

/** The call that prints the witness. */
function replay(file: ShaderFile, { entry, at, choices }: Witness, options: CommonOptions): string {
  const { size, set = [], define = {}, include = [], library = [], loopLimit } = options;
  const { source, entryPoints } = file.prepared;
  const settings = [...set, ...choices.map((own) => `${own.input.name}=${choiceSetting(own)}`)];
  const place =
    "pixel" in at
      ? ["--pixel", at.pixel.join()]
      : "invocation" in at
        ? [
            "--invocation",
            globalIdOf(at.invocation).join(),
            ...(at.invocation[3] === undefined ? [] : ["--dispatch", String(at.invocation[3])]),
          ]
        : ["--vertex", String(at.vertex), "--instance", String(at.instance)];
  const words = [
    ...["wgsl-lens", "print", source.file, "--size", `${size.width}x${size.height}`, ...place],
    ...(entryPoints.length > 1 || (entryPoints[0]?.name !== entry && options.entry !== undefined)
      ? ["--entry", entry]
      : []),
    ...(loopLimit === DEFAULT_LOOP_LIMIT ? [] : ["--loop-limit", String(loopLimit)]),
    ...include.flatMap((path) => ["--include", path]),
    ...library.flatMap((path) => ["--library", path]),
    ...Object.entries(define).flatMap((pair) => ["--define", pair.join("=")]),
    ...settings.flatMap((setting) => ["--set", setting]),
  ];
  return commandText(words);
}
