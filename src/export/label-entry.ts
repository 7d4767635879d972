import { callOf, findOutput } from "../instrument/entries";
import type { Names } from "../instrument/names";
import { functionText, indented } from "../instrument/patch";
import { usesOf } from "../language/flow";
import { isFloat, scalarCount, scalarsOf, typeName, vectorType } from "../ops/types";
import { snippetsOf } from "../prints/print";
import { times } from "../text/lists";
import type { Chosen } from "./choose";
import { ESTIMATED, doubtOfInput } from "./trust";
import { type Input, SHADE, headerOf, inputsOf, ownCall, setColour } from "./wrapper";

/** How the label's runs get one input. */
interface Standin {
  /** Statements that come before the runs. */
  readonly setup: readonly string[];
  readonly argument: string;
}

const ADDED_POSITION = "lens_position";

/** The entry point that draws the label. With `estimates` it runs each input over its error too. */
export function labelEntry(
  { entry, output, prints }: Chosen,
  code: string,
  names: Names,
  atStart: readonly string[],
  estimates: boolean,
): string {
  const inputs = inputsOf(entry, names);
  const own = inputs.find(({ io }) => io.builtin === "position")?.text;
  const position = own ?? ADDED_POSITION;
  const added = own ? undefined : `@builtin(position) ${ADDED_POSITION}: vec4<f32>`;

  let components = 0;
  const standins = inputs.map((input, index) => {
    const standin = standinFor(input, `lens_input_${index}`, position, components);
    components += movedComponents(input);
    return standin;
  });
  const privates = [...usesOf([entry, ...snippetsOf(prints)]).values]
    .filter(({ memory }) => memory?.space === "private")
    .map(({ name }) => ({ own: names.of(name), saved: `lens_saved_${name}` }));
  const args = standins.map(({ argument }) => argument);
  const replay = callOf({ ...entry, name: "" }, args, names);
  const depth = findOutput(entry, ({ builtin }) => builtin === "frag_depth", names);
  const mask = findOutput(entry, ({ builtin }) => builtin === "sample_mask", names);

  return functionText(headerOf(entry, code, names, added), [
    ...privates.map(({ own: name, saved }) => `let ${saved} = ${name};`),
    `let lens_is_inside = lens_begin(${position});`,
    `var lens_out = ${ownCall(entry)};`,
    "if lens_is_inside {",
    ...indented([
      ...(own ? [] : [`_ = ${depthEstimate(position)};`]),
      ...standins.flatMap(({ setup }) => setup),
      `for (var lens_turn = 0u; lens_turn <= ${estimates ? 2 * components : 0}u; lens_turn++) {`,
      ...indented([
        ...privates.map(({ own: name, saved }) => `${name} = ${saved};`),
        "lens_begin_run(lens_turn);",
        ...atStart,
        `let lens_result = ${SHADE}${replay};`,
        "lens_end_run();",
        // The label is as near as the chosen pixel, even where its own pixels would be far behind.
        ...(depth ? [`${depth} = ${depth.replace("lens_out", "lens_result")};`] : []),
      ]),
      "}",
      setColour(output, "lens_label_colour()", names),
      ...(mask ? [`${mask} = 0xffffffffu;`] : []),
    ]),
    "}",
    "return lens_out;",
  ]);
}

function movedComponents({ io, type }: Input): number {
  if (io.builtin) return io.builtin === "position" ? 2 : 0;
  const isMoved = io.interpolation !== "flat" && doubtOfInput(io, type) === ESTIMATED;
  return isMoved ? scalarCount(type) : 0;
}

function standinFor(input: Input, name: string, position: string, first: number): Standin {
  const { text, type, io } = input;
  const moved = `lens_moved(${name}, ${first}u)`;
  if (io.builtin === "position") {
    return {
      setup: [`let ${name} = ${depthEstimate(text)};`],
      argument: `vec4<f32>(${text}.xy + lens_shift, ${moved}.xy)`,
    };
  }
  if (doubtOfInput(io, type) !== ESTIMATED) return { setup: [], argument: text };
  const size = scalarCount(type);
  const [own] = scalarsOf(type);
  const widened = (scalar: "f32" | "u32"): string => {
    const value = own === scalar ? text : `${typeName(vectorType(scalar, size))}(${text})`;
    const zeros = times(4 - size, () => (scalar === "f32" ? "0.0" : "0u"));
    return size < 4 ? `vec4<${scalar}>(${[value, ...zeros].join(", ")})` : value;
  };
  if (movedComponents(input) === 0) {
    const bits = isFloat(own) ? `bitcast<vec4<u32>>(${widened("f32")})` : widened("u32");
    return { setup: [`lens_sign_bits(${bits});`], argument: text };
  }
  const w = io.interpolation === "linear" ? "1.0" : `${position}.w`;
  return {
    setup: [`let ${name} = lens_estimate(${widened("f32")}, ${w});`],
    argument: size < 4 ? `${moved}.${"xyz".slice(0, size)}` : moved,
  };
}

/** Besides its value, it adds the triangle's place in depth to the label's tint. */
function depthEstimate(position: string): string {
  return `lens_estimate(vec4<f32>(${position}.zw, 0.0, 0.0), 1.0)`;
}
