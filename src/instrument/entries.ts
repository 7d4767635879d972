import type { FunctionDeclaration } from "../language/program";
import { type Io, type Type, typeName } from "../ops/types";
import { parameterFields, resultFields } from "../scene/fields";
import type { Field, Ramp, DrawScene } from "../scene/scene";
import { at } from "../text/lists";
import type { Log } from "./instrumented";
import type { Names } from "./names";
import { functionText, indented } from "./patch";
import { recorder } from "./recorders";

// The user's entry points become plain functions, and ours call them.

export const VERTEX_ENTRY = "lens_vertex";
export const FRAGMENT_ENTRY = "lens_fragment";

const POSITION = "@builtin(position) lens_position: vec4f";

const RAMP_SOURCES: Record<Ramp["along"], string> = {
  u: "lens_uv.x",
  v: "lens_uv.y",
  x: "lens_position.x",
  y: "lens_position.y",
};

/** Supplies what no vertex stage feeds, and always returns a vec4f, after logging the real output. */
export function fragmentEntry(
  entry: FunctionDeclaration,
  { fields, output }: DrawScene,
  colorLog: Log,
  atStart: readonly string[],
  names: Names,
): string {
  const isPosition = ({ io }: Field): boolean => io.builtin === "position";
  const parameters = fields.flatMap((field, index) =>
    field.supplied || isPosition(field) ? [] : declare(field, index),
  );
  const args = fields.map((field, index) => {
    if (field.supplied)
      return `${typeName(field.type)}(${field.supplied.map((ramp) => rampText(ramp, field.type)).join(", ")})`;
    return isPosition(field) ? "lens_position" : fieldName(index);
  });
  const result = callOf(entry, args, names) + (output.member ? `.${names.of(output.member)}` : "");
  const channels = [
    `${output.size > 1 ? `vec${output.size}f` : "f32"}(lens_color)`,
    ...["0.0", "0.0", "1.0"].slice(output.size - 1),
  ];
  const header = `@fragment\nfn ${FRAGMENT_ENTRY}(${[POSITION, ...parameters].join(", ")}) -> @location(0) vec4f`;
  const wrapper = functionText(header, [
    "lens_begin();",
    ...(fields.some(({ supplied }) => supplied)
      ? ["let lens_uv = lens_position.xy / lens_capture.size;"]
      : []),
    ...atStart,
    `let lens_color = lens_print_color(${result});`,
    "lens_report_stopped();",
    `return vec4f(${channels.join(", ")});`,
  ]);
  return `${recorder("lens_print_color", colorLog, names)}\n\n${wrapper}`;
}

/** Passes on the position and just those outputs that the fragment stage takes. */
export function vertexEntry(
  entry: FunctionDeclaration,
  { fields }: DrawScene,
  names: Names,
): string {
  const given = (wanted: (io: Io) => boolean): string => {
    const name = resultFields(entry).find(({ io }) => wanted(io))?.name;
    return name ? `lens_out.${names.of(name)}` : "lens_out";
  };
  const varyings = fields.filter(({ io }) => io.location !== undefined);
  const values = [
    given(({ builtin }) => builtin === "position"),
    ...varyings.map(({ io }) => given(({ location }) => location === io.location)),
  ];
  const members = [POSITION, ...varyings.map(declare)].map((member) => `${member},`);
  const inputs = parameterFields(entry);
  const header = `@vertex\nfn ${VERTEX_ENTRY}(${inputs.map(declare).join(", ")}) -> lens_Varyings`;
  return [
    ["struct lens_Varyings {", ...indented(members), "}"].join("\n"),
    functionText(header, [
      `let lens_out = ${callOf(
        entry,
        inputs.map((_, index) => fieldName(index)),
        names,
      )};`,
      `return lens_Varyings(${values.join(", ")});`,
    ]),
  ].join("\n\n");
}

const fieldName = (index: number): string => `lens_field_${index}`;

function declare({ io, type }: Field, index: number): string {
  const interpolation = io.interpolation ? ` @interpolate(${io.interpolation})` : "";
  const attributes = io.builtin
    ? `@builtin(${io.builtin})`
    : `@location(${io.location ?? 0})${interpolation}`;
  return `${attributes} ${fieldName(index)}: ${typeName(type)}`;
}

/** `args` has one expression for each field, so a struct parameter takes several. */
function callOf(
  { name, parameters }: FunctionDeclaration,
  args: readonly string[],
  names: Names,
): string {
  let next = 0;
  const take = (): string => at(args, next++);
  const packed = parameters.map(({ type }) =>
    type.kind === "struct" ? `${names.ofType(type)}(${type.members.map(take).join(", ")})` : take(),
  );
  return `${names.of(name)}(${packed.join(", ")})`;
}

function rampText({ along, scale, bias }: Ramp, type: Type): string {
  if (scale === 0) return String(bias);
  const value =
    scale === 1 && bias === 0 ? RAMP_SOURCES[along] : `${scale} * ${RAMP_SOURCES[along]} + ${bias}`;
  return "scalar" in type && type.scalar === "f16" ? `f16(${value})` : value;
}
