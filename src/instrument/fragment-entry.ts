import type { FunctionDeclaration, Program } from "../language/program";
import { statementsOf } from "../language/walk";
import { type Type, typeName } from "../ops/types";
import { toRgba } from "../scene/results";
import type { DrawScene, Field, Ramp } from "../scene/scene";
import { type Edit, insertion } from "../text/edits";
import {
  ENTRIES,
  POSITION,
  PRIMITIVE,
  callOf,
  declareField,
  fieldName,
  findOutput,
  outputText,
} from "./entries";
import type { Log } from "./instrumented";
import type { Names } from "./names";
import { functionText } from "./patch";
import { bitsOf, recorder } from "./recorders";

const RAMP_SOURCES: Record<Ramp["along"], string> = {
  u: "lens_uv.x",
  v: "lens_uv.y",
  x: "lens_position.x",
  y: "lens_position.y",
};

const WITH_DEPTH =
  "struct lens_Shaded { @location(0) color: vec4f, @builtin(frag_depth) depth: f32 }";

/** Supplies what no vertex stage feeds, and always draws a vec4f, after logging the real output. */
export function fragmentEntry(
  entry: FunctionDeclaration,
  scene: DrawScene,
  inputsLog: Log,
  atStart: readonly string[],
  names: Names,
): string {
  const { fields, geometry } = scene;
  const parameters = [
    POSITION,
    ...(geometry ? [PRIMITIVE] : []),
    ...fields.flatMap((field, index) => (suppliedText(field) ? [] : declareField(fields, index))),
  ];
  const args = fields.map((field, index) => suppliedText(field) ?? fieldName(index));
  const call = `${callOf(entry, args, names)};`;
  const logsInputs = geometry && fields.length > 0;

  const mask = findOutput(entry, ({ builtin }) => builtin === "sample_mask", names);
  const depth = geometry && findOutput(entry, ({ builtin }) => builtin === "frag_depth", names);
  const color = `lens_end_fragment(${colorTexts(scene, names)}, ${depth ?? "lens_position.z"})`;
  const result = depth ? "lens_Shaded" : "@location(0) vec4f";
  const header = `@fragment\nfn ${ENTRIES.fragment}(${parameters.join(", ")}) -> ${result}`;
  return [
    ...(logsInputs ? [recorder("lens_print_inputs", inputsLog, names)] : []),
    ...(depth ? [WITH_DEPTH] : []),
    functionText(header, [
      ...(geometry ? [] : ["let lens_primitive = vec2u(1, 0);"]),
      "lens_begin_fragment(lens_primitive.x, lens_position);",
      ...(geometry ? ["lens_list_fragment(lens_position.z);"] : []),
      ...(fields.some(({ supplied }) => supplied)
        ? ["let lens_uv = lens_position.xy / lens_capture.size;"]
        : []),
      ...(logsInputs ? [`lens_print_inputs(${args.join(", ")});`] : []),
      ...atStart,
      entry.result.kind === "void" ? call : `let lens_out = ${call}`,
      ...(mask ? [`if (${mask} & 1u) == 0u { lens_before_discard(); discard; }`] : []),
      depth ? `return lens_Shaded(${color}, ${depth});` : `return ${color};`,
    ]),
  ].join("\n\n");
}

export function markDiscards({ functions }: Program): Edit[] {
  return statementsOf(functions)
    .filter(({ kind }) => kind === "discard")
    .map(({ span }) => insertion(span.start, "lens_before_discard(); ", span));
}

/** The colour as it is drawn, and as it is logged. */
function colorTexts({ output: { member, size, scalar } }: DrawScene, names: Names): string {
  const value = outputText(member, names);
  const channels = toRgba([]).map((missing, index) => {
    if (index >= size) return { drawn: String(missing), logged: "0" };
    const channel = size > 1 ? `${value}[${index}]` : value;
    return { drawn: `f32(${channel})`, logged: bitsOf(channel, scalar) };
  });
  const [drawn, logged] = [channels.map((c) => c.drawn), channels.map((c) => c.logged)];
  return `vec4f(${drawn.join(", ")}), vec4u(${logged.join(", ")})`;
}

/** Undefined for a field that needs a parameter of its own. */
function suppliedText({ io, type, supplied }: Field): string | undefined {
  if (io.builtin === "position") return "lens_position";
  if (io.builtin === "primitive_index") return "lens_primitive.y";
  const components = supplied?.map((ramp) => rampText(ramp, type));
  return components && `${typeName(type)}(${components.join(", ")})`;
}

function rampText({ along, scale, bias }: Ramp, type: Type): string {
  if (scale === 0) return String(bias);
  const value =
    scale === 1 && bias === 0 ? RAMP_SOURCES[along] : `${scale} * ${RAMP_SOURCES[along]} + ${bias}`;
  return "scalar" in type && type.scalar === "f16" ? `f16(${value})` : value;
}
