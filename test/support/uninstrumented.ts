import type { Instrumented } from "../../src/instrument/instrumented";
import { rebind } from "../../src/instrument/slots";
import { analyze } from "../../src/language/analyze";
import { typeName } from "../../src/ops/types";
import type { Moment, Scene } from "../../src/scene/scene";
import { blankComments } from "../../src/text/comments";
import { applyEdits } from "../../src/text/edits";

/**
 * The same scene with the user's own text and entry points, as a host program would run them, with
 * only its bindings renumbered. It has no loop guard and no vertex buffers. Its supplied inputs are
 * interpolated, so they are exact only where both sides of the picture are powers of two.
 */
export function uninstrumented(instrumented: Instrumented, moment: Moment): Instrumented {
  const { original, scene, main, vertex } = instrumented;
  const { program } = analyze("", original);
  const { text } = applyEdits(original, rebind(program, blankComments(original), scene));
  const overrideKeys = scene.variables
    .filter(({ space }) => space === "override")
    .map(({ name, overrideId }) => [name, String(overrideId ?? name)] as const);
  const own = (module, entry: string) => ({
    ...module,
    text,
    map: [],
    entry,
    overrideKeys,
    sharedLength: undefined,
    indexedEntry: undefined,
  });
  if (scene.kind === "compute") return { ...instrumented, main: own(main, scene.entry) };
  return {
    ...instrumented,
    main: own(main, scene.fragment),
    vertex: scene.geometry
      ? own(vertex, scene.geometry.vertex)
      : { ...vertex, text: vertexStageFor(scene, moment), entry: "main" },
  };
}

function vertexStageFor({ fields }: Scene, { width, height }: Moment): string {
  const along = { u: "uv.x", v: "uv.y", x: `uv.x * ${width}`, y: `uv.y * ${height}` };
  const supplied = fields.filter((field) => field.supplied);
  const members = supplied.map(
    ({ io, type }) =>
      `@location(${io.location}) @interpolate(${io.interpolation ?? "perspective"}) at${io.location}: ${typeName(type)}`,
  );
  const values = supplied.map(({ type, supplied: ramps }) => {
    const components = ramps.map((ramp) =>
      ramp.scale ? `${ramp.scale} * ${along[ramp.along]} + ${ramp.bias}` : ramp.bias,
    );
    return `${typeName(type)}(${components.join(", ")})`;
  });
  return `
    struct Out { @builtin(position) position: vec4f, ${members.join(", ")} }
    @vertex fn main(@builtin(vertex_index) index: u32) -> Out {
      let uv = vec2f(f32(index >> 1u), f32(index & 1u)) * 2.0;
      return Out(vec4f(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), ${values.join(", ")});
    }`;
}
