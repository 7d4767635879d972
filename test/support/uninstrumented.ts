import type { Instrumented } from "../../src/instrument/instrumented";
import { typeName } from "../../src/ops/types";
import type { Moment, Scene } from "../../src/scene/scene";

/**
 * The same scene with the user's own text and entry points, as a host program would run them. It
 * has no loop guard. Its supplied inputs are interpolated, so they are exact only where both sides
 * of the picture are powers of two.
 */
export function uninstrumented(instrumented: Instrumented, moment: Moment): Instrumented {
  const { original: text, scene } = instrumented;
  const overrideKeys = scene.variables
    .filter(({ binding }) => !binding)
    .map(({ name, overrideId }) => [name, String(overrideId ?? name)] as const);
  const own = (entry: string) => ({ text, map: [], entry, overrideKeys });
  const supplied = {
    text: vertexStageFor(scene, moment),
    map: [],
    entry: "main",
    overrideKeys: [],
  };
  return {
    ...instrumented,
    main: own(scene.fragment),
    vertex: scene.geometry ? own(scene.geometry.vertex) : supplied,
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
