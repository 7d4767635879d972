import type { FunctionDeclaration } from "../language/program";
import { typeName } from "../ops/types";
import type { Field, Geometry } from "../scene/scene";
import { at } from "../text/lists";
import {
  ENTRIES,
  POSITION,
  PRIMITIVE,
  callOf,
  declareField,
  findOutput,
  outputText,
} from "./entries";
import { MESH_DECLARATION, RUNAWAYS_WORD, TRIANGLE_COUNT, argumentText, vertexAt } from "./mesh";
import type { Names } from "./names";
import { functionText, indented } from "./patch";
import { recorder } from "./recorders";
import type { VertexLogs } from "./vertex-logs";

export const VERTICES_PER_GROUP = 64;
const VERTEX_PARAMETERS =
  "@builtin(vertex_index) lens_corner: u32, @builtin(instance_index) lens_instance: u32";

/** Passes on what the rasterizer needs, and just those outputs that the fragment stage takes. */
export function vertexEntry(
  entry: FunctionDeclaration,
  geometry: Geometry,
  fields: readonly Field[],
  names: Names,
): string {
  const builtins = geometry.results.flatMap(({ name, type, io: { builtin } }) => {
    if (!builtin) return [];
    const other = `@builtin(${builtin}) lens_${builtin}: ${typeName(type)}`;
    return { member: builtin === "position" ? POSITION : other, value: outputText(name, names) };
  });
  const varyings = fields.flatMap(({ io }, index) => {
    const value = !io.builtin && findOutput(entry, (own) => own.location === io.location, names);
    return value ? { member: declareField(fields, index), value } : [];
  });
  const key = `lens_instance * ${TRIANGLE_COUNT} + lens_corner / 3u + 1u`;
  const primitive = { member: PRIMITIVE, value: `vec2u(${key}, lens_corner / 3u)` };
  const outputs = [...builtins, primitive, ...varyings];
  const members = indented(outputs.map(({ member }) => `${member},`));
  const callerOf = (name: string, vertex: string): string =>
    functionText(`@vertex\nfn ${name}(${VERTEX_PARAMETERS}) -> lens_Varyings`, [
      `lens_hurry(lens_mesh[${RUNAWAYS_WORD}]);`,
      `let lens_id = vec2u(${vertex}, lens_instance);`,
      runText(entry, geometry, names),
      `return lens_Varyings(${outputs.map(({ value }) => value).join(", ")});`,
    ]);
  return [
    MESH_DECLARATION,
    ["struct lens_Varyings {", ...members, "}"].join("\n"),
    callerOf(ENTRIES.vertex, vertexAt(geometry, "lens_corner")),
    callerOf(ENTRIES.indexedVertex, "lens_corner"),
  ].join("\n\n");
}

/** Runs the stage once for each row of the logs. */
export function loggedVertexEntry(
  entry: FunctionDeclaration,
  geometry: Geometry,
  { logs, routines }: VertexLogs,
  atStart: readonly string[],
  names: Names,
): string {
  const results = geometry.results.map(({ name }) => outputText(name, names));
  const attributes = `@compute @workgroup_size(${VERTICES_PER_GROUP})`;
  const parameter = "@builtin(global_invocation_id) lens_global: vec3u";
  return [
    MESH_DECLARATION,
    recorder("lens_print_results", at(logs, logs.length - 1), names),
    functionText(`${attributes}\nfn ${ENTRIES.compute}(${parameter})`, [
      "if lens_global.x >= lens_capture.rows { return; }",
      "let lens_id = lens_begin_vertex(lens_global.x);",
      ...atStart,
      runText(entry, geometry, names),
      `lens_print_results(${results.join(", ")});`,
      "lens_report_stopped();",
    ]),
    routines,
  ].join("\n\n");
}

function runText(entry: FunctionDeclaration, geometry: Geometry, names: Names): string {
  const args = geometry.parameters.map((field) => argumentText(geometry, field));
  return `let lens_out = ${callOf(entry, args, names)};`;
}
