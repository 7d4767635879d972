import { expect, test } from "vitest";
import { OPERATIONS } from "../../src/ops/operations";
import { resolveOverload } from "../../src/ops/overload";
import { roundToHalf } from "../../src/ops/scalar/half";
import { isFloat, partsOf, scalarsOf, typeName, vectorType } from "../../src/ops/types";
import { fromWord, toWord } from "../../src/ops/words";
import { CpuRenderer } from "../../src/cpu/renderer";
import { times } from "../../src/text/lists";
import { accuracyOf } from "../support/accuracy";
import { MOMENT, useEngines } from "../support/engines";
import { filesOf } from "../support/files";
import { seededDice } from "../support/mutate";
import { shaderOf } from "../support/observe";

const engines = useEngines();
const SAMPLES = 48;
const EDGES = {
  float: [
    0,
    -0,
    1,
    -1,
    0.5,
    -0.5,
    1.5,
    2.5,
    -2.5,
    2,
    Math.PI,
    1 - 2 ** -24,
    1e-40,
    2 ** -126,
    65504,
    2 ** 24,
    -1e30,
    3e38,
  ],
  integer: [0, 1, -1, 2, 31, 32, 33, 127, 128, -128, 255, 256, 0x7fffffff, -0x80000000],
};

const conversion = (name, to, ...from) => [name, { scalars: from, signatures: [`S -> ${to}`] }];
const ROWS = new Map([
  ...OPERATIONS,
  ...["f32", "i32", "u32", "bool"].map((to) => conversion(to, to, "f32", "i32", "u32", "bool")),
  ...["i32", "u32"].map((to) => conversion(`bitcast<${to}>`, to, "f32", "i32", "u32")),
]);

/** Every overload on concrete types, found by trying each shape and scalar in each signature. */
function overloadsOf(row, floatScalar) {
  const found = new Map();
  for (const signature of row.signatures) {
    for (const scalar of row.scalars.filter((own) =>
      floatScalar === "f16" ? own === "f16" : /32|bool/.test(own),
    )) {
      for (const [T, C, R, K] of times(108, (i) => [
        1 + (i % 4),
        2 + ((i >> 2) % 3),
        2 + (Math.floor(i / 12) % 3),
        2 + Math.floor(i / 36),
      ])) {
        const sizes = { S: 1, T, N: C, C, R, K };
        const args = signature
          .split(" -> ")[0]
          .split(", ")
          .map((word) => {
            const [shape, over = /32|bool/.test(shape) ? shape : scalar] = word.split(/[<>]/);
            const [columns, rows] = shape
              .replace(/^(vec|mat)/, "")
              .split("x")
              .map((size) => sizes[size] ?? (Number(size) || 1));
            return rows
              ? { kind: "matrix", scalar: over, columns, rows }
              : vectorType(over, columns);
          });
        const overload = resolveOverload(row, args, false);
        if (overload) found.set(args.map(typeName).join(), overload);
      }
    }
  }
  return [...found.values()];
}

/** Edge values for the first samples, and then values of every size, but mostly ordinary ones. */
function randomScalar(scalar, sample, roll) {
  if (scalar === "bool") return roll(2);
  const edges = EDGES[isFloat(scalar) ? "float" : "integer"];
  const unit = roll(1 << 24) / 2 ** 24;
  const scale = isFloat(scalar)
    ? [1, 1, 3, 3, 40, 2 ** (roll(40) - 20)][roll(6)]
    : [8, 40, 2 ** 31][roll(3)];
  const value = sample < SAMPLES / 3 ? edges[roll(edges.length)] : (2 * unit - 1) * scale;
  return scalar === "f16"
    ? roundToHalf(Math.max(-65504, Math.min(value, 65504)))
    : fromWord(toWord(value, scalar), scalar);
}

/** A compute shader that runs every overload on its invocation's words of `args`. */
function shaderFor(name, overloads) {
  const scalars = { args: [], results: [] };
  const load = (type) => {
    if (type.kind !== "scalar") return `${typeName(type)}(${partsOf(type).map(load)})`;
    const word = `given[${scalars.args.push(type.scalar) - 1}]`;
    return /32/.test(type.scalar)
      ? `bitcast<${type.scalar}>(${word})`
      : `${type.scalar}(${type.scalar === "f16" ? `bitcast<f32>(${word})` : word})`;
  };
  const store = (path, type) => {
    if (type.kind !== "scalar")
      return partsOf(type)
        .map((part, i) =>
          store(type.members ? `${path}.${type.members[i].name}` : `${path}[${i}]`, part),
        )
        .join(" ");
    const wide = { bool: `u32(${path})`, f16: `f32(${path})` }[type.scalar] ?? path;
    return `results[id.x][${scalars.results.push(type.scalar) - 1}] = bitcast<u32>(${wide});`;
  };
  const blocks = overloads.map(({ parameters, result }) => {
    const args = parameters.map(load);
    const use = name.startsWith("unary")
      ? name.at(-1) + args[0]
      : /^\w/.test(name)
        ? `${name}(${args})`
        : args.join(` ${name} `);
    return `{ let r = ${use}; ${store("r", result)} }`;
  });
  const text = `${scalars.args.includes("f16") ? "enable f16;" : ""}
    // @set args = "args.bin"
    @group(0) @binding(0) var<storage> args: array<array<u32, ${scalars.args.length}>, ${SAMPLES}>;
    @group(0) @binding(1) var<storage, read_write> results: array<array<u32, ${scalars.results.length}>, ${SAMPLES}>;
    @compute @workgroup_size(8) fn main(@builtin(global_invocation_id) id: vec3u) {
      ${blocks.join("\n").replaceAll("given[", "args[id.x][")}
    }`;
  return { text, scalars };
}

