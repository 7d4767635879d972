import { type Io, type Type, isFloat, typeName } from "../ops/types";
import { SourceError } from "../text/diagnostic";
import type { Span } from "../text/span";
import type { FunctionDeclaration } from "./program";

/** Each builtin value's type, and where it may stand. Newer ones are left to the GPU's compiler. */
const BUILTINS = new Map([
  ["position", { type: "vec4f", roles: ["vertex output", "fragment input"] }],
  ["vertex_index", { type: "u32", roles: ["vertex input"] }],
  ["instance_index", { type: "u32", roles: ["vertex input"] }],
  ["front_facing", { type: "bool", roles: ["fragment input"] }],
  ["frag_depth", { type: "f32", roles: ["fragment output"] }],
  ["sample_index", { type: "u32", roles: ["fragment input"] }],
  ["sample_mask", { type: "u32", roles: ["fragment input", "fragment output"] }],
  ["local_invocation_id", { type: "vec3u", roles: ["compute input"] }],
  ["local_invocation_index", { type: "u32", roles: ["compute input"] }],
  ["global_invocation_id", { type: "vec3u", roles: ["compute input"] }],
  ["workgroup_id", { type: "vec3u", roles: ["compute input"] }],
  ["num_workgroups", { type: "vec3u", roles: ["compute input"] }],
]);

/** Checks what an entry point takes and gives, which the engines then supply without asking. */
export function checkEntryPoint(entry: FunctionDeclaration): void {
  const { stage, name, nameSyntax, parameters, result, resultIo } = entry;
  if (!stage) return;
  for (const { name: own, type, io, span } of parameters) {
    checkFields(`\`${own}\``, type, io ?? {}, `${stage} input`, span);
  }
  const outputs =
    result.kind === "void"
      ? []
      : checkFields(
          `The result of \`${name}\``,
          result,
          resultIo,
          `${stage} output`,
          nameSyntax.span,
        );
  if (stage === "vertex" && !outputs.some(({ builtin }) => builtin === "position")) {
    throw new SourceError(`\`${name}\` must return a \`@builtin(position)\`.`, nameSyntax.span);
  }
}

function checkFields(subject: string, type: Type, io: Io, role: string, span: Span): Io[] {
  const fields =
    type.kind === "struct"
      ? type.members.map((member) => ({
          subject: `\`${type.name}.${member.name}\``,
          type: member.type,
          io: member.io ?? {},
        }))
      : [{ subject, type, io }];
  return fields.map((field) => {
    const fault = faultOf(field.type, field.io, role);
    if (fault) throw new SourceError(`${field.subject} ${fault}.`, span);
    return field.io;
  });
}

function faultOf(
  type: Type,
  { builtin, location, interpolation }: Io,
  role: string,
): string | undefined {
  if (builtin !== undefined) {
    const known = BUILTINS.get(builtin);
    if (known && !known.roles.includes(role)) return `is \`${builtin}\`, which is not a ${role}`;
    return known && known.type !== typeName(type) ? `must be ${known.type}` : undefined;
  }
  if (location === undefined) return "needs `@location` or `@builtin`";
  if ((type.kind !== "scalar" && type.kind !== "vector") || type.scalar === "bool") {
    return "has a `@location`, so it must be a number or a vector of numbers";
  }
  const isInterpolated = role === "vertex output" || role === "fragment input";
  const needsFlat = isInterpolated && !isFloat(type.scalar) && interpolation !== "flat";
  return needsFlat ? "holds integers, so it needs `@interpolate(flat)`" : undefined;
}
