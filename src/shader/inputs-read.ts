import { usesOf } from "../language/flow";
import type { Expression } from "../language/program";
import { expressionsIn, expressionsOf } from "../language/walk";
import { type Print, snippetsReached } from "../prints/print";
import type { Input } from "../scene/scene";
import { entryPoint } from "../scene/stages";
import { at } from "../text/lists";
import type { Shader } from "./prepare";

/** The inputs that these entry points may read. Naming one member of a struct reads no other. */
export function inputsReadBy(
  shader: Pick<Shader, "program" | "scene">,
  entryNames: readonly string[],
  prints: readonly Print[] = [],
): Input[] {
  const entries = entryNames.map((name) => entryPoint(shader.program, name));
  const snippets = entries.flatMap((entry) => snippetsReached(entry, prints));
  const { functions, values } = usesOf([...entries, ...snippets]);
  const expressions = [
    ...snippets.flatMap((root) => expressionsIn(root)),
    ...expressionsOf([...entries, ...functions]),
  ];
  const members = new Map<Expression, string>();
  for (const access of expressions) {
    const [base] = access.operands;
    if (access.kind === "member" && base?.type.kind === "struct")
      members.set(base, `.${at(base.type.members, access.index).name}`);
  }
  const paths = new Set([
    ...[...values].flatMap(({ kind, name }) => (kind === "override" ? name : [])),
    ...expressions.flatMap((name) =>
      name.kind === "name" && values.has(name.value)
        ? name.value.name + (members.get(name) ?? "")
        : [],
    ),
  ]);
  return shader.scene.inputs.filter(
    ({ name, variable }) =>
      paths.has(variable) || paths.has(/^[^.[]*\.[^.[]*/.exec(name)?.[0] ?? ""),
  );
}

/** The inputs that the triangles depend on. */
export function placingInputs(shader: Pick<Shader, "program" | "scene">): Input[] {
  const { scene } = shader;
  return scene.kind === "draw" && scene.geometry
    ? inputsReadBy(shader, [scene.geometry.vertex])
    : [];
}
