import type { FunctionDeclaration, Program } from "../language/program";
import { isFloat, scalarCount, scalarsOf, typeName } from "../ops/types";
import { parameterFields, resultFields } from "../scene/fields";
import type { Field } from "../scene/scene";

/** An entry point to put after the user's text, with all that it declares. */
export interface AddedStage {
  readonly name: string;
  readonly text: string;
  /** The result to show at the start. */
  readonly target?: string;
}

/** A name that nothing in the text has. */
export function freshName(text: string, stem: string): string {
  let name = stem;
  for (let count = 2; text.includes(name); count++) name = `${stem}${count}`;
  return name;
}

/** The first binding number past all that are taken, in any group. */
export function freeBinding(globals: Program["globals"]): number {
  return Math.max(-1, ...globals.map((value) => value.binding?.binding ?? -1)) + 1;
}

/** A fragment stage with one target for each of a vertex stage's outputs, under its name and number. */
export function showOutputs({ text }: Program, vertex: FunctionDeclaration): AddedStage {
  const [name, shown] = [freshName(text, "show_outputs"), freshName(text, "ShownOutputs")];
  const outputs = resultFields(vertex).filter(({ io }) => io.location !== undefined);
  if (outputs.length === 0) {
    const body = "return vec4<f32>(vec3<f32>(select(0.4, 0.8, is_front)), 1.0);";
    return {
      name,
      text: `@fragment fn ${name}(@builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> { ${body} }`,
    };
  }
  const interest = (field: Field): number =>
    Number(isFloat(scalarsOf(field.type)[0])) *
    (/col|normal|uv|tex/i.test(field.name) ? 8 : scalarCount(field.type));
  const members = outputs.map((field) =>
    declaration({ ...field, io: { location: field.io.location } }),
  );
  const [parameters, values] = [outputs.map(declaration), outputs.map((field) => field.name)];
  return {
    name,
    target: outputs.toSorted((a, b) => interest(b) - interest(a))[0]?.name,
    text: [
      `struct ${shown} { ${members.join(", ")} }`,
      `@fragment fn ${name}(${parameters.join(", ")}) -> ${shown} { return ${shown}(${values.join(", ")}); }`,
    ].join("\n"),
  };
}

/** A vertex stage that puts a mesh before the camera, and hands each attribute to the fragment stage. */
export function showMesh({ text, globals }: Program, fragment: FunctionDeclaration): AddedStage {
  const [name, given] = [freshName(text, "show_mesh"), freshName(text, "MeshOutputs")];
  const [matrix, position] = [
    freshName(text, "mesh_view_projection"),
    freshName(text, "mesh_position"),
  ];
  const fields = parameterFields(fragment).filter(({ io }) => io.location !== undefined);
  const binding = freeBinding(globals);
  const members = [`@builtin(position) ${position}: vec4<f32>`, ...fields.map(declaration)];
  const parameters = [
    `@location(0) ${position}: vec4<f32>`,
    ...fields.map(
      (field, index) => `@location(${index + 1}) ${field.name}: ${typeName(field.type)}`,
    ),
  ];
  const values = [`${matrix} * ${position}`, ...fields.map((field) => field.name)];
  return {
    name,
    text: [
      `@group(0) @binding(${binding}) var<uniform> ${matrix}: mat4x4<f32>;`,
      `struct ${given} { ${members.join(", ")} }`,
      `@vertex fn ${name}(${parameters.join(", ")}) -> ${given} { return ${given}(${values.join(", ")}); }`,
    ].join("\n"),
  };
}

function declaration({ name, type, io: { location = 0, interpolation, sampling } }: Field): string {
  const words = [interpolation, sampling].filter(Boolean).join(", ");
  return `@location(${location}) ${words && `@interpolate(${words}) `}${name}: ${typeName(type)}`;
}
