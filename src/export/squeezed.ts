import { functionText } from "../instrument/patch";
import { type Type, concreteScalar, isInteger, scalarCount, typeName } from "../ops/types";
import type { Print } from "../prints/print";
import type { Shader } from "../shader/prepare";
import { type Diagnostic, SourceError } from "../text/diagnostic";
import { assemble, tapChosen } from "./assemble";
import { choosePrints } from "./choose";
import type { Exported } from "./exported";
import { ExportNames } from "./names";
import SQUEEZE_WGSL from "./squeeze.wgsl";
import TAPS_WGSL from "./taps.wgsl";
import { headerOf, ownCall, setColour } from "./wrapper";

/** Within these, the factor times any number that is told from infinity fits an f32. */
const [LEAST_FACTOR, GREATEST_FACTOR] = [1e-12, 1e20];

export const FACTOR_RULE = `The factor must be a number from ${LEAST_FACTOR} to ${GREATEST_FACTOR.toExponential()}.`;

export function isFactor(factor: number): boolean {
  return factor >= LEAST_FACTOR && factor <= GREATEST_FACTOR;
}

/** A shader whose every pixel shows its own value of one print. Throws a SourceError if none can. */
export function exportSqueezed(shader: Shader, print: Print, factor: number): Exported {
  const { source, program } = shader;
  const diagnostics: Diagnostic[] = [];
  const chosen = choosePrints({ ...shader, prints: [print] }, diagnostics);
  const { entry, output } = chosen;
  const { file, line, expression, type, span } = print;
  if (type.kind !== "scalar" && type.kind !== "vector") {
    const message = `A colour cannot hold ${typeName(type)}. Print a number or a vector from \`${expression}\`.`;
    throw new SourceError(message, span);
  }
  if (isInteger(output.scalar)) {
    const message = `\`${entry.name}\` returns integers, and the squeeze encoding needs a colour.`;
    throw new SourceError(message, entry.nameSyntax.span);
  }
  const channels = Math.min(output.size, 3);
  if (scalarCount(type) > channels) {
    const message = `The colour has room for only the first ${channels} of the components of \`${expression}\`.`;
    diagnostics.push({ severity: "warning", message, span });
  }

  const notes = [
    "Magenta is a pixel that did not reach the print, and cyan is NaN.",
    `To read a colour: wgsl-lens decode COLOUR --factor ${factor}`,
  ];
  const names = new ExportNames(program, source, SQUEEZE_WGSL + TAPS_WGSL);
  const taps = tapChosen(shader, chosen, names);
  const wrapper = functionText(headerOf(entry, source.code, names), [
    "lens_listen(0u, lens_wanted_hit(), 0u);",
    ...taps.atStart,
    `var lens_out = ${ownCall(entry)};`,
    setColour(output, `lens_squeeze(${keptValue(type)})`, names),
    "return lens_out;",
  ]);
  const text = assemble(shader, chosen, names, taps, {
    heading: [
      "Exported by WGSL Lens. It takes the same entry points, inputs and bindings as the original.",
      `Each pixel's colour is its value of ${expression}, from line ${line}, in the squeeze encoding.`,
      ...notes,
    ],
    constants: [
      "// A value of 1 / lens_factor is 0.25, and its negative is 0.75.",
      `const lens_factor: f32 = ${factor.toExponential()};`,
      "// Which hit of the print, from 1. With 0 it is the last.",
      "const lens_hit = 0u;",
    ],
    edits: [],
    routines: [wrapper, SQUEEZE_WGSL],
  });
  const prints = [{ file, line, expression, type, trust: "exact" as const }];
  return { text, entry: entry.name, prints, notes, diagnostics };
}

/** A number is grey, and a vector's components are red, green and blue. */
function keptValue(type: Type & { kind: "scalar" | "vector" }): string {
  const bits = type.kind === "scalar" ? "lens_kept.xxx" : "lens_kept";
  const scalar = concreteScalar(type.scalar);
  if (scalar === "u32" || scalar === "bool") return `vec3<f32>(${bits})`;
  return scalar === "i32"
    ? `vec3<f32>(bitcast<vec3<i32>>(${bits}))`
    : `bitcast<vec3<f32>>(${bits})`;
}