/** Gives each result of each overload and sample, from the CPU and, but for f16, from Dawn. */
async function run(name, floatScalar) {
  const overloads = overloadsOf(ROWS.get(name), floatScalar);
  const { text, scalars } = shaderFor(name, overloads);
  const roll = seededDice(name.length + 40);
  const samples = times(SAMPLES, (sample) =>
    scalars.args.map((scalar) => randomScalar(scalar, sample, roll)),
  );
  const words = Uint32Array.from(
    samples.flatMap((sample) => sample.map((value, i) => toWord(value, scalars.args[i]))),
  );
  const request = { files: filesOf({ "args.bin": new Uint8Array(words.buffer) }) };
  const range = { variable: "results", offset: 0, size: 4 * SAMPLES * scalars.results.length };
  const { program, scene } = shaderOf(text, request);
  const buffers = [new CpuRenderer(program, scene, MOMENT).readBuffer(range)];
  if (floatScalar === "f32")
    buffers.push(await (await engines.load(text, request)).gpu.readBuffer(MOMENT, range));
  const outputs = buffers.map((bytes) => new Uint32Array(bytes.slice().buffer).values());
  return samples.flatMap((sample) =>
    overloads.map(({ parameters, result }) => ({
      parameters,
      result,
      args: parameters.map((type) => sample.splice(0, scalarsOf(type).length)),
      values: outputs.map((output) =>
        scalarsOf(result).map((scalar) => fromWord(output.next().value, scalar)),
      ),
    })),
  );
}

const cases = [...ROWS].flatMap(([name, row]) =>
  row.value || !OPERATIONS.has(name)
    ? (row.scalars.includes("f16") ? ["f32", "f16"] : ["f32"]).map((scalar) => [name, scalar])
    : [],
);
const COMPARISONS = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

test.each(cases)(
  "every overload of %s is as accurate as WGSL asks, with %s",
  async (name, floatScalar) => {
    const accuracy = accuracyOf(floatScalar);
    const faults = [];
    let judged = 0;
    const uses = await run(name, floatScalar);
    for (const { parameters, result, args, values } of uses) {
      const seen = args.map((arg, i) =>
        arg.map((x) => (isFloat(parameters[i].scalar) ? accuracy.argument(x) : [x, x])),
      );
      const isFlushed = seen.flat().some(([low, high]) => low !== high);
      let allowed;
      if (isFloat(scalarsOf(result)[0])) allowed = accuracy[name](seen, parameters);
      else if (floatScalar === "f16")
        allowed = args[0].map((a, i) => times(2, () => Number(COMPARISONS[name](a, args[1][i]))));
      else
        allowed =
          isFlushed || isUnspecified(name, args) ? [] : values[1].map((exact) => [exact, exact]);
      for (const [index, [low, high]] of allowed.entries()) {
        if (!Number.isFinite(high - low)) continue;
        judged += 1 / allowed.length;
        // Dawn is held to the same ranges, which shows that they are the right ones.
        if (values.some((own) => !(own[index] >= low && own[index] <= high)))
          faults.push(
            `(${args.join("; ")})[${index}]: ${values.map((own) => own[index]).join(" and ")}, not ${low}..${high}`,
          );
      }
    }
    expect(faults.slice(0, 5)).toEqual([]);
    expect(judged / uses.length).toBeGreaterThan(0.15);
  },
);

/** Where WGSL lets a GPU choose an integer result. */
function isUnspecified(name, args) {
  if (name === "clamp") return args[1].some((low, index) => low > args[2][index]);
  if (name === "pack2x16float") return args[0].some((x) => !(Math.abs(x) <= 65504));
  // The specification rounds this tie upwards, as we do, and SwiftShader to even.
  return /^pack.*snorm$/.test(name) && args[0].includes(-0.5);
}
