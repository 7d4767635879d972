import { expect, test } from "vitest";
import { OPERATIONS } from "../../src/ops/operations";
import { type Overload, resolveOverload } from "../../src/ops/overload";
import { type Type, partsOf, scalarsOf, typeName, vectorType } from "../../src/ops/types";
import { fromWord } from "../../src/ops/words";
import { times } from "../../src/text/lists";
import { MOMENT, compareEngines } from "../support/compare-engines";
import { Dice } from "../support/random-expression";

const { using } = compareEngines();
const ROWS = 24;
const POOL = 64;

/** Floats have few bits, so that sums of products are exact however they are ordered. */
const ARGUMENTS = {
  f32: (dice: Dice) =>
    dice.below(3) ? (dice.below(193) - 96) / 32 : dice.pick([0, 0.5, -0.5, 1, -1, 1.5, 2.5, -2.5]),
  i32: (dice: Dice) =>
    dice.pick([dice.below(41) - 20, dice.below(2 ** 32) | 0, 0, -1, -(2 ** 31), 2 ** 31 - 1]),
  u32: (dice: Dice) =>
    dice.pick([dice.below(40), dice.below(2 ** 32), 0, 31, 32, 2 ** 31, 2 ** 32 - 1]),
};

/** Relative above 1. WGSL allows these 2^-11, 4096 ULP or what they inherit, and the rest a few ULP. */
const LOOSE = /^(a?(sin|cos|tan)h?|atan2|quantizeToF16|unpack2x16float)$/;
const toleranceOf = (name: string): number =>
  name === "tan" ? 2 ** -5 : LOOSE.test(name) ? 2 ** -11 : 2 ** -18;

const SIZES = [2, 3, 4];
const TYPES: Type[] = [
  ...["f32", "i32", "u32", "bool"].flatMap((scalar) =>
    [1, ...SIZES].map((size) => vectorType(scalar, size)),
  ),
  ...SIZES.flatMap((columns) =>
    SIZES.map((rows) => ({ kind: "matrix", scalar: "f32", columns, rows })),
  ),
];

/** No overload takes more than two different types, and those of one type come first. */
function overloadsOf(name: string): Overload[] {
  const row = OPERATIONS.get(name);
  const arity = row.signatures[0].split(", ").length;
  const found = TYPES.flatMap((first) =>
    TYPES.flatMap((second) =>
      times(
        arity,
        (split) =>
          resolveOverload(
            row,
            times(arity, (index) => (index <= split ? first : second)),
            false,
          ) ?? [],
      ),
    ),
  ).flat();
  return [...new Map(found.map((own) => [own.parameters.map(typeName).join(), own])).values()];
}

function scalarPaths(path: string, type: Type): string[] {
  if (type.kind === "scalar") return [path];
  return partsOf(type).flatMap((part, index) =>
    scalarPaths(
      path + (type.kind === "struct" ? `.${type.members[index].name}` : `[${index}]`),
      part,
    ),
  );
}

const computed = [...OPERATIONS].filter(([, row]) => row.value).map(([name]) => name);

test.each(computed)("every overload of %s gives Dawn's values", async (name) => {
  const dice = new Dice(computed.indexOf(name));
  const overloads = overloadsOf(name);
  const scalars = overloads.flatMap(({ result }, line) =>
    scalarsOf(result).map((scalar) => ({ scalar, line })),
  );
  // Overloads share their loads, which are most of what SwiftShader takes long to compile.
  const loads = new Map<string, string>();
  const argument = (type: Type, position: number): string => {
    const parts = scalarsOf(type).map((scalar, index) => {
      const [own, place] = [`${scalar}_${position}_${index}`, `[i + ${dice.below(POOL - ROWS)}]`];
      loads.set(
        own,
        `let ${own} = ${scalar === "bool" ? `u32s${place} % 2 == 1` : `${scalar}s${place}`};`,
      );
      return own;
    });
    return `${typeName(type)}(${parts})`;
  };
  let next = 0;
  const lines = overloads.map(({ parameters, result }) => {
    const args = parameters.map(argument);
    const call = name.startsWith("unary ")
      ? name.at(-1) + args[0]
      : /^\w/.test(name)
        ? `${name}(${args})`
        : args.join(` ${name} `);
    const stores = scalarPaths("r", result).map(
      (path) =>
        `out[i][${next}] = ${scalars[next++].scalar === "bool" ? "u32" : "bitcast<u32>"}(${path});`,
    );
    return `{ let r = ${call}; ${stores.join(" ")} }`;
  });
  // WGSL rounds a negative tie up in these, and SwiftShader to even.
  const untied = (value: number) => (/^pack.*snorm/.test(name) && value === -0.5 ? 0 : value);
  const pools = Object.entries(ARGUMENTS).map(
    ([scalar, draw], binding) => `// @set ${scalar}s = [${times(POOL, () => untied(draw(dice)))}]
      @group(0) @binding(${binding}) var<storage> ${scalar}s: array<${scalar}>;`,
  );
  const text = `@compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) { let i = id.x; ${[...loads.values()].join("")} ${lines.join("\n")} }
    // @set scene:dispatch = ${ROWS}
    ${pools.join("\n")}
    @group(1) @binding(0) var<storage, read_write> out: array<array<u32, ${next}>, ${ROWS}>;`;

  await using(text, async ({ gpu, cpu }) => {
    const range = { variable: "out", offset: 0, size: next * ROWS * 4 };
    const [ours, theirs] = [cpu.readBuffer(range), await gpu.readBuffer(MOMENT, range)].map(
      (bytes) => new Uint32Array(bytes.slice().buffer),
    );
    const lineOf = ({ span }) => text.slice(0, span.start).split("\n").length - 1;
    const compared = times(ROWS, (row) => {
      // Where there is a hazard, WGSL promises a float nothing.
      const isUnsafe = (line: number) =>
        cpu.invocation([row, 0, 0]).hazards.map(lineOf).includes(line);
      return scalars.flatMap(({ scalar, line }, index) => {
        const [cpuValue, gpuValue] = [ours, theirs].map((words) =>
          fromWord(words[row * next + index], scalar),
        );
        const slack = scalar === "f32" ? toleranceOf(name) * Math.max(1, Math.abs(cpuValue)) : 0;
        const agrees = Object.is(cpuValue, gpuValue) || Math.abs(cpuValue - gpuValue) <= slack;
        return !agrees && scalar === "f32" && isUnsafe(line)
          ? []
          : { line, row, cpuValue, gpuValue, agrees };
      });
    }).flat();
    expect(compared.length).toBeGreaterThan(3);
    expect(compared.filter(({ agrees }) => !agrees).slice(0, 3)).toEqual([]);
  });
});
