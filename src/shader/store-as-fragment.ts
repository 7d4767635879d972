import { analyze } from "../language/analyze";
import type { Expression, Program } from "../language/program";
import { type Io, type Type, typeName } from "../ops/types";
import { workgroupCounts } from "../scene/dispatch";
import { parameterFields } from "../scene/fields";
import type { Texture } from "../scene/resources";
import type { ComputeScene, DrawScene, Moment } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import { expressionsReached, valueIn } from "../scene/usage";
import { type Edit, applyEdits } from "../text/edits";
import { at } from "../text/lists";
import { freshName } from "./added-stages";
import type { Shader } from "./prepare";

/** What a texel reads as, once `color` has been stored in it. */
export const STORED_COLORS: Partial<Record<Texture["format"], string>> = {
  rgba32float: "color",
  rgba16float: "quantizeToF16(color)",
  rgba8unorm: "vec4f(clamp(vec4i(round(color * 255.0)), vec4i(0), vec4i(255))) / 255.0",
};

/**
 * A fragment stage that runs the invocation whose id is its pixel, and returns what that stores in
 * the picture, wherever it stores it. Every span keeps its place. Gives the reason if there is none.
 */
export function storeAsFragment(
  { source, program }: Shader,
  scene: ComputeScene,
  picture: Texture,
  moment: Moment,
): { program: Program; scene: DrawScene } | string {
  const entry = entryPoint(program, scene.entry);
  const prefix = freshName(source.code, "kept_");
  const blanked = (start: number, end: number, text = ""): Edit => ({
    start,
    end,
    text: text + source.code.slice(start + text.length, end).replace(/[^\r\n]/g, " "),
  });
  const isStore = (call: Expression): boolean =>
    call.kind === "operation" &&
    call.name === "textureStore" &&
    valueIn(at(call.operands, 0))?.name === picture.name;
  const stores = expressionsReached(entry)
    .filter(isStore)
    .map(({ syntax, operands }) => {
      const comma = source.code.lastIndexOf(
        ",",
        at(operands, operands.length - 1).syntax.span.start,
      );
      return blanked(syntax.span.start, comma + 1, `${prefix}(`);
    });
  const attributes = entry.attributes.map(({ span }) => blanked(span.start, span.end));

  const [id, size] = [`${prefix}id`, `vec3u(${scene.workgroupSize.join()})`];
  const builtins: Record<string, string | undefined> = {
    global_invocation_id: id,
    local_invocation_id: `${id} % ${size}`,
    local_invocation_index: `(${id} % ${size}).x + (${id} % ${size}).y * ${size}.x`,
    workgroup_id: `${id} / ${size}`,
    num_workgroups: `vec3u(${workgroupCounts(scene, moment).join()})`,
  };
  const argument = ({ type, io }: { type: Type; io?: Io }): string =>
    type.kind === "struct"
      ? `${typeName(type)}(${type.members.map(argument).join()})`
      : (builtins[io?.builtin ?? ""] ?? `${typeName(type)}()`);
  const fragment = `${prefix}stage`;
  const added = [
    `var<private> ${prefix}color: vec4f;`,
    `fn ${prefix}(color: vec4f) { ${prefix}color = ${STORED_COLORS[picture.format] ?? "color"}; }`,
    `@fragment fn ${fragment}(@builtin(position) ${prefix}pixel: vec4f) -> @location(0) vec4f {`,
    `  let ${id} = vec3u(vec2u(${prefix}pixel.xy), 0u);`,
    `  ${entry.name}(${entry.parameters.map(argument).join(", ")});`,
    `  return ${prefix}color;`,
    "}",
  ];
  const text = [applyEdits(source.text, [...stores, ...attributes]).text, ...added].join("\n");
  const { program: drawn, diagnostics } = analyze(source.file, text);
  if (
    diagnostics.some(
      ({ severity, span }) => severity === "error" && span.start > source.text.length,
    )
  )
    return "it redefines a name of WGSL's own that is needed to round a texel";
  if (!drawn) return "its invocations work together, through barriers or workgroup memory";
  const fields = parameterFields(entryPoint(drawn, fragment));
  const output = { start: 0, size: 4, scalar: "f32" } as const;
  return {
    program: drawn,
    scene: { ...scene, kind: "draw", fragment, fields, output, keeps: false },
  };
}
