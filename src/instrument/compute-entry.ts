import type { FunctionDeclaration } from "../language/program";
import type { ComputeScene } from "../scene/scene";
import BARRIER_GUARDS_WGSL from "./barrier-guards.wgsl";
import { ENTRIES, callOf, declareField, fieldName } from "./entries";
import type { Guarding } from "./instrumented";
import type { Names } from "./names";
import { functionText } from "./patch";
import { Steering } from "./steering";

/** The builtins that we need, whether or not the shader takes them. */
const OWN_BUILTINS = new Map([
  ["global_invocation_id", "lens_global"],
  ["workgroup_id", "lens_group"],
  ["num_workgroups", "lens_groups"],
]);

/** `code` is the user's text with no comments. */
export function computeEntry(
  entry: FunctionDeclaration,
  { fields, workgroupSize }: ComputeScene,
  code: string,
  atStart: readonly string[],
  names: Names,
  guarding: Guarding,
): string {
  const shared = fields.map(({ io }) => OWN_BUILTINS.get(io.builtin ?? ""));
  const parameters = [
    ...[...OWN_BUILTINS].map(([builtin, name]) => `@builtin(${builtin}) ${name}: vec3u`),
    ...shared.flatMap((name, index) => (name ? [] : declareField(fields, index))),
  ];
  const args = shared.map((name, index) => name ?? fieldName(index));
  const size = workgroupSize.join(", ");
  const mustAgree = guarding !== "none" && new Steering([]).waits(entry.body);
  const agree = `if lens_agree(all(lens_global == lens_group * vec3u(${size}))) { return; }`;
  const attributes = [
    `@compute @workgroup_size(${size})`,
    ...entry.attributes
      .filter(({ name }) => name === "subgroup_size")
      .map(({ span }) => names.of(code.slice(span.start, span.end))),
  ];
  return [
    functionText(`${attributes.join(" ")}\nfn ${ENTRIES.compute}(${parameters.join(", ")})`, [
      `lens_begin_invocation(lens_invocation_key(lens_global, lens_groups * vec3u(${size})), lens_group);`,
      ...(mustAgree ? [agree] : []),
      ...atStart,
      `${callOf(entry, args, names)};`,
      "lens_end_invocation();",
    ]),
    BARRIER_GUARDS_WGSL,
  ].join("\n\n");
}
